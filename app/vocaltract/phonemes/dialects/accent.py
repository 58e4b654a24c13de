"""What a dialect's table holds."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from vocaltract.phonemes.sounds import VOWELS

# For `Change.before`, which sees each following sound with a space after it.
VOWEL_NEXT = f"(?:{'|'.join(sorted(VOWELS))}) "
NO_VOWEL_NEXT = f"(?!{VOWEL_NEXT})"


class Change(NamedTuple):
    """Sounds of the American dictionary that a dialect says otherwise. The conditions are patterns."""

    sounds: str  # with spaces between; any of several, with | between
    becomes: str  # the same, the usual one first
    before: str = ""  # the start of the sounds that follow
    after: str = ""  # the whole of the sound before
    letters: str = ""  # the whole of the first sound's letters
    words: str = ""  # anywhere in the word's spelling


class Accent(NamedTuple):
    """A dialect, by how it differs from the dictionary, whose own pronunciations stay right."""

    changes: Sequence[Change] = ()  # at each sound, the first that fits
    words: Mapping[str, str] = {}  # whole pronunciations, as in `Change.becomes`
    plain_vowels: Mapping[str, str] = {}  # what its dictionaries mean by `e` and `a`
    labels: Sequence[tuple[str, str]] = ()  # rewritings of timed IPA, which has no alternatives
