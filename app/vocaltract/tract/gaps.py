"""The narrowest gap between two lines, for many frames at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vocaltract.units import Floats

Points = NDArray[np.complex64]

# Lines closer than this touch. Those that were made to touch stay so far apart where they curve.
TOUCHING_MM = 0.3
# Points this much further than the nearest still count a third towards a gap's place.
_PLACE_SOFTNESS = 0.7
_NEIGHBOURS = np.arange(-1, 2)[:, None]


class Gap(NamedTuple):
    width: Floats  # [frame]
    line: Floats  # [frame, point, xy]: the first line
    squared_distances: Floats  # [frame, point]: from each of its points to the other line's nearest

    def place(self) -> Floats:
        """The x of the first line at the gap. It glides along a long constriction, and does not hop."""
        distances = np.sqrt(np.maximum(self.squared_distances, 0))
        weights = np.exp(np.maximum((self.width[:, None] - distances) / _PLACE_SOFTNESS, -60))
        return np.asarray(np.einsum("fp,fp->f", weights, self.line[..., 0]) / np.einsum("fp->f", weights))


def narrowest_gaps(pairs: Sequence[tuple[Floats, Floats]]) -> list[Gap]:
    """For each pair of lines [frame, point, xy]: the nearest two points, then the segments around them."""
    if not pairs:
        return []
    ones, others, squares = zip(*(_nearest_stretches(*pair) for pair in pairs), strict=True)
    widths = _between_stretches(np.stack(ones, axis=1), np.stack(others, axis=1))
    return list(map(Gap, widths, [line for line, _ in pairs], squares))


def _nearest_stretches(one: Floats, other: Floats) -> tuple[Points, Points, Floats]:
    """Three points [point, frame] of each line around the nearest pair."""
    frames, count, other_count = len(one), one.shape[1], other.shape[1]
    # |a - b|² = |a|² - 2a·b + |b|², which one product of matrices gives for all pairs.
    left = np.empty((4, frames, count), np.float32)
    right = np.empty((4, frames, other_count), np.float32)
    left[0], left[1], left[3] = one[..., 0], one[..., 1], 1
    right[0], right[1], right[2] = other[..., 0], other[..., 1], 1
    left[2], right[3] = np.square(left[0]) + np.square(left[1]), np.square(right[0]) + np.square(right[1])
    left[:2] *= -2
    squares = np.empty((other_count, frames, count), np.float32)
    np.matmul(right.transpose(1, 2, 0), left.transpose(1, 0, 2), out=squares.transpose(1, 0, 2))
    least = squares.min(axis=0)
    rows, nearest = np.arange(frames), least.argmin(axis=1)
    other_nearest = squares[:, rows, nearest].argmin(axis=0)
    return _around(one, rows, nearest), _around(other, rows, other_nearest), least


def _around(line: Floats, rows: NDArray[np.intp], centres: NDArray[np.intp]) -> Points:
    inner = np.minimum(np.maximum(centres, 1), line.shape[1] - 2)
    return np.asarray(line.view(np.complex64)[rows, inner + _NEIGHBOURS, 0])


def _between_stretches(one: Points, other: Points) -> Floats:
    """The least distance between stretches [point, ...], which is 0 where they cross."""
    points, ends = np.stack([one, other]), np.stack([other, one])
    steps = ends[:, None, 1:] - ends[:, None, :-1]
    lengths = np.abs(steps)
    # [side, point, segment, ...]: each point as seen from each segment of the other side, laid along x.
    directions = np.where(lengths > 0, steps.conj(), 1) / np.where(lengths > 0, lengths, 1)
    seen = (points[:, :, None] - ends[:, None, :-1]) * directions
    along, across = seen.real, seen.imag
    beyond = along - np.minimum(np.maximum(along, 0), lengths)
    widths: Floats = np.sqrt((beyond * beyond + across * across).min(axis=(0, 1, 2)))
    straddles = across[:, 1:] * across[:, :-1] < 0
    crossed = (straddles[0] & straddles[1].swapaxes(0, 1)).any(axis=(0, 1))
    widths[crossed | (widths < TOUCHING_MM)] = 0
    return widths
