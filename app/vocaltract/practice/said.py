"""What became of each sound in one saying of a target."""

from typing import NamedTuple

from vocaltract.phonemes.symbols import Phone
from vocaltract.practice.judge import Ruling

NOT_FOUND = Ruling(None, "unsure", 0, "cannot tell: this word was not found in the recording")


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
