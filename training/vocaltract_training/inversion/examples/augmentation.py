"""Makes clean speech sound like other voices, rooms and microphones."""

import numpy as np
import torch
from scipy import fft
from torch import Tensor

from vocaltract.units import SAMPLE_RATE, Floats
from vocaltract_training.common.geometry import Array
from vocaltract_training.inversion.features import BINS, mel_filters

_WARPS = np.geomspace(0.84, 1.3, 48)
_NOISES, _NOISE_SECONDS = 96, 4
_ROOM_SAMPLES = 9600


def coloured_noise(random: np.random.Generator, length: int) -> Array:
    """Noise with a random spectrum that falls with frequency, as that of rooms and fans does."""
    octaves = np.log2(np.maximum(fft.rfftfreq(length, 1 / SAMPLE_RATE), 40) / 40)
    decibels = octaves * random.uniform(-7, 0.5) + np.interp(octaves, np.arange(9), random.normal(0, 3, 9))
    return np.asarray(fft.irfft(fft.rfft(random.normal(size=length)) * 10 ** (decibels / 20), length))


def _noise(random: np.random.Generator, speech: Array) -> Array:
    length = _NOISE_SECONDS * SAMPLE_RATE
    times = np.arange(length) / SAMPLE_RATE
    noise = coloured_noise(random, length)
    noise /= noise.std()
    kind = random.integers(8)
    if kind < 2:
        voices = [
            speech.take(np.arange(length) + at, mode="wrap") for at in random.integers(len(speech), size=8)
        ]
        noise = 0.5 * noise + sum(voice / (voice.std() + 1) for voice in voices)
    elif kind == 2:
        mains = random.choice([50, 60])
        noise += sum(random.random() * 2 * np.sin(2 * np.pi * mains * tone * times) for tone in range(1, 6))
    elif kind == 3:
        noise *= np.exp(np.interp(times, np.linspace(0, times[-1], 16), random.normal(0, 0.5, 16)))
    elif kind == 4:
        knocks = (np.exp(-np.abs(times - at) * 300) for at in random.uniform(0, times[-1], 5))
        noise *= 1 + 25 * sum(knocks)
    return np.asarray(noise / noise.std(), dtype=np.float32)


class Augmenter:
    def __init__(self, speech: Array, mel_bands: int, seed: int) -> None:
        random = np.random.default_rng(seed)
        self._noises = np.concatenate([_noise(random, speech) for _ in range(_NOISES)])
        self._mels = torch.stack([mel_filters(mel_bands, warp) for warp in _WARPS])

    def in_a_room(self, signals: Floats, random: np.random.Generator) -> Floats:
        for signal in signals:
            level = max(float(signal.std()), 1e-3)
            if random.random() < 0.3:
                signal[:] = _reverberant(signal, random)
            if random.random() < 0.85:
                ratio = random.uniform(3, 25) if random.random() < 0.45 else random.uniform(25, 60)
                start = random.integers(_NOISES) * _NOISE_SECONDS * SAMPLE_RATE
                noise = self._noises.take(np.arange(len(signal)) + start + random.integers(9999), mode="wrap")
                signal += noise * (level * 10 ** (-ratio / 20))
            if random.random() < 0.06:
                peak = np.abs(signal).max() * random.uniform(0.25, 0.8)
                signal.clip(-peak, peak, out=signal)
        return signals

    def mel(self, power: Tensor, children: list[bool], random: np.random.Generator) -> Tensor:
        """Mel energies through a random microphone and vocal tract length."""
        hertz = np.linspace(0, SAMPLE_RATE / 2, BINS)
        knots = np.geomspace(80, 8000, 8)
        responses, warps = [], []
        for child in children:
            decibels = random.normal(0, 2.5, 8) + np.linspace(-1, 1, 8) * random.normal(0, 5)
            response = 10 ** (np.interp(hertz, knots, decibels) / 10)
            warp = random.normal(0, 0.05) if child else random.normal(0.03, 0.09)
            warps.append(int(np.abs(np.log(_WARPS) - warp).argmin()))
            if random.random() < 0.3:
                response /= 1 + (random.uniform(80, 350) / (hertz + 1)) ** 4
            if random.random() < 0.2:
                # Mostly the edge that 8 kHz sampling leaves, wherever the warp will put it.
                edge = random.uniform(3400, 4000) if random.random() < 0.7 else random.uniform(4000, 7000)
                response /= 1 + (hertz * _WARPS[warps[-1]] / edge) ** random.uniform(50, 150)
            responses.append(response)
        filters = self._mels[warps] * torch.tensor(np.array(responses), dtype=torch.float32)[:, :, None]
        for row in np.flatnonzero(random.random(len(power)) < 0.08):
            # A phone's or a scanner's noise suppression, which also eats into weak sounds.
            steady = power[row, ::4].quantile(0.3, dim=0) * random.uniform(2, 8)
            power[row] = torch.maximum(power[row] - steady, power[row] * 10 ** random.uniform(-2.5, -1))
        return power @ filters


def _reverberant(signal: Floats, random: np.random.Generator) -> Floats:
    decay = np.exp(-6.9 * np.arange(_ROOM_SAMPLES) / SAMPLE_RATE / random.uniform(0.15, 0.8))
    response = (random.normal(size=_ROOM_SAMPLES) * decay).astype(np.float32)
    response[: random.integers(30, 200)] = 0
    response *= 10 ** (-random.uniform(-3, 14) / 20) / np.linalg.norm(response)
    response[0] = 1
    size = fft.next_fast_len(len(signal) + _ROOM_SAMPLES, real=True)
    echoed: Floats = fft.irfft(fft.rfft(signal, size) * fft.rfft(response, size), size)[: len(signal)]
    return echoed
