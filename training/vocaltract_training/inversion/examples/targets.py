"""The shapes that a network is trained to give."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from vocaltract.units import Floats
from vocaltract_training.corpus.format import Corpus, CorpusIndex, Utterance
from vocaltract_training.inversion.run import Trained
from vocaltract_training.inversion.shape_codec import ShapeCodec
from vocaltract_training.recipe import Recipe

_FITTED_FRAMES = 50_000


@dataclass(frozen=True)
class Targets:
    """`anatomy` names the parts and the sources of the shapes; it lists no utterances."""

    anatomy: CorpusIndex
    codec: ShapeCodec
    coefficients: Callable[[Utterance], Floats]
    start: Trained | None = None
    """A model on this very anatomy and codec, which training carries on from, output layer and all."""


def traced_targets(corpus: Corpus, recipe: Recipe) -> Targets:
    """A corpus's own contours, normalised with the statistics of its training split."""
    outlines = corpus.index.outlines if recipe.has_outlines else []
    anatomy = corpus.index.model_copy(update={"utterances": [], "outlines": outlines})
    corpus.check_trainable()
    training = corpus.split("train")
    stride = sum(utterance.frames for utterance in training) // _FITTED_FRAMES + 1
    sample = np.concatenate(
        [corpus.shapes(utterance)[::stride, : anatomy.parts].copy() for utterance in training]
    )
    codec = ShapeCodec.fit(sample, recipe.components)
    return Targets(
        anatomy, codec, lambda utterance: codec.encode(corpus.shapes(utterance)[:, : anatomy.parts])
    )
