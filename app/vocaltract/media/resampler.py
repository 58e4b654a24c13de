"""Changing the sample rate to the one that the models read."""

import av
import numpy as np

from vocaltract.units import SAMPLE_RATE, Floats


class Resampler:
    """Mono samples to 16 kHz, a piece at a time. The result does not depend on where the pieces are cut."""

    def __init__(self, rate: int) -> None:
        self._rate = rate
        self._filter = av.AudioResampler("flt", "mono", SAMPLE_RATE, threads=1)
        self._taken = self._given = 0

    def push(self, piece: Floats) -> Floats:
        if self._rate == SAMPLE_RATE:
            return piece
        frame = av.AudioFrame.from_ndarray(np.ascontiguousarray(piece)[None], "flt", "mono")
        frame.sample_rate = self._rate
        converted = [each.to_ndarray()[0] for each in self._filter.resample(frame)]
        samples = np.concatenate([piece[:0], *converted], dtype=np.float32)
        self._taken += len(piece)
        self._given += len(samples)
        return samples

    def finish(self) -> Floats:
        """The last samples, which bring the total to the length of the input."""
        if self._rate == SAMPLE_RATE:
            return np.zeros(0, np.float32)
        owed = max(1, round(self._taken * SAMPLE_RATE / self._rate)) - self._given if self._taken else 0
        # Silence pushes the end through the filter; flushing loses a clip that is shorter than the filter.
        return self.push(np.zeros(max(self._rate // 100, 128), np.float32))[:owed]
