"""Operations on lines of points, vectorised over any leading axes."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.interpolate import make_interp_spline

from vocaltract.model_folder.manifest import Line
from vocaltract.tract.parts import POINTS
from vocaltract.units import FRAME_RATE, Floats

Array = NDArray[Any]


def arc_lengths(lines: Array) -> Array:
    steps = np.linalg.norm(np.diff(lines, axis=-2, prepend=lines[..., :1, :]), axis=-1)
    return np.asarray(steps.cumsum(axis=-1))


def points_at(line: Array, distances: Array) -> Array:
    """The points of one line that lie at given distances along it."""
    along = arc_lengths(line)
    return np.stack([np.interp(distances, along, line[:, axis]) for axis in (0, 1)], axis=-1)


def resample(lines: Array, points: int = POINTS) -> Floats:
    """Points evenly spaced by arc length, since traced ones slide along a contour."""
    flat = lines.reshape(-1, *lines.shape[-2:])
    totals = arc_lengths(flat)[:, -1]
    fractions = np.linspace(0, 1, points)
    even = [points_at(line, fractions * total) for line, total in zip(flat, totals, strict=True)]
    return np.array(even, dtype=np.float32).reshape(*lines.shape[:-2], points, 2)


def rounded(lines: Array, times: int = 2) -> Array:
    """Chaikin's corner cutting, for the few points of a drawn or averaged line. Ends stay put."""
    for _ in range(times):
        starts, ends = lines[..., :-1, :], lines[..., 1:, :]
        cuts = np.stack([0.75 * starts + 0.25 * ends, 0.25 * starts + 0.75 * ends], axis=-2)
        inner = cuts.reshape(*lines.shape[:-2], -1, 2)
        lines = np.concatenate([lines[..., :1, :], inner, lines[..., -1:, :]], axis=-2)
    return lines


def without_corners(lines: Array) -> Array:
    """Smooths away the corners that a tracing of few points leaves. It is linear, and ends stay put."""
    smooth = lines.copy()
    for _ in range(3):
        smooth[..., 1:-1, :] = 0.5 * smooth[..., 1:-1, :] + 0.25 * (smooth[..., :-2, :] + smooth[..., 2:, :])
    return smooth


def velum_midline(outline: Array) -> Floats:
    """Halfway between the two faces of an outline that runs out to the uvula and back."""
    even = resample(outline, 2 * POINTS)
    return (even[..., :POINTS, :] + even[..., : POINTS - 1 : -1, :]) / 2


def least_gap(first: Array, second: Array) -> Array:
    """The least distance between the points of two lines."""
    offsets = first[..., :, None, :] - second[..., None, :, :]
    return np.asarray(np.sqrt(np.square(offsets).sum(axis=-1).min(axis=(-2, -1))))


def rigid_fit(points: Array, onto: Array) -> tuple[Array, Array]:
    """The rotation and shift for which `points @ rotation + shift` comes closest to `onto`."""
    centre, target = points.mean(axis=0), onto.mean(axis=0)
    left, _, right = np.linalg.svd((points - centre).T @ (onto - target))
    rotation = left @ right
    return rotation, target - centre @ rotation


def at_frame_rate(values: Array, times: Array, frames: int, frame_rate: float = FRAME_RATE) -> Floats:
    """Values known at `times`, interpolated linearly to `frames` frames and held beyond the ends."""
    wanted = np.clip(np.arange(frames) / frame_rate, times[0], times[-1])
    return np.asarray(make_interp_spline(times, values, k=1)(wanted), dtype=np.float32)


def mean_of_measured(frames: Array) -> Array:
    """As `nanmean` over the first axis, which warns of a sensor that was never measured."""
    return np.asarray(np.ma.masked_invalid(frames).mean(axis=0).filled(np.nan))


def as_line(points: Array) -> Line:
    return [(round(float(x), 2), round(float(y), 2)) for x, y in points]
