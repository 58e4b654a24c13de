"""The filled areas of a head in side view, built from the lines that a model gives."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from vocaltract.tract.parts import ARTICULATORS
from vocaltract.units import Floats

Tissue = Literal["air", "skin", "bone", "lip", "tongue", "velum", "tooth", "folds"]
Lines = Mapping[str, Floats]  # [point, xy] by name

VELUM_OUTLINE = "velum_outline"

_WHOLE_HEAD = frozenset(
    {*ARTICULATORS, VELUM_OUTLINE, "jaw", "hard_palate", "nose", "nasopharynx"}
    | {"neck", "trachea_front", "trachea_back"}
)
_FAR = 300  # millimetres: beyond any view
_NOSTRIL = slice(33, 41)  # points of the nose


class Area(NamedTuple):
    """A closed area with the stretch of its edge that is inked. Either may be empty."""

    tissue: Tissue
    fill: Floats
    edge: Floats


def is_whole_head(lines: Lines) -> bool:
    return _WHOLE_HEAD.issubset(lines)


def areas(lines: Lines) -> Iterator[Area]:
    """From the back of the picture to its front."""
    if is_whole_head(lines):
        yield from _head(lines)
    else:
        yield from _loose_parts(lines)
    for name in ("upper_lip", "lower_lip"):
        if name in lines:
            lip = lines[name][10:] if name == "upper_lip" else lines[name]
            yield Area("lip", _closed_softly(lip, 0.35), lip)
    if "tongue" in lines:
        yield Area("tongue", _closed_softly(lines["tongue"], 0.3), lines["tongue"])
    if VELUM_OUTLINE in lines:
        yield Area("velum", lines[VELUM_OUTLINE], lines[VELUM_OUTLINE])
    elif "velum" in lines:
        yield Area("velum", outline := _thickened(lines["velum"], 3.5), outline)
    for name in ("upper_incisor", "lower_incisor"):
        if name in lines:
            yield Area("tooth", lines[name], _join(lines[name], lines[name][0]))
    if "vocal_folds" in lines:
        yield Area("folds", outline := _thickened(lines["vocal_folds"], 1.8), outline)


def _head(lines: Lines) -> Iterator[Area]:
    nose, palate, velum = lines["nose"], lines["hard_palate"], lines[VELUM_OUTLINE]
    upper_lip, lower_lip = lines["upper_lip"], lines["lower_lip"]
    chin_to_neck = _smoothed(lower_lip[-1], lines["jaw"][2:-3], lines["neck"][3:])
    lips = upper_lip[: upper_lip[:, 0].argmin() + 1], lower_lip[lower_lip[:, 0].argmin() :]
    far_side = (_FAR, chin_to_neck[-1, 1]), (_FAR, nose[0, 1])
    yield Area("air", _join(nose[: _NOSTRIL.stop], upper_lip[0], *lips, chin_to_neck, *far_side), nose[:0])

    front, back = nose[_NOSTRIL.start], nose[_NOSTRIL.stop]
    arch = lines["nasopharynx"][-1]
    forehead = _curve(nose[0] + (7, 45), nose[0] + (5, 25), nose[0] + (14, 8), nose[0])
    nasal_roof = _curve(front, front + np.array([14, 14]), arch - (45, 0), arch)
    wall = _smoothed(lines["nasopharynx"][:8:-1], lines["pharyngeal_wall"][-4::-1])
    larynx = _smoothed(wall[-4:], lines["arytenoid_cartilage"][::-2], lines["trachea_back"][2:])
    skull = _join(forehead, nose[: _NOSTRIL.start], nasal_roof, wall[:-4], larynx)
    yield Area("skin", _join(skull, (_FAR, skull[-1, 1]), (_FAR, _FAR), (skull[0, 0], _FAR)), skull)

    vault = palate[:, 1].max()
    nasal_floor = _curve(velum[-1], (velum[-1, 0] - 18, vault + 9), back + np.array([12, 10]), back)
    under_nose = _smoothed(nose[_NOSTRIL.stop : -3], upper_lip[4:10])
    upper_jaw = _join(under_nose, upper_lip[10:], palate, velum, nasal_floor)
    yield Area("skin", upper_jaw, upper_jaw)
    bone = _thickened(_smoothed(palate[3:-4] + np.array([0.5, 3.4])), 1.7)
    yield Area("bone", bone, bone[:0])

    throat = _smoothed(lines["trachea_front"][:2:-1], lines["epiglottis"][:-3], lines["tongue"][0])
    lower_jaw = _join(throat, lines["tongue"], lower_lip, chin_to_neck)
    yield Area("skin", lower_jaw, lower_jaw)


def _loose_parts(lines: Lines) -> Iterator[Area]:
    """Where the lines do not join into a head, each wall is a band of tissue."""
    drawn_apart = {"tongue", "velum", VELUM_OUTLINE, "vocal_folds", "upper_lip", "lower_lip"}
    for name, line in lines.items():
        if name not in drawn_apart and not name.endswith("incisor"):
            yield Area("skin", band := _thickened(line, 1.2), band)


def _join(*pieces: ArrayLike) -> Floats:
    return np.vstack(pieces, dtype=np.float32)


def _smoothed(*pieces: ArrayLike) -> Floats:
    """Joined, without the steps where a moving line meets a still one. The ends stay."""
    line = _join(*pieces)
    for _ in range(6):
        line[1:-1] = (line[:-2] + line[1:-1] + line[2:]) / 3
    return line


def _curve(*controls: ArrayLike) -> Floats:
    """A cubic Bézier curve."""
    t = np.linspace(0, 1, 20)[:, None]
    weights = np.hstack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3])
    return _join(weights @ _join(*controls))


def _closed_softly(line: Floats, bulge: float) -> Floats:
    """The line, closed by an arc that bulges away from it by a share of the arc's span."""
    chord = line[0] - line[-1]
    outward = np.array([-chord[1], chord[0]]) * bulge
    if outward @ (line.mean(axis=0) - line[0]) > 0:
        outward = -outward
    return _join(line, _curve(line[-1], line[-1] + outward, line[0] + outward, line[0]))


def _thickened(line: Floats, half_width: float) -> Floats:
    """A band around the line, with rounded ends."""
    along = np.gradient(line, axis=0)
    normals = along[:, ::-1] * (-1, 1) / (np.linalg.norm(along, axis=1, keepdims=True) + 1e-6)
    widths = half_width * np.sqrt(1 - np.linspace(-1, 1, len(line))[:, None] ** 6)
    return _join(line + normals * widths, (line - normals * widths)[::-1])
