"""Other anatomies and other scanners, made out of the few that there are."""

from functools import cache

import numpy as np
from numpy.random import Generator
from scipy.ndimage import gaussian_filter

from vocaltract.mri.imaging import VIEW_SIZE, Placement, blur, similarity, view_grid
from vocaltract.units import Floats


def smooth_field(random: Generator, sigma: float, count: int = 1) -> Floats:
    """Random pictures of unit spread that vary over about `sigma` pixels."""
    sheet = _smooth_sheet(sigma)
    corners = random.integers(len(sheet) - VIEW_SIZE, size=(count, 2))
    return np.array([sheet[y : y + VIEW_SIZE, x : x + VIEW_SIZE] for y, x in corners])


@cache
def _smooth_sheet(sigma: float) -> Floats:
    """Cutting fields out of one large sheet is ten times quicker than making each."""
    noise = np.random.default_rng(round(10 * sigma)).standard_normal((1024, 1024), np.float32)
    sheet: Floats = gaussian_filter(noise, sigma, mode="wrap")
    sheet /= sheet.std()
    return sheet


def misplacement(random: Generator, strength: float) -> Placement:
    """A random affine change of view. At strength 1 it is about what registration leaves over."""
    scale, turn, x, y, stretch, shear = strength * random.standard_normal(6).clip(-2.2, 2.2)
    skew = np.array(
        [[np.exp(0.025 * stretch), 0.025 * shear, 0], [0, np.exp(-0.025 * stretch), 0], [0, 0, 1]]
    )
    change: Placement = similarity(np.exp(0.04 * scale), 3.5 * turn, 0.035 * x, 0.035 * y) @ skew
    return change


def bent_grid(random: Generator, pixels: float) -> Placement:
    """The view's grid, bent smoothly by about this many pixels: another palate, lip and pharynx."""
    bend = smooth_field(random, 7.0, 2) + 0.45 * smooth_field(random, 3.5, 2)
    grid = view_grid().copy()
    grid[:2] += bend.reshape(2, -1) * (pixels * 2 / VIEW_SIZE)
    return grid


def other_scanner(random: Generator, view: Floats, texture: float) -> Floats:
    """The frames with another contrast, coil, tissue texture, sharpness and noise level."""
    view = np.maximum(view - view.mean(0).min(), 0)
    view = (view / (2 * view.mean() + 1e-6)) ** np.float32(np.exp(0.25 * random.standard_normal()))
    shading = 0.25 * smooth_field(random, 9.0) + random.uniform(0, texture) * smooth_field(random, 2.0)
    view = view * np.exp(shading)
    # Above zero this sharpens, and below zero it blurs.
    view = view + random.uniform(-0.8, 1.2) * (view - blur(view, 1.0))
    grain = random.random(view.shape, np.float32) - 0.5
    if random.random() < 0.5:
        grain = 2.2 * blur(grain, 0.7)
    changed: Floats = np.abs(view + 0.175 * random.random() ** 2 * grain)
    return changed
