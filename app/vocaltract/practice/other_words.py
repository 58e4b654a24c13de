"""Telling a target that was said badly from one that was not said."""

from collections.abc import Mapping, Sequence

import numpy as np

from vocaltract.phonemes.alignment.departures import costly_passages
from vocaltract.phonemes.sounds import VOWELS
from vocaltract.practice.hearing import Hearing
from vocaltract.practice.said import Saying
from vocaltract.practice.search.takes import Take

# On the validation speakers, these tell most unrelated words, and few that are only full of errors.
_FAR_SCORE, _FAR_VOWEL, _MOST = 0.4, 0.25, 0.6
# In a longer target some sounds of any speech fit by chance, but with wrong vowels, extra sounds and skips.
# Each of those counts 1. Words are other words where the sum outruns what is allowed by a margin.
_WRONG_CONSONANT, _ALLOWED_A_SOUND, _MARGIN = 0.3, 0.3, 3.5


def is_far(saying: Saying) -> bool:
    """A child can get every consonant wrong and still mean the word, but then the vowels are there."""
    sounds = [each for each in saying.sounds if each.slot.end > each.slot.start]
    far = [each.ruling.score < _FAR_SCORE for each in sounds] + [True] * len(saying.extra)
    far_vowels = [each.ruling.score < _FAR_VOWEL for each in sounds if each.slot.symbol in VOWELS]
    return len(far) > 1 and sum(far) > _MOST * len(far) and 2 * sum(far_vowels) >= len(far_vowels) > 0


def not_said(takes: Sequence[Take], ruled: Mapping[int, Saying], attempt: Hearing) -> set[int]:
    """The words that the search could only put in silence, or on other speech."""

    def excess(saying: Saying) -> float:
        far = (each.slot.symbol for each in saying.sounds if each.ruling.score < _FAR_SCORE)
        errors = len(saying.extra) + sum(1 if each in VOWELS else _WRONG_CONSONANT for each in far)
        return errors - _ALLOWED_A_SOUND * len(saying.sounds)

    skips = np.diff([-1, *(take.word for take in takes)]) > 1
    excesses = [excess(ruled[take.word]) + skip for take, skip in zip(takes, skips.tolist(), strict=True)]
    passages = costly_passages(excesses, _MARGIN)
    others = {takes[at].word for passage in passages for at in passage}
    if 2 * len(others) > len(takes):
        return set(ruled)
    for phrase in _phrases(takes, attempt):
        sounds = [sound for take in phrase for sound in ruled[take.word].sounds]
        if len(sounds) > 1 and not any(each.ruling.heard for each in sounds):
            others.update(take.word for take in phrase)
    return others


def _phrases(takes: Sequence[Take], attempt: Hearing) -> list[list[Take]]:
    phrases: list[list[Take]] = []
    for take in takes:
        if not phrases or attempt.pauses[phrases[-1][-1].frames.stop : take.frames.start].any():
            phrases.append([])
        phrases[-1].append(take)
    return phrases
