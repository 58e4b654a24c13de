"""One split of a corpus in memory: every frame's input and targets, laid end to end."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from vocaltract.errors import InputError
from vocaltract.phonemes.symbols import SILENCE, Phone
from vocaltract.phonemes.timing import frame_indices
from vocaltract.units import FRAME_RATE, Floats
from vocaltract_training.common.geometry import Array
from vocaltract_training.corpus.format import HOP, Corpus, Indices, Utterance, from_pcm
from vocaltract_training.inversion.examples import acoustics
from vocaltract_training.inversion.examples.targets import Targets
from vocaltract_training.inversion.gestures import gesture_targets, is_voiced
from vocaltract_training.recipe import Recipe

# Frame 0 belongs to no utterance: it is silence at rest, for pauses and padding.
REST = 0

Posteriors = Callable[[Corpus, Utterance], Floats]


@dataclass(frozen=True)
class Frames:
    """`inputs` has a row per frame: 20 ms of 16-bit audio centred on it, or features."""

    utterances: Sequence[Utterance]
    phones: Sequence[Sequence[Phone]]
    starts: Indices
    inputs: Array
    labels: Indices
    coefficients: Floats
    gestures: Floats
    voicing: Floats
    verified: Array


def segmentation(utterance: Utterance, recipe: Recipe) -> list[Phone]:
    phones = utterance.corrected_phones if recipe.corrected else utterance.phones
    if not phones and (recipe.extras or recipe.input == "phonemes"):
        kind = "corrected phoneme" if recipe.corrected else "phoneme"
        raise InputError(f"Utterance {utterance.id} has no {kind} times, which this recipe needs.")
    return phones


def frame_labels(phones: Sequence[Phone], frames: int, inventory: Sequence[str]) -> Indices:
    return frame_indices(phones or [Phone(SILENCE, 0, 0)], inventory, FRAME_RATE, frames / FRAME_RATE)[
        :frames
    ]


def load_frames(
    corpus: Corpus,
    utterances: Sequence[Utterance],
    recipe: Recipe,
    inventory: Sequence[str],
    targets: Targets,
    encoder: Posteriors | None,
) -> Frames:
    one_hot = np.eye(len(inventory), dtype=np.float32)
    voiced = np.array([is_voiced(symbol) for symbol in inventory], dtype=np.float32)
    segmentations = [segmentation(utterance, recipe) for utterance in utterances]
    rows = []
    for utterance, phones in zip(utterances, segmentations, strict=True):
        labels = frame_labels(phones, utterance.frames, inventory)
        inputs, voicing = one_hot[labels], voiced[labels]
        if recipe.input != "phonemes":
            pcm = corpus.array(utterance, "samples")
            voicing, _ = acoustics.voicing_and_pitch(from_pcm(pcm))
            blocks = np.pad(pcm, (HOP // 2, 0))[: len(pcm)].reshape(-1, HOP)
            inputs = encoder(corpus, utterance) if encoder else blocks
        gestures = gesture_targets(phones, utterance.frames)
        verified = np.full(utterance.frames, utterance.verified)
        rows.append((inputs, labels, targets.coefficients(utterance), gestures, voicing, verified))
    inputs, labels, coefficients, gestures, voicing, verified = (
        np.concatenate([np.zeros_like(column[0][:1]), *column]) for column in zip(*rows, strict=True)
    )
    silent = np.flatnonzero(labels == 0)
    coefficients[REST], verified[REST] = np.median(coefficients[silent], axis=0), True
    if recipe.input != "mfcc":
        inputs[REST] = one_hot[0] if recipe.input == "phonemes" else np.median(inputs[silent], axis=0)
    starts = np.cumsum([1, *(utterance.frames for utterance in utterances)])
    return Frames(
        utterances, segmentations, starts, inputs, labels, coefficients, gestures, voicing, verified
    )
