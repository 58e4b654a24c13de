"""Gives every frame of real speech a target shape on the MRI speaker's anatomy."""

from pathlib import Path

import numpy as np
import torch
from rich.progress import track
from scipy.ndimage import gaussian_filter1d, maximum_filter1d

from vocaltract.units import Floats
from vocaltract_training.corpus.format import Corpus, Indices
from vocaltract_training.inversion.examples.frames import frame_labels
from vocaltract_training.inversion.examples.targets import Targets
from vocaltract_training.inversion.run import Trained
from vocaltract_training.inversion.shape_codec import ShapeCodec
from vocaltract_training.public_data.speech_sources import hillenbrand
from vocaltract_training.rebuild.formant_shifts import formant_shifts

_DIRECTIONS = "formant directions"
_PREPARING_FRAMES = 9
# A network that is unsure of a shift gives too small a one. Chosen on the training talkers' h-V-d words.
_SHIFT_GAINS = np.array([[1.4], [1.25], [0], [0]], dtype=np.float32)


def _textbook(teacher: Trained, labels: Indices) -> Floats:
    one_hot = torch.eye(len(teacher.info.inventory))[labels]
    with torch.no_grad():
        coefficients: Floats = teacher.network(one_hot[None])[0].coefficients[0].numpy()
    return coefficients


def _derive(data: Path, speech: Corpus, teacher: Trained) -> dict[str, Floats]:
    rest = _textbook(teacher, np.zeros(101, dtype=np.int64))[50]
    shapes = {}
    for utterance in track(speech.index.utterances, "Deriving shapes"):
        labels = frame_labels(utterance.phones, utterance.frames, teacher.info.inventory)
        near_speech = maximum_filter1d(labels > 0, 2 * _PREPARING_FRAMES + 1).astype(np.float32)
        shapes[utterance.id] = (
            rest + (_textbook(teacher, labels) - rest) * gaussian_filter1d(near_speech, 3)[:, None]
        )
    measured = {token.path.stem: (token.f1, token.f2) for token in hillenbrand(data) if not token.held_out}
    shifts, directions = formant_shifts(speech, shapes, measured)
    joined = {name: np.hstack([shapes[name], shifts[name]]) for name in shapes}
    return joined | {_DIRECTIONS: directions}


def derived_targets(data: Path, speech: Corpus, teacher_run: Path) -> Targets:
    """The phoneme model's shape for each aligned frame, moved by the vowel's own formants."""
    teacher, cache = Trained.load(teacher_run), teacher_run / "derived-targets.npz"
    if not cache.exists():
        partial = cache.with_suffix(".partial.npz")
        np.savez(partial, allow_pickle=False, **_derive(data, speech, teacher))
        partial.replace(cache)
    with np.load(cache) as stored:
        arrays = dict(stored)
    directions, basis = arrays[_DIRECTIONS] * _SHIFT_GAINS, teacher.codec.basis
    codec = ShapeCodec(teacher.codec.mean, np.vstack([basis, directions @ basis]), shifts=len(directions))
    return Targets(teacher.info.anatomy, codec, lambda utterance: arrays[utterance.id])
