"""One training clip, and the changes of anatomy, scanner and frame rate that every clip goes through."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from vocaltract.media.video import Times, resample_frames
from vocaltract.mri.imaging import VIEW_RATE, Placement, cut_view, even_out
from vocaltract.units import Floats
from vocaltract_training.mri.augmentation import bent_grid, misplacement, other_scanner

UNKNOWN = -1


@dataclass(frozen=True)
class Example:
    """Views with whatever is known about them. Frame targets hold `UNKNOWN` where nothing is."""

    views: Floats
    speaking: NDArray[np.intp]
    label: int = UNKNOWN
    consonant_frame: float = UNKNOWN
    phonemes: NDArray[np.intp] | None = None


class Source(Protocol):
    def __call__(self, random: Generator, frames: int, /) -> Example: ...


class Distortion:
    """One clip's random anatomy and scanner. At strength 0 it changes nothing."""

    def __init__(self, random: Generator, strength: float) -> None:
        self._random, self._strength = random, strength
        self._error = misplacement(random, strength)
        self._grid = bent_grid(random, strength * random.uniform(0.2, 1.1))

    def times(self, frames: int) -> Times:
        """Seconds from the clip's middle. A few clips get a slow scanner's sparse frames."""
        slow = self._strength and self._random.random() < 0.08
        count = round(frames * self._random.uniform(0.35, 0.7)) if slow else frames
        return np.linspace(-0.5, 0.5, count) * (frames - 1) / VIEW_RATE

    def cut(self, frames: NDArray[np.generic], placement: Placement) -> Floats:
        return cut_view(frames, placement @ self._error, self._grid)

    def finish(self, views: Floats, frames: int) -> Floats:
        if self._strength:
            views = other_scanner(self._random, views, texture=0.12)
        if len(views) != frames:
            views = resample_frames(views, np.linspace(0, 1, len(views)), np.linspace(0, 1, frames))
        return even_out(views)
