"""Brings traced lines to our conventions: face left, y up, and each line in one direction."""

from collections.abc import Mapping, Sequence

import numpy as np

from vocaltract.errors import InputError
from vocaltract.tract.parts import POINTS
from vocaltract.units import Floats
from vocaltract_training.common.geometry import Array, arc_lengths, points_at, resample

TONGUE_TIP = 42

# Lines that curl run anticlockwise. The others run from their start along these directions.
_CURLED = ("tongue", "upper_lip", "lower_lip", "velum_outline")
_UP, _BACK = (0, 1), (1, -0.3)
_DIRECTIONS = {
    "arytenoid_cartilage": _UP,
    "epiglottis": _UP,
    "pharyngeal_wall": _UP,
    "nose": (0, -1),
    **dict.fromkeys(("velum", "vocal_folds", "jaw", "hard_palate", "upper_incisor"), _BACK),
}
_CAN_BE_LOOPS = ("vocal_folds", "upper_incisor")
_LOOP_GAP = 0.3
_TONGUE_WIDTH_MM = (30, 120)


def axes_of(centres: Mapping[str, Array], tongue: Array) -> Array:
    """The factors for x and y that put the lips left of the tongue and the upper lip above the lower."""
    backward = centres["tongue"] - (centres["upper_lip"] + centres["lower_lip"]) / 2
    upward = centres["upper_lip"] - centres["lower_lip"]
    if abs(backward[1]) > abs(backward[0]):
        raise InputError("The face points up or down. Are the points (row, column)? Give them as (x, y).")
    width = np.ptp(tongue[:, 0])
    if not _TONGUE_WIDTH_MM[0] <= width <= _TONGUE_WIDTH_MM[1]:
        raise InputError(f"The tongue would be {width:.0f} mm from tip to root. Check mm_per_pixel.")
    return np.where([backward[0] < 0, upward[1] < 0], -1, 1)


def is_loop(lines: Array) -> bool:
    gaps = np.linalg.norm(lines[..., 0, :] - lines[..., -1, :], axis=-1)
    return bool(np.median(gaps) < _LOOP_GAP * np.median(arc_lengths(lines)[..., -1]))


def _turn(line: Array) -> float:
    """Twice the area inside a line: positive if it runs anticlockwise."""
    x, y = line.T
    return float(x @ np.roll(y, -1) - y @ np.roll(x, -1))


def from_the_front(loop: Array) -> Floats:
    """A closed line that starts at its front and runs over its top, wherever the tracer began."""
    ring = resample(np.vstack([loop, loop[:1]]), 8 * POINTS)[:-1]
    ring = ring[::-1] if _turn(ring) > 0 else ring
    # Straight ahead of the centre is a steadier place than the foremost point of a flat side.
    x, y = (ring - ring.mean(axis=0)).T
    ring = np.roll(ring, -np.abs(np.arctan2(y, -x)).argmin(), axis=0)
    return resample(np.vstack([ring, ring[:1]]))


def oriented(name: str, traced: Sequence[Array]) -> Floats:
    """[frame, point, xy], evenly spaced. A tracker may run either way along a contour in any frame."""
    lines = np.array([resample(line) for line in traced])
    if name in _CAN_BE_LOOPS and is_loop(lines):
        return np.array([from_the_front(line) for line in traced])
    usual = lines[len(lines) // 2]
    for _ in range(2):
        along, against = (np.square(lines - way).sum(axis=(1, 2)) for way in (usual, usual[::-1]))
        lines[against < along] = lines[against < along, ::-1]
        usual = lines.mean(axis=0)
    forward = _turn(usual) if name in _CURLED else (usual[-1] - usual[0]) @ _DIRECTIONS[name]
    if name == "tongue" and not is_loop(lines):
        # A dorsum traced alone can be nearly flat, or even hollow.
        forward = usual[0, 0] - usual[-1, 0]
    return lines if forward >= 0 else lines[:, ::-1]


def tongue_spacing(tongues: Floats) -> Array:
    """Where each point goes, as a share of the tongue's length, to put the usual tip at `TONGUE_TIP`.

    Contact and the tract variables look for the tip there, and tracers follow the underside more or less far.
    """
    tip = min(int((tongues.mean(axis=0) @ _BACK).argmin()), TONGUE_TIP)
    return np.interp(np.arange(POINTS), [0, TONGUE_TIP, POINTS - 1], [0, tip / (POINTS - 1), 1])


def respaced(lines: Floats, shares: Array) -> Floats:
    lengths = arc_lengths(lines)[:, -1]
    spaced = [points_at(line, shares * length) for line, length in zip(lines, lengths, strict=True)]
    return np.array(spaced, dtype=np.float32)
