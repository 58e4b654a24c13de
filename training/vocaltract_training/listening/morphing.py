"""Moves a real sound part of the way to another, as a child does who has nearly got it.

The line spectral frequencies are shifted, so formants slide, where mixing two sounds would give both sets.
"""

import numpy as np
from scipy import fft
from scipy.linalg import toeplitz
from scipy.ndimage import uniform_filter1d
from scipy.signal import istft, stft

from vocaltract.units import SAMPLE_RATE, Floats
from vocaltract_training.common.geometry import Array

_WINDOW, _HOP = 384, 96
# Formants are fitted below 4.4 kHz, so that the same poles stand for the same formants in both sounds.
_FORMANT_BINS, _ALL_BINS, _ORDER = 106, _WINDOW // 2 + 1, 10
# Smoothing, so that the poles do not settle on the harmonics of a high voice.
_BLUR_HERTZ = 70
# A voiced sound bends its neighbours for about this long.
_TRANSITION = 0.1 * SAMPLE_RATE
_LEAST_GAP = 0.025


def morphed(samples: Floats, sound: slice, rival: Floats, share: float, *, fricative: bool) -> Floats:
    """The samples, with one stretch `share` of the way to the rival."""
    bins = _ALL_BINS if fricative else _FORMANT_BINS
    spectrum = _spectrum(samples)
    power, rival_power = np.abs(spectrum[:, :bins]) ** 2, np.abs(_spectrum(rival)[:, :bins]) ** 2
    own_core, rival_core = _core(power[sound.start // _HOP : sound.stop // _HOP + 1]), _core(rival_power)
    shift = _line_frequencies(rival_core) - _line_frequencies(own_core)
    times = np.arange(len(power)) * _HOP
    outside = np.maximum(sound.start - times, times - sound.stop)
    way = share * (1 - outside / (_HOP if fricative else _TRANSITION)).clip(0, 1)[:, None]
    lines = _line_frequencies(uniform_filter1d(power, 3, axis=0))
    gain = _envelope(lines + way * shift, bins) / _envelope(lines, bins)
    gain = gain.clip(1e-3, 1e3)
    gain *= (power.sum(1, keepdims=True) + 1e-20) / ((power * gain).sum(1, keepdims=True) + 1e-20)
    if fricative:
        gain *= ((rival_core.sum() + 1e-20) / (own_core.sum() + 1e-20)) ** way
    spectrum[:, :bins] *= np.sqrt(gain)
    return np.asarray(istft(spectrum.T, nperseg=_WINDOW, noverlap=_WINDOW - _HOP)[1][: len(samples)])


def _spectrum(samples: Floats) -> Array:
    return np.asarray(stft(samples, nperseg=_WINDOW, noverlap=_WINDOW - _HOP)[2].T)


def _core(power: Array) -> Array:
    edge = len(power) // 3
    return np.asarray(power[edge : len(power) - edge].mean(0, keepdims=True))


def _line_frequencies(power: Array) -> Array:
    """[frame, line] from 0 to pi, for [frame, bin] power."""
    bins = power.shape[1]
    emphasis = (np.arange(bins) / 30) ** 2 + 0.02 if bins == _FORMANT_BINS else 1
    lags = fft.irfft(power.astype(float) * emphasis + 1e-20)[:, : _ORDER + 1]
    top = (bins - 1) * SAMPLE_RATE / _WINDOW
    lags *= np.exp(-0.5 * (np.pi * _BLUR_HERTZ / top * np.arange(_ORDER + 1)) ** 2)
    lags[:, 0] *= 1.0001
    predictors = np.linalg.solve(lags[:, toeplitz(np.arange(_ORDER))], lags[:, 1:, None])[:, :, 0]
    inverse = fft.rfft(np.column_stack([np.ones(len(lags)), -predictors]), 512)
    angles = np.linspace(0, np.pi, inverse.shape[1])
    # The lines lie where this phase, which only rises, passes a quarter turn.
    phases = np.unwrap(np.angle(inverse)) + angles * (_ORDER + 1) / 2
    return np.array([np.interp(np.arange(1, _ORDER + 1) * np.pi / 2, each, angles) for each in phases])


def _envelope(lines: Array, bins: int) -> Array:
    room = _LEAST_GAP * np.arange(1, _ORDER + 1)
    lines = np.maximum.accumulate((lines - room).clip(0, np.pi - room[-1] - _LEAST_GAP), axis=1) + room
    cosines = np.cos(np.linspace(0, np.pi, bins))
    factors = (cosines - np.cos(lines)[:, :, None]) ** 2
    return np.asarray(
        1 / ((1 + cosines) * factors[:, ::2].prod(1) + (1 - cosines) * factors[:, 1::2].prod(1))
    )
