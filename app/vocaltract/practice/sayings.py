"""Each time that an attempt says its target, with a ruling on every sound."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import numpy as np

from vocaltract.errors import InputError
from vocaltract.phonemes.alignment.aligner import Alignment, align
from vocaltract.phonemes.remarks import Mismatch
from vocaltract.phonemes.sounds import VOWELS
from vocaltract.phonemes.symbols import SILENCE, Phone
from vocaltract.phonemes.transcript import Script
from vocaltract.practice.evidence import places_of
from vocaltract.practice.hearing import Hearing
from vocaltract.practice.judge import Judge, Ruling, Standard
from vocaltract.units import Floats

Unjudged = Literal["no_speech", "other_words"]

NO_SOUNDS = "The target is all silence or unknown speech. Send a target with sounds in it."
NOT_FOUND = Ruling(None, "unsure", 0, "cannot tell: this word was not found in the recording")

_WHY_NOT: dict[Unjudged, str] = {
    "no_speech": "cannot tell: no speech was heard",
    "other_words": "cannot tell: this sounds like other words",
}
# On the validation speakers, these tell nine in ten unrelated words, and few that are only full of errors.
_FAR_SCORE, _MOST = 0.4, 0.6


class Said(NamedTuple):
    """A sound of the target. One that was left out, or whose word was not found, may have no length."""

    slot: Phone
    word: int  # in the script's transcript
    ruling: Ruling


class Extra(NamedTuple):
    """A sound that the target lacks."""

    phone: Phone
    word: int
    after: int  # how many of the saying's sounds come before it


class Saying(NamedTuple):
    sounds: list[Said]
    extra: list[Extra]


@dataclass(frozen=True)
class Sayings:
    """An attempt that is `unjudged` has one saying, in which every sound is unsure."""

    found: list[Saying]
    unjudged: Unjudged | None
    mismatches: list[Mismatch]
    meant: list[Phone]  # the target on the attempt's time, end to end, once for each saying
    heard: list[Phone]  # what was said, end to end


def find_sayings(
    attempt: Hearing, script: Script, judge: Judge, standards: dict[int, Standard] | None = None
) -> Sayings:
    """`standards` are a model recording's sounds, by their number among the target's."""
    aligned = aligned_to(attempt, script, judge)
    places = places_of(aligned.slots, judge.inventory)
    word_of = dict(zip(map(id, aligned.slots), aligned.words, strict=True))
    found = {number: place for number, place in enumerate(places) if place.slot.end > place.slot.start}
    ruled = judge.rule(attempt, list(found.values()), [(standards or {}).get(number) for number in found])
    by_number = dict(zip(found, ruled, strict=True))
    sounds = [
        Said(place.slot, word_of[id(place.slot)], by_number.get(number, NOT_FOUND))
        for number, place in enumerate(places)
    ]
    unjudged: Unjudged | None = (
        "no_speech" if not attempt.has_speech else "other_words" if _is_far(sounds) else None
    )
    if unjudged:
        why = _WHY_NOT[unjudged]
        sounds = [each._replace(ruling=Ruling(None, "unsure", each.ruling.score, why)) for each in sounds]
        phones = attempt.phones(judge.inventory)
    else:
        heard = {each.slot: each.ruling.heard or SILENCE for each in sounds}
        phones = [replace(slot, symbol=heard.get(slot, slot.symbol)) for slot in aligned.phones]
    return Sayings([Saying(sounds, [])], unjudged, aligned.mismatches, aligned.phones, phones)


def choice_probabilities(attempt: Hearing, scripts: Sequence[Script], judge: Judge) -> Floats:
    """For each script, the probability that it is the one that was said last."""
    scores = np.array(
        [
            np.log(
                [each.ruling.score + 1e-4 for each in find_sayings(attempt, script, judge).found[-1].sounds]
            ).sum()
            for script in scripts
        ]
    )
    odds = np.exp(scores - scores.max())
    return np.asarray(odds / odds.sum(), np.float32)


def aligned_to(heard: Hearing, script: Script, judge: Judge) -> Alignment:
    if script.symbols <= {SILENCE}:
        raise InputError(NO_SOUNDS)
    return align(heard.log_posteriors, script, judge.inventory, heard.inversion.frame_rate, judged=True)


def _is_far(sounds: Sequence[Said]) -> bool:
    """A child can get every consonant wrong and still mean the word, but then the vowels are there."""
    far = [each.ruling.score < _FAR_SCORE for each in sounds]
    far_vowels = [each.ruling.score < _FAR_SCORE for each in sounds if each.slot.symbol in VOWELS]
    return len(far) > 1 and sum(far) > _MOST * len(far) and 2 * sum(far_vowels) >= len(far_vowels) > 0
