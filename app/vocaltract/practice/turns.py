"""Which passes through the target are trials, among prompts, praise, coughs and chance likenesses."""

from collections.abc import Sequence

import numpy as np

from vocaltract.phonemes.timing import run_starts
from vocaltract.practice.hearing import Hearing
from vocaltract.practice.rounds import Round
from vocaltract.units import SAMPLE_RATE

# Beside the fullest pass: a trial has this share of its words, and lasts this share of its time.
_LEAST_WORDS, _LEAST_TIME = 0.5, 0.3
# Among this many other sounds without a pause, a few right ones may be chance. Never more than so many.
_MANY_AROUND, _CHANCE_SOUNDS = 6, 8
# An adult's voice is lower than this share of a child's.
_LOWER_VOICE = 0.9
_LOWEST_PITCH, _HIGHEST_PITCH = 70, 500


def trials_among(rounds: Sequence[Round], attempt: Hearing) -> list[Round]:
    """None if the attempt is other words."""
    near = [each for each in rounds if not (each.is_far or _is_by_chance(each, attempt))]
    if not near:
        return []
    fullest = max(near, key=lambda each: each.nearness)
    trials = [
        each
        for each in near
        if len(each.takes) >= _LEAST_WORDS * len(fullest.takes)
        and _spoken(each.frames, attempt) >= _LEAST_TIME * _spoken(fullest.frames, attempt)
    ]
    return [] if len(trials) == 1 and _is_answered(trials[0], attempt) else trials


def _spoken(frames: range, attempt: Hearing) -> int:
    return int(np.count_nonzero(attempt.likeliest[frames.start : frames.stop]))


def _sounds_in(frames: range, attempt: Hearing) -> int:
    heard = attempt.likeliest[frames.start : frames.stop]
    return int(np.count_nonzero(heard[run_starts(heard)]))


def _is_by_chance(found: Round, attempt: Hearing) -> bool:
    """In other speech the target must be right, or end a phrase and be nearly so, as in "it's a wabbit"."""
    sounds, extra = found.saying
    right = sum(each.ruling.verdict == "right" for each in sounds)
    whole = attempt.speech_around(found.frames)
    around = _sounds_in(whole, attempt) - _sounds_in(found.frames, attempt) + len(extra)
    if around < _MANY_AROUND or right > _CHANCE_SOUNDS or (right == len(sounds) and not extra):
        return False
    errors = len(sounds) - right + sum(each.after > 0 for each in extra)
    return not (whole.stop == found.frames.stop and right >= 3 * errors)


def _is_answered(trial: Round, attempt: Hearing) -> bool:
    """Whether this was only the prompt: the last thing said is about as long, and in no lower a voice."""
    own, last = trial.frames, attempt.utterances[-1:]
    if not last or last[0].start < own.stop or not 0.6 < len(last[0]) / len(own) < 2.5:
        return False
    if _sounds_in(last[0], attempt) < 2:
        return False
    return bool(_pitch(last[0], attempt) >= _LOWER_VOICE * _pitch(own, attempt))


def _pitch(frames: range, attempt: Hearing) -> float:
    """In hertz, the median over the voiced frames; NaN if there are none."""
    if attempt.samples is None:
        return np.nan
    hop = SAMPLE_RATE // attempt.inversion.frame_rate
    samples = np.pad(attempt.samples[frames.start * hop : frames.stop * hop], hop)
    windows = np.lib.stride_tricks.sliding_window_view(samples, 2 * hop)[::hop]
    correlation = np.fft.irfft(np.abs(np.fft.rfft(windows, 4 * hop)) ** 2)
    shortest = SAMPLE_RATE // _HIGHEST_PITCH
    peaks = correlation[:, shortest : SAMPLE_RATE // _LOWEST_PITCH]
    voiced = (peaks.max(1) > 0.5 * correlation[:, 0]) & (correlation[:, 0] > 0.05 * correlation[:, 0].max())
    return float(SAMPLE_RATE / np.median(shortest + peaks[voiced].argmax(1))) if voiced.any() else np.nan
