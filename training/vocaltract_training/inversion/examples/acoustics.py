"""Voicing and formants of clean audio, one value per frame. They are training targets only."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy import fft
from scipy.signal import resample_poly

from vocaltract.units import FRAME_RATE, SAMPLE_RATE, Floats
from vocaltract_training.common.geometry import Array

_PITCH_RATE = 4000
_PITCH_LAGS = slice(_PITCH_RATE // 500, _PITCH_RATE // 65)
_ORDER = 10
_WIDEST_FORMANT_HZ = 700


def _windows(samples: Floats, rate: int, seconds: float) -> Floats:
    resampled = resample_poly(samples, rate, SAMPLE_RATE)
    size, hop = round(rate * seconds), rate // FRAME_RATE
    windows: Floats = sliding_window_view(np.pad(resampled, size // 2), size)[::hop][: len(resampled) // hop]
    return windows


def _autocorrelation(windows: Array) -> Array:
    spectrum = fft.rfft(windows * np.hanning(windows.shape[-1]).astype(np.float32), 512)
    return np.asarray(fft.irfft(spectrum.real**2 + spectrum.imag**2))


def voicing_and_pitch(samples: Floats) -> tuple[Floats, Array]:
    """Periodicity below 2 kHz from 0 to 1, in frames within 35 dB of the loudest; and pitch in hertz."""
    windows = _windows(samples, _PITCH_RATE, 0.04)
    correlation = _autocorrelation(windows - windows.mean(axis=1, keepdims=True))
    taper = _autocorrelation(np.ones(windows.shape[1]))
    energy = correlation[:, 0] + 1e-12
    periodicity = (correlation[:, _PITCH_LAGS] * taper[0] / taper[_PITCH_LAGS]).max(axis=1) / energy
    voiced = np.clip((periodicity - 0.45) / 0.2, 0, 1) * (energy > energy.max() * 3e-4)
    return voiced.astype(np.float32), _PITCH_RATE / (
        correlation[:, _PITCH_LAGS].argmax(axis=1) + _PITCH_LAGS.start
    )


def formants(samples: Floats, wanted: Array, ceiling: int) -> Array:
    """F1 and F2 in hertz at the `wanted` frames, by linear prediction of five formants under `ceiling`."""
    windows = _windows(samples, 2 * ceiling, 0.03)[wanted]
    correlation = _autocorrelation(windows[:, 1:] - 0.95 * windows[:, :-1])[:, : _ORDER + 1].astype(float)
    lags = np.abs(np.subtract.outer(np.arange(_ORDER), np.arange(_ORDER)))
    loaded = correlation[:, lags] + np.eye(_ORDER) * (correlation[:, :1, None] * 1e-6 + 1e-12)
    companion = np.tile(np.eye(_ORDER, k=-1), (len(windows), 1, 1))
    companion[:, 0] = np.linalg.solve(loaded, correlation[:, 1:, None])[..., 0]
    poles = np.linalg.eigvals(companion)
    hertz = np.angle(poles) / np.pi * ceiling
    widths = -np.log(np.abs(poles) + 1e-9) / np.pi * 2 * ceiling
    return np.sort(np.where((hertz > 200) & (widths < _WIDEST_FORMANT_HZ), hertz, np.nan), axis=1)[:, :2]
