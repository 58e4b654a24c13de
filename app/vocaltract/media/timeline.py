"""Keeping decoded sound at the times that its file gives it."""

import numpy as np

from vocaltract.limits import Limits
from vocaltract.units import SAMPLE_RATE, Floats


class Timeline:
    """Notes where the timestamps part from the count of samples by more than `slack` seconds."""

    def __init__(self, slack: float) -> None:
        self.seconds = 0.0
        """How much has been decoded."""
        self.delay = 0.0
        """Seconds at the start that come from the encoder, not from the recording."""
        self._slack = slack
        self._cuts: list[float] = []  # in decoded seconds
        self._shifts: list[float] = []  # from decoded seconds to the file's clock, from each cut on
        self._restarts = 0.0
        self._last_stamp = -np.inf

    @property
    def start(self) -> float:
        """The time of the first recorded sample on the file's clock."""
        return self.delay + (self._shifts[0] if self._shifts else 0.0)

    def add(self, stamp: float | None, seconds: float) -> None:
        if stamp is not None:
            shift = stamp + self._restarts - self.seconds
            if stamp <= self._last_stamp:  # Each of several joined files has its own clock.
                self._restarts += self._shifts[-1] - shift
            elif not self._shifts or abs(shift - self._shifts[-1]) > self._slack:
                self._cuts.append(self.seconds if self._cuts else 0.0)
                self._shifts.append(shift)
            self._last_stamp = stamp
        self.seconds += seconds

    def place(self, samples: Floats, origin: float, limits: Limits, fill: float = 0) -> Floats:
        """The decoded samples from `origin` on the file's clock, with `fill` wherever there are none."""
        cuts = [round(cut * SAMPLE_RATE) for cut in self._cuts or [0]]
        shifts = [round((shift - origin) * SAMPLE_RATE) for shift in self._shifts or [0]]
        if len(shifts) == 1 and shifts[0] <= 0:
            return samples[-shifts[0] :]
        length = max(0, len(samples) + shifts[-1])
        limits.check_seconds(length / SAMPLE_RATE, "The audio, with the gaps in its timestamps,")
        placed = np.full(length, fill, np.float32)
        for cut, end, shift in zip(cuts, [*cuts[1:], len(samples)], shifts, strict=True):
            first, last = max(cut, -shift), min(end, len(samples), length - shift)
            if first < last:
                placed[first + shift : last + shift] = samples[first:last]
        return placed
