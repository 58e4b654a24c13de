"""Reads USC's `*_track.mat`: numbered sections of three lines, in pixels from the image's centre."""

from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
from scipy.io import loadmat

from vocaltract.errors import InputError
from vocaltract_training.common.geometry import Array, resample, velum_midline
from vocaltract_training.corpus.importers.recording import Tracing

Sections = dict[tuple[int, int], Array]

_PARTS = {
    "epiglottis": (1, 1),
    "tongue": (1, 2),
    "lower_lip": (1, 4),
    "jaw": (1, 5),
    "hard_palate": (3, 1),
    "velum_outline": (3, 2),
    "nose": (3, 4),
    "upper_lip": (3, 5),
}
_TRACHEA_FRONT, _REAR_FIRST, _REAR_SECOND, _BORDER = (1, 6), (2, 1), (2, 2), (4, 1)
_NEEDED = {*_PARTS.values(), _TRACHEA_FRONT, _REAR_FIRST, _REAR_SECOND}
# A track states neither, but its image's width tells which of USC's two protocols it is from.
_FRAME_RATE_AND_MM_PER_PIXEL = {68: (23.18, 2.94), 84: (83.278, 2.4)}
_ARYTENOID_SHARE_OF_TONGUE_WIDTH = 0.2


def _sections(frame: dict[str, Any]) -> Sections:
    return {
        (number, int(section)): segment["v"][segment["i"] == section]
        for number, segment in enumerate(frame["contours"]["segment"], 1)
        for section in np.unique(segment["i"])
    }


def _traced_frames(path: Path) -> dict[int, Sections]:
    try:
        cells = loadmat(path, simplify_cells=True)["trackdata"]
        frames = {
            int(cell["frameNo"]) - 1: _sections(cell)
            for cell in ([cells] if isinstance(cells, dict) else cells)
            if isinstance(cell, dict) and isinstance(cell.get("contours"), dict)
        }
    except Exception as error:  # SciPy's reader fails in many ways on a damaged file.
        raise InputError(f"It is not a USC track in MATLAB's version 7 format: {error!r}") from error
    return {
        number: sections
        for number, sections in frames.items()
        if sections.keys() >= _NEEDED and all(np.isfinite(line).all() for line in sections.values())
    }


def _divided_wall(wall: Array, level: float, depth: float) -> tuple[Array, Array]:
    """The arytenoid and the pharyngeal wall: `depth` under a height, and all above it."""
    dense = resample(wall, 400)
    foot, division = (int(np.flatnonzero(dense[:, 1] < y).max(initial=0)) for y in (level - depth, level))
    return dense[foot : division + 2], dense[division:]


def read_track(path: Path) -> Tracing:
    frames = _traced_frames(path)
    if not frames:
        raise InputError("No frame of the track has all of its sections.")
    first = next(iter(frames.values()))
    # In older tracks one section runs from the trachea to the nose, and the next along the image's top.
    width, height = np.ptp(first[_REAR_SECOND], axis=0)
    older = width > height
    level = float(np.mean([sections[_PARTS["epiglottis"]][0, 1] for sections in frames.values()]))
    depth = _ARYTENOID_SHARE_OF_TONGUE_WIDTH * float(np.ptp(first[_PARTS["tongue"]][:, 0]))
    parts: dict[str, dict[int, Array]] = defaultdict(dict)
    for number, sections in frames.items():
        lines = {name: sections[section] for name, section in _PARTS.items()}
        rear = sections[_REAR_FIRST], sections[_REAR_SECOND]
        arytenoid, wall = _divided_wall(rear[0], level, depth) if older else rear
        larynx = sections[_TRACHEA_FRONT]
        lines |= {
            "arytenoid_cartilage": arytenoid,
            "pharyngeal_wall": wall,
            "velum": velum_midline(lines["velum_outline"]),
            "vocal_folds": np.array([larynx[-1], arytenoid[0]]),
        }
        for name, line in lines.items():
            parts[name][number] = line
    pixels = round(float(np.ptp(first[_BORDER][:, 0]))) if _BORDER in first else 0
    derived = ("arytenoid_cartilage", "vocal_folds") if older else ("vocal_folds",)
    return Tracing(parts, derived, *_FRAME_RATE_AND_MM_PER_PIXEL.get(pixels, (None, None)))
