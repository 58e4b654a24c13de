"""Each time that an attempt says its target, with a ruling on every sound."""

from dataclasses import dataclass
from typing import Literal

from vocaltract.errors import InputError
from vocaltract.phonemes.alignment.aligner import Alignment, align
from vocaltract.phonemes.remarks import Mismatch
from vocaltract.phonemes.symbols import SILENCE, Phone
from vocaltract.phonemes.transcript import Script
from vocaltract.practice.hearing import Hearing
from vocaltract.practice.judge import Judge, Ruling, Standard
from vocaltract.practice.rounds import rule_round
from vocaltract.practice.said import Saying
from vocaltract.practice.search.takes import find_takes
from vocaltract.practice.timeline import heard_phones, meant_phones, mismatches_of
from vocaltract.practice.turns import trials_among

Unjudged = Literal["no_speech", "other_words"]

NO_SOUNDS = "The target is all silence or unknown speech. Send a target with sounds in it."

_WHY_NOT: dict[Unjudged, str] = {
    "no_speech": "cannot tell: no speech was heard",
    "other_words": "cannot tell: this sounds like other words",
}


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
    _check_sounds(script)
    found = find_takes(attempt, script.transcript, judge.inventory)
    rounds = [rule_round(each, found.graph, attempt, judge, standards or {}) for each in found.rounds()]
    trials = trials_among(rounds, attempt) if attempt.has_speech else []
    unjudged: Unjudged | None = None if trials else "other_words" if attempt.has_speech else "no_speech"
    shown = trials or [max(rounds, key=lambda each: each.nearness)]
    sayings = [each.saying for each in shown]
    meant = meant_phones(shown, attempt)
    if unjudged:
        why = _WHY_NOT[unjudged]
        sounds = [
            each._replace(ruling=Ruling(None, "unsure", each.ruling.score, why)) for each in sayings[0].sounds
        ]
        sayings = [Saying(sounds, [])]
    mismatches = mismatches_of(trials, found, script, attempt)
    return Sayings(sayings, unjudged, mismatches, meant, heard_phones(trials, attempt, judge.inventory))


def aligned_to(heard: Hearing, script: Script, judge: Judge) -> Alignment:
    """For a model recording, which is taken to say its script."""
    _check_sounds(script)
    return align(heard.log_posteriors, script, judge.inventory, heard.inversion.frame_rate, judged=True)


def _check_sounds(script: Script) -> None:
    if script.symbols <= {SILENCE}:
        raise InputError(NO_SOUNDS)
