"""The verdict on a whole attempt."""

from collections.abc import Sequence
from typing import Literal

from vocaltract.practice.judge import Ruling, Verdict

Outcome = Literal["right", "wrong", "unsure", "no_speech", "other_words"]


def outcome_of(rulings: Sequence[Ruling]) -> Verdict:
    verdicts = {ruling.verdict for ruling in rulings}
    return "wrong" if "wrong" in verdicts else "unsure" if "unsure" in verdicts else "right"
