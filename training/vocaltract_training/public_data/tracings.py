"""Reads USC-TIMIT's 180-point tracings and turns them into articulators on a still head."""

import tarfile
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from vocaltract.tract.parts import ARTICULATORS
from vocaltract.units import Floats
from vocaltract_training.common.geometry import Array, resample, rigid_fit, rounded, velum_midline
from vocaltract_training.common.table import rows_of
from vocaltract_training.public_data.head import lower_incisor

TRACING_RATE = 23.18
TRACING_SOURCE = "USC-TIMIT real-time MRI contours (Narayanan et al. 2014; reported CC BY 4.0)"
OUTLINES = ("velum", "jaw", "lower_incisor")

_MM_PER_UNIT = 0.7353
# The hard palate's tracing is noisy, so the nose and the nasal cavity help to hold the head still.
_SKULL = np.r_[125:133, 150:156, 165:170]
_ALVEOLAR_RIDGE = 125
_FIRST_TONGUE_POINT = 10


@dataclass(frozen=True)
class Tracings:
    """Millimetres from the front of the alveolar ridge, x to the back and y up."""

    sentences: dict[int, Array]
    mean: Array


def _read_recordings(archive: Path) -> dict[str, dict[int, Array]]:
    recordings: dict[str, dict[int, Array]] = defaultdict(dict)
    with tarfile.open(archive, "r|xz") as tar:
        for member in tar:
            if member.name.endswith(".pts") and (file := tar.extractfile(member)):
                numbers = file.read().partition(b"{")[2].partition(b"}")[0].split()
                rows, columns = np.array(numbers, dtype=np.float32).reshape(-1, 2).T
                path = Path(member.name)
                recordings[path.parent.name][int(path.stem)] = np.stack([columns, -rows], 1) * _MM_PER_UNIT
    return recordings


def read_tracings(data: Path, speaker: str) -> Tracings:
    recordings = _read_recordings(data / f"usc-timit/contours-{speaker}.tar.xz")
    means = {name: np.mean(list(frames.values()), axis=0) for name, frames in recordings.items()}
    mean = np.mean(list(means.values()), axis=0)
    mean = mean - mean[_ALVEOLAR_RIDGE]
    sentences = {}
    for row in rows_of(
        data / "usc-timit/contour-sentences.csv", "speaker", "dir", "sentence", "first_frame", "last_frame"
    ):
        if row["speaker"] == speaker:
            numbers = range(int(row["first_frame"]), int(row["last_frame"]) + 1)
            frames = np.array([recordings[row["dir"]][number] for number in numbers])
            rotation, shift = rigid_fit(means[row["dir"]][_SKULL], mean[_SKULL])
            sentences[int(row["sentence"])] = frames @ rotation + shift
    return Tracings(sentences, mean)


def _epiglottis_and_tongue(frame: Array, level: float) -> tuple[Floats, Floats]:
    """Divides their common line at one height: the tracer's own division jumps by centimetres."""
    # Point 29 often lands across the mouth, so the underside ends at the root of the incisor.
    line = np.concatenate([frame[:29], frame[30:31]])
    below = int(np.flatnonzero(line[:20, 1] < level).max(initial=0))
    low, high = line[below : below + 2]
    division = low + (high - low) * np.clip((level - low[1]) / (high[1] - low[1] + 1e-9), 0, 1)
    epiglottis = np.vstack([line[: below + 1], division])
    tongue = np.vstack([division, line[below + 1 :]])
    return resample(epiglottis), resample(tongue)


def shapes_of(frames: Array, mean: Array) -> Floats:
    """The articulators and then the outlines, as [frame, part, point, xy]."""
    divided = np.array([_epiglottis_and_tongue(frame, mean[_FIRST_TONGUE_POINT, 1]) for frame in frames])
    velum = resample(frames[:, 135:150])
    articulators = {
        "arytenoid_cartilage": resample(frames[:, 83:88]),
        "epiglottis": divided[:, 0],
        "lower_lip": resample(frames[:, 40:50]),
        "pharyngeal_wall": resample(frames[:, 88:98]),
        "velum": velum_midline(velum),
        "tongue": divided[:, 1],
        "upper_lip": resample(frames[:, 170:180]),
        # Not traced: a line from the front of the larynx to the foot of the arytenoid.
        "vocal_folds": resample(frames[:, [74, 84]]),
    }
    outlines = [velum, resample(rounded(frames[:, 49:65])), lower_incisor(frames, mean)]
    return np.stack([*(articulators[name] for name in ARTICULATORS), *outlines], axis=1)
