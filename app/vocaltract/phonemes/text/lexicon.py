"""English pronunciations from the CMU Pronouncing Dictionary."""

import gzip
from bisect import bisect_left
from functools import cache
from pathlib import Path

from vocaltract.phonemes.sounds import VOWELS
from vocaltract.phonemes.symbols import from_arpabet


def pronunciations(word: str) -> list[tuple[str, ...]]:
    """A word's pronunciations in IPA, the dictionary's first choice first; none if it is unknown."""
    text = _dictionary()
    key = word.lower().encode("utf-8", "replace")
    position = bisect_left(range(len(text)), key, key=lambda offset: _entry_at(text, offset)[0])
    found = []
    while position < len(text):
        headword, codes, position = _entry_at(text, position)
        if headword != key:
            break
        found.append(tuple(from_arpabet(code) for code in codes.decode().split()))
    # It has "las" for "last", as in running speech. In practice that is the very error.
    clipped = [way[:-1] for way in found[:1] if not VOWELS.intersection(way[-2:])]
    return [way for way in dict.fromkeys(found) if way not in clipped]


def headwords() -> list[str]:
    """Every word of the dictionary, once."""
    lines = _dictionary().decode().splitlines()
    return list(dict.fromkeys(line.partition(" ")[0].partition("(")[0] for line in lines))


def letter_names(letters: str) -> tuple[str, ...]:
    """The letters a to z, said one by one."""
    return tuple(symbol for letter in letters for symbol in _letter_name(letter))


@cache
def _letter_name(letter: str) -> tuple[str, ...]:
    return pronunciations(letter + ".")[0]


@cache
def _dictionary() -> bytes:
    """Lines sorted by headword. Searching them as they lie takes a tenth of the memory of a dict."""
    return gzip.decompress(Path(__file__).with_name("cmudict.txt.gz").read_bytes())


def _entry_at(text: bytes, offset: int) -> tuple[bytes, bytes, int]:
    """The headword and ARPAbet codes of the line around an offset, and the next line's offset."""
    start, end = text.rfind(b"\n", 0, offset) + 1, text.index(b"\n", offset)
    headword, _, codes = text[start:end].partition(b" ")
    return headword.partition(b"(")[0], codes, end + 1
