"""The verdict on a whole attempt."""

from collections.abc import Sequence
from typing import Literal

from vocaltract.phonemes.sounds import VOWELS
from vocaltract.practice.judge import Ruling

Outcome = Literal["right", "wrong", "unsure", "no_speech", "other_words"]

NOT_JUDGED: dict[Outcome, str] = {
    "no_speech": "cannot tell: no speech was heard",
    "other_words": "cannot tell: this sounds like other words",
}

# On the validation speakers, these tell nine in ten unrelated words, and few that are only full of errors.
_FAR_SCORE, _MOST = 0.4, 0.6


def outcome_of(symbols: Sequence[str], rulings: Sequence[Ruling]) -> Outcome:
    """A child can get every consonant wrong and still mean the word, but then the vowels are there."""
    far = [ruling.score < _FAR_SCORE for ruling in rulings]
    far_vowels = [each for symbol, each in zip(symbols, far, strict=True) if symbol in VOWELS]
    if len(far) > 1 and sum(far) > _MOST * len(far) and 2 * sum(far_vowels) >= len(far_vowels) > 0:
        return "other_words"
    verdicts = {ruling.verdict for ruling in rulings}
    return "wrong" if "wrong" in verdicts else "unsure" if "unsure" in verdicts else "right"
