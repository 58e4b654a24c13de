"""A model's shapes for a corpus's utterances, through the code that serves."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from vocaltract.errors import InputError
from vocaltract.inversion.model import InversionModel
from vocaltract.inversion.result import Inversion
from vocaltract.phonemes.symbols import Phone
from vocaltract.units import FRAME_RATE, Floats
from vocaltract_training.corpus.format import Corpus, Utterance


def before_contact(folder: Path) -> InversionModel:
    """The model without the contact rule, so that its shapes are the network's own."""
    model = InversionModel(folder)
    model.contact = None
    return model


def predict(
    model: InversionModel, corpus: Corpus, utterance: Utterance, phones: Sequence[Phone]
) -> Inversion:
    """From the audio, or for a phoneme model from `phones`."""
    if model.takes_audio:
        return model.from_samples(corpus.samples(utterance))
    if not phones:
        raise InputError(f"Utterance {utterance.id} has no phoneme times, which {model.name} needs.")
    return model.from_phones(phones, utterance.frames / FRAME_RATE)


def shapes_of(inversion: Inversion, utterance: Utterance) -> Floats:
    """[frame, part, point, xy], as a corpus has them."""
    return np.stack([*inversion.contours.values(), *inversion.outlines.values()], axis=1)[: utterance.frames]
