"""The still parts of the reference head, and its teeth, which MRI does not show and are drawn."""

import numpy as np

from vocaltract.model_folder.manifest import Line
from vocaltract.units import Floats
from vocaltract_training.common.geometry import Array, as_line, resample, rounded

# Millimetres from the front of the alveolar ridge, and from the traced socket of the lower incisor.
_UPPER_INCISOR = np.array([(-1, 5), (-3.6, 2), (-4.8, -3), (-4, -6.2), (-2.2, -2), (0.4, 0), (1, 4), (-1, 5)])
_LOWER_INCISOR = np.array(
    [(1, -3), (-2.5, 1), (-4.8, 7), (-3.8, 9.6), (-1.6, 5), (1.8, 2), (3.2, -2), (1, -3)]
)
_SOCKET = np.r_[31:39]
_SOCKET_TOP = 39


def lower_incisor(frames: Array, mean: Array) -> Floats:
    motion = (frames - mean)[:, _SOCKET].mean(axis=1, keepdims=True)
    tooth: Floats = resample(rounded(_LOWER_INCISOR)) + (mean[_SOCKET_TOP] + motion).astype(np.float32)
    return tooth


def fixed_parts(mean: Array) -> dict[str, Line]:
    lines = {
        # The last two traced points of the palate bend into the nose when the tongue is near.
        "hard_palate": mean[np.r_[125:133, 135]],
        "upper_incisor": _UPPER_INCISOR,
        "nose": mean[163:171],
        "nasopharynx": mean[[97, 101, 102, 103]],
        "neck": mean[64:69],
        "trachea_front": mean[74:69:-1],
        "trachea_back": mean[83:76:-1],
    }
    return {name: as_line(resample(rounded(line))) for name, line in lines.items()}
