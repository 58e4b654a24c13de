"""Real words that differ in one sound, so that a recording of one is a real error for the other."""

from collections.abc import Iterator, Sequence

from vocaltract.phonemes.sounds import VOWELS
from vocaltract.phonemes.symbols import ENGLISH, SILENCE
from vocaltract.practice.evidence import Place, accepted
from vocaltract_training.listening.pieces import script_of
from vocaltract_training.public_data.practice_speech import Attempt

Symbols = tuple[str, ...]


def symbols_of(attempt: Attempt) -> Symbols:
    return tuple(symbol for word in script_of(attempt.target).transcript for symbol in word[0])


def minimal_pairs(said: Symbols, vocabulary: Sequence[Symbols]) -> Iterator[tuple[Symbols, int]]:
    for word in (each for each in vocabulary if len(each) == len(said)):
        differing = [at for at, pair in enumerate(zip(said, word, strict=True)) if pair[0] != pair[1]]
        if len(differing) == 1:
            at = differing[0]
            place = Place.untimed(word[at], (*word, SILENCE)[at + 1])
            same_kind = (said[at] in VOWELS) == (word[at] in VOWELS)
            if same_kind and not accepted(place, ENGLISH, "en")[ENGLISH.index(said[at])]:
                yield word, at


def added_at(short: Symbols, long: Symbols) -> int | None:
    """The position of the one sound that the longer word has besides, if that is all the difference."""
    if len(long) != len(short) + 1:
        return None
    return next((at for at in range(len(long)) if long[:at] + long[at + 1 :] == short), None)
