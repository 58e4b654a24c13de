"""The verdict on a word, a trial or a whole attempt."""

from collections.abc import Sequence
from typing import Literal

from vocaltract.practice.judge import Verdict
from vocaltract.practice.results import SoundComparison

Outcome = Literal["right", "wrong", "unsure", "no_speech", "other_words"]


def verdict_of(sounds: Sequence[SoundComparison], *, extra: bool) -> Verdict:
    """The sounds in focus decide. A word that has none is right, if it was heard at all."""
    verdicts = {each.verdict for each in sounds if each.in_focus}
    if extra or "wrong" in verdicts:
        return "wrong"
    return "unsure" if "unsure" in verdicts or all(each.verdict == "unsure" for each in sounds) else "right"
