"""Recordings as therapy makes them. None is made the way that training makes its own."""

from collections.abc import Callable
from functools import cache
from itertools import product

import numpy as np
from scipy import signal

from vocaltract.units import SAMPLE_RATE, Floats
from vocaltract_training.common.geometry import Array
from vocaltract_training.public_data.mri_corpus import overlap_add

HELD_SECONDS = 3
_SILENCE = 10 * SAMPLE_RATE


@cache
def _room() -> Array:
    """Image sources of a hard-walled 5 by 4 by 2.7 m room, with the microphone 0.7 m from the mouth."""
    size, mouth, microphone = np.array([[5, 4, 2.7], [2.1, 1.7, 1.2], [2.7, 1.9, 0.9]])
    orders = np.array(list(product(range(-36, 37), repeat=3)))
    images = orders * size + np.where(orders % 2, size - mouth, mouth)
    metres = np.linalg.norm(images - microphone, axis=1)
    delays = np.round((metres - metres.min()) / 343 * SAMPLE_RATE).astype(int)
    return np.bincount(delays, (-0.87) ** np.abs(orders).sum(axis=1) / metres)[: SAMPLE_RATE // 2]


def _laptop(samples: Array) -> Array:
    return np.asarray(
        signal.sosfilt(signal.butter(2, (200, 6500), "bandpass", fs=SAMPLE_RATE, output="sos"), samples)
    )


def _with_noise(samples: Array, decibels: float) -> Array:
    spectrum = np.fft.rfft(np.random.default_rng(len(samples)).normal(size=len(samples)))
    pink = np.fft.irfft(spectrum / np.sqrt(np.arange(len(spectrum)) + len(spectrum) / 100), len(samples))
    return np.asarray(samples + pink * samples.std() / pink.std() * 10 ** (-decibels / 20))


def _at_peak(samples: Array, peak: float) -> Array:
    return np.asarray(np.clip(np.round(samples * (peak / np.abs(samples).max()) * 32768) / 32768, -1, 1))


def _then_silence(samples: Array) -> Array:
    hiss = np.random.default_rng(0).normal(size=_SILENCE) * samples.std() * 10 ** (-45 / 20)
    return np.concatenate([samples, hiss])


CONDITIONS: dict[str, Callable[[Array], Array]] = {
    "clean": lambda samples: samples,
    "laptop_noise_20_db": lambda samples: _laptop(_with_noise(samples, 20)),
    "laptop_noise_10_db": lambda samples: _laptop(_with_noise(samples, 10)),
    "laptop_echo": lambda samples: _laptop(signal.fftconvolve(samples, _room())[: len(samples)]),
    "8_khz": lambda samples: signal.resample_poly(signal.resample_poly(samples, 1, 2), 2, 1)[: len(samples)],
    "quiet_40_db": lambda samples: _at_peak(samples, 0.01),
    "clipped_6_db": lambda samples: _at_peak(samples, 2),
    "long_silence": _then_silence,
}


def held_vowel(samples: Floats, start: float, end: float) -> Floats:
    """The middle of a vowel, drawn out at its own pitch."""
    source = start + (end - start) * np.array([0.35, 0.6])
    return overlap_add(samples, source, np.array([0, HELD_SECONDS]), HELD_SECONDS * SAMPLE_RATE)
