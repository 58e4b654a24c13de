"""Puts clean speech in real and made rooms, and makes recordings of nobody."""

from collections.abc import Sequence

import numpy as np
from scipy import fft
from scipy.signal import fftconvolve

from vocaltract.units import SAMPLE_RATE, Floats
from vocaltract_training.inversion.examples.augmentation import coloured_noise


class Rooms:
    def __init__(
        self, responses: Sequence[Floats], noises: Sequence[Floats], random: np.random.Generator
    ) -> None:
        self._responses, self._noises, self._random = responses, noises, random

    def recorded(self, samples: Floats, least_ratio: float = 5) -> Floats:
        """Through some of an echo, a noise at least so many dB down, a poor microphone and clipping."""
        random = self._random
        level = max(float(np.abs(samples).max()) / 5, 1e-4)
        if random.random() < 0.3:
            samples = self.echoed(samples)
        if random.random() < 0.75:
            ratio = random.uniform(least_ratio, 25) if random.random() < 0.45 else random.uniform(25, 55)
            samples = samples + self.noise(len(samples)) * (level * 10 ** (-ratio / 20))
        if random.random() < 0.6:
            samples = self._filtered(samples)
        if random.random() < 0.08:
            peak = np.abs(samples).max() * random.uniform(0.3, 0.8)
            samples = samples.clip(-peak, peak)
        return self._at_any_level(samples)

    def empty(self) -> Floats:
        """Hiss, hum or household noise, perhaps with taps, and perhaps after a moment of digital silence."""
        random = self._random
        samples = self.noise(round(random.uniform(0.4, 4) * SAMPLE_RATE))
        if random.random() < 0.5:
            samples = samples + self.echoed(self._taps(len(samples))) * 10 ** random.uniform(0.7, 2.7)
        if random.random() < 0.2:
            samples[: random.integers(len(samples) // 4)] = 0
        return self._at_any_level(self._filtered(samples) * (random.random() < 0.98), -70)

    def echoed(self, samples: Floats) -> Floats:
        response = self._responses[int(self._random.integers(len(self._responses)))]
        direct = response[max(0, int(np.abs(response).argmax()) - 16) :][: SAMPLE_RATE // 2]
        echoed: Floats = fftconvolve(samples, direct / np.linalg.norm(direct))[: len(samples)]
        return echoed

    def noise(self, length: int) -> Floats:
        """Of unit level."""
        random = self._random
        if random.random() < 0.4:
            real = self._noises[int(random.integers(len(self._noises)))]
            noise = real.take(np.arange(length) + random.integers(len(real)), mode="wrap")
        else:
            noise = coloured_noise(random, fft.next_fast_len(length, real=True))[:length]
        noise = noise / noise.std()
        if random.random() < 0.15:
            phase = 2 * np.pi * random.choice([50, 60]) * np.arange(length) / SAMPLE_RATE
            noise = noise + sum(random.uniform(0, 3) / tone * np.sin(phase * tone) for tone in range(1, 8))
        return np.asarray(noise, np.float32)

    def _taps(self, length: int) -> Floats:
        random, taps = self._random, np.zeros(length, np.float32)
        for start in random.integers(length, size=random.integers(1, 4)):
            times = np.arange(min(4000, length - start)) / SAMPLE_RATE
            ringing = sum(np.sin(2 * np.pi * times * 80 * 60 ** random.random()) for _ in range(3))
            sound = random.random() * ringing + random.random() * self.noise(4000)[: len(times)]
            taps[start : start + len(times)] += sound * np.exp(-times / random.uniform(0.002, 0.03))
        return taps

    def _filtered(self, samples: Floats) -> Floats:
        random, size = self._random, fft.next_fast_len(len(samples) + 512, real=True)
        hertz = fft.rfftfreq(size, 1 / SAMPLE_RATE)
        decibels = random.normal(0, 2.5, 8) + np.linspace(-1, 1, 8) * random.normal(0, 4)
        response = 10 ** (np.interp(hertz, np.geomspace(80, 8000, 8), decibels) / 20)
        if random.random() < 0.3:
            response /= 1 + (random.uniform(80, 300) / (hertz + 1)) ** 2
        if random.random() < 0.12:
            response /= 1 + (hertz / random.uniform(3600, 7000)) ** 40
        return np.asarray(fft.irfft(fft.rfft(samples, size) * response, size)[: len(samples)])

    def _at_any_level(self, samples: Floats, quietest: float = -40) -> Floats:
        peak = 10 ** (self._random.uniform(quietest, 0) / 20)
        scaled: Floats = (
            np.round(samples * (32767 * peak / (np.abs(samples).max() + 1e-12))) / 32767
        ).astype(np.float32)
        return scaled
