"""Which of several targets was said."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from vocaltract.errors import InputError
from vocaltract.phonemes.transcript import PAUSE, Script, Transcript, Word, usual_symbols
from vocaltract.practice.evidence import places_in
from vocaltract.practice.hearing import Hearing
from vocaltract.practice.judge import Judge
from vocaltract.practice.search.takes import find_takes
from vocaltract.units import Floats

# The log odds for a unit of the search's score and of the judge's, fitted on validation speakers.
_SEARCH_WEIGHT, _JUDGE_WEIGHT = 0.3, 1.7
_LEAST_SCORE = 1e-3


def choice_probabilities(attempt: Hearing, scripts: Sequence[Script], judge: Judge) -> Floats:
    """Of the last thing said that is like any of them, since a prompt may name them all."""
    either = tuple(way for script in scripts for way in _as_one_word(script.transcript))
    last = find_takes(attempt, [either], judge.inventory).takes[-1].frames
    spoken, margin = attempt.speech_around(last), attempt.inversion.frame_rate // 10
    start, stop = max(spoken.start, last.start - len(last)), min(spoken.stop, last.stop + len(last))
    answer = replace(attempt, ears=attempt.ears[:, max(start - margin, 0) : stop + margin])
    fits = np.array([_fit(answer, script.transcript, judge) for script in scripts])
    odds = np.exp(fits - fits.max())
    return np.asarray(odds / odds.sum(), np.float32)


def _as_one_word(transcript: Transcript) -> Word:
    words = [word for word in transcript if word != PAUSE]
    return words[0] if len(words) == 1 else (tuple(usual_symbols(words)),)


def _fit(answer: Hearing, transcript: Transcript, judge: Judge) -> float:
    with suppress(InputError):  # The answer is too short for it.
        found = find_takes(answer, transcript, judge.inventory, repeats=False)
        places = [place for each in places_in(found.takes, answer, judge.inventory) for place in each]
        scores = np.array([each.score for each in judge.rule(answer, places, [None] * len(places))])
        return float(_SEARCH_WEIGHT * found.score + _JUDGE_WEIGHT * np.log(scores + _LEAST_SCORE).sum())
    return -1e9
