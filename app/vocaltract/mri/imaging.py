"""Cutting a view out of MRI frames and evening out its brightness, for training and serving alike.

A placement is a 3 x 3 matrix from a view's coordinates (x and y in -1..1, y down) to a frame's pixels.
"""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from vocaltract.units import Floats

VIEW_SIZE = 48
VIEW_RATE = 20
# The locator sees this much more of the head than the classifier, which sees lips to larynx.
LOCATOR_ZOOM = np.diag([1.45, 1.45, 1.0])

Placement = NDArray[np.float64]


@cache
def view_grid() -> NDArray[np.float64]:
    """The view's pixel centres, row by row, as [3, pixels] of x, y and 1."""
    centres = (np.arange(VIEW_SIZE) + 0.5) * 2 / VIEW_SIZE - 1
    x, y = np.meshgrid(centres, centres)
    return np.stack([x.ravel(), y.ravel(), np.ones(x.size)])


def similarity(scale: float = 1, degrees: float = 0, x: float = 0, y: float = 0) -> Placement:
    cos, sin = scale * np.cos(np.radians(degrees)), scale * np.sin(np.radians(degrees))
    return np.array([[cos, -sin, x], [sin, cos, y], [0, 0, 1]])


def cut_view(frames: NDArray[np.generic], placement: Placement, grid: Placement | None = None) -> Floats:
    """The view of [frames, height, width]. Past the edge of a frame, its edge repeats."""
    images = frames.astype(np.float32)
    step = np.sqrt(abs(np.linalg.det(placement[:2, :2]))) * 2 / VIEW_SIZE
    if step > 1.3:
        images = blur(images, round(0.45 * np.sqrt(step**2 - 1), 1))
    count, height, width = images.shape
    x, y = placement[:2] @ (view_grid() if grid is None else grid)
    x, y = x.clip(0, width - 1.001), y.clip(0, height - 1.001)
    corner = y.astype(np.intp) * width + x.astype(np.intp)
    right, down = (x % 1).astype(np.float32), (y % 1).astype(np.float32)
    pixels = images.reshape(count, -1)
    above = pixels.take(corner, 1) * (1 - right) + pixels.take(corner + 1, 1) * right
    below = pixels.take(corner + width, 1) * (1 - right) + pixels.take(corner + width + 1, 1) * right
    view: Floats = (above + (below - above) * down).reshape(count, VIEW_SIZE, VIEW_SIZE)
    return view


def even_out(view: Floats) -> Floats:
    """Air near 0 and tissue near 1 everywhere, whatever the gain, black level and coil fall-off."""
    mean = view.mean(0)
    black = np.partition(mean.ravel(), mean.size // 25)[mean.size // 25]
    view = view - black
    # Each frame by its own mean, because a scan starts bright and fades.
    view /= np.maximum(view.mean((1, 2), keepdims=True), 1e-3 * np.abs(view).max() + 1e-30)
    mean = np.maximum(view.mean(0), 0)
    # Weighting by brightness itself gives the level of the nearby tissue, however much air is beside it.
    tissue = blur(mean * mean, 5.0) / (blur(mean, 5.0) + 1e-6)
    evened: Floats = (view / np.maximum(tissue, 0.5)).clip(-0.2, 2).astype(np.float32)
    return evened


def blur(images: Floats, sigma: float) -> Floats:
    """A Gaussian blur over the last two axes."""
    return _gaussian(images.shape[-2], sigma) @ images @ _gaussian(images.shape[-1], sigma).T


@lru_cache(256)
def _gaussian(size: int, sigma: float) -> Floats:
    offsets = np.arange(size)[:, None] - np.arange(size)
    # Far tails would be denormal numbers, which are slow.
    weights = np.exp(-0.5 * (offsets / sigma) ** 2) * (np.abs(offsets) <= 1 + 4 * sigma)
    normalised: Floats = (weights / weights.sum(1, keepdims=True)).astype(np.float32)
    return normalised
