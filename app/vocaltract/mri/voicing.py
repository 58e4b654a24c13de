"""Voicing from the sound track, which tells apart the stops that look alike."""

import math
from dataclasses import replace

import numpy as np

from vocaltract.mri.classification import Token, best_first
from vocaltract.mri.labels import voiced_twin
from vocaltract.units import SAMPLE_RATE, Floats

_WINDOW, _HOP, _TRANSFORM = 512, 80, 1024
_PITCH_LAGS = slice(SAMPLE_RATE // 400, SAMPLE_RATE // 70)
# Seconds from the middle of the consonant. The closure is left out: a scanner's bore fills it with echo.
_FIRST_VOWEL, _RELEASE = (-0.25, -0.08), (0.02, 0.2)
# English p, t and k are told from b, d and g by a delay of about this long before the voice returns.
_BOUNDARY_SECONDS, _SPREAD_SECONDS = 0.05, 0.015
# Echo and scanner noise can mislead the cue, so it is never surer than 20 to 1.
_MOST_LOG_ODDS = 3


def voicing_log_odds(sound: Floats, consonant_time: float) -> float | None:
    """The log odds that a stop is voiced, or None if the sound lacks the stop or the vowel's voice."""
    vowel, release = (_periodicity(sound, consonant_time, span) for span in (_FIRST_VOWEL, _RELEASE))
    if not len(vowel) or not len(release) or np.median(vowel) < 0.6:
        return None
    voiceless = ((0.9 - release / np.median(vowel)) / 0.3).clip(0, 1).sum() * _HOP / SAMPLE_RATE
    return float(np.clip((_BOUNDARY_SECONDS - voiceless) / _SPREAD_SECONDS, -_MOST_LOG_ODDS, _MOST_LOG_ODDS))


def _periodicity(sound: Floats, time: float, span: tuple[float, float]) -> Floats:
    """The autocorrelation's peak every 5 ms, below 1 kHz, where a scanner is quietest."""
    start, end = (round((time + offset) * SAMPLE_RATE) for offset in span)
    samples = sound[max(0, start - _WINDOW // 2) : max(0, end + _WINDOW // 2)]
    if len(samples) < _WINDOW or end > len(sound) or np.isnan(samples).any():
        return np.zeros(0, np.float32)
    taper = np.hanning(_WINDOW)
    frames = np.lib.stride_tricks.sliding_window_view(samples, _WINDOW)[::_HOP]
    hertz = np.fft.rfftfreq(_TRANSFORM, 1 / SAMPLE_RATE)
    power = np.abs(np.fft.rfft(frames * taper, _TRANSFORM)) ** 2 * ((hertz > 70) & (hertz < 1000))
    correlation = np.fft.irfft(power)
    of_taper = np.fft.irfft(np.abs(np.fft.rfft(taper, _TRANSFORM)) ** 2)
    overlap = (of_taper[_PITCH_LAGS] / of_taper[0]).clip(0.5)
    peaks: Floats = (correlation[:, _PITCH_LAGS] / overlap).max(1) / (correlation[:, 0] + 1e-12)
    return peaks


def with_voicing(token: Token, log_odds: float | None) -> Token:
    """Bayes' rule within each pair, such as apa and aba: the picture's odds times the sound's."""
    if log_odds is None:
        return token
    probabilities = dict(token.probabilities)
    voicing = {}
    for label, voiceless in token.probabilities.items():
        twin = voiced_twin(label, probabilities)
        if twin and (pair := voiceless + probabilities[twin]):
            voiced = probabilities[twin] * math.exp(log_odds)
            voicing[label] = voicing[twin] = share = voiced / (voiced + voiceless)
            probabilities[label], probabilities[twin] = pair * (1 - share), pair * share
    settled = replace(token, probabilities=best_first(probabilities))
    return replace(settled, voicing=voicing.get(settled.label))
