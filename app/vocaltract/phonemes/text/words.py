"""The pronunciations of one written word."""

import unicodedata

from vocaltract.phonemes.sounds import SIBILANTS, VOICELESS
from vocaltract.phonemes.text.guessing import drill, guess
from vocaltract.phonemes.text.letter_to_sound import LETTERS
from vocaltract.phonemes.text.lexicon import letter_names, pronunciations
from vocaltract.phonemes.transcript import Pronunciation

_LONGEST_GUESS = 60
_PLAIN_LETTERS = str.maketrans(
    {"ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "þ": "th", "ı": "i", "’": "'"}
)


def plain_spelling(written: str) -> str:
    """In small letters, without accents."""
    letters = unicodedata.normalize("NFKD", written).lower().translate(_PLAIN_LETTERS)
    return "".join(each for each in letters if unicodedata.category(each) not in ("Mn", "Cf"))


def ways_to_say(written: str, among_capitals: bool) -> tuple[list[Pronunciation], bool]:
    """A word's pronunciations, the usual one first, and whether they are guessed. None for other scripts."""
    word = plain_spelling(written)
    bare, listed = word.strip("'"), look_up(word)
    if len(bare) > _LONGEST_GUESS or not set(bare).issubset(LETTERS):
        return [], False
    capitals = not written[1:].islower() and len(bare) > 1 and not among_capitals
    if capitals and "'" not in bare and (spelled := letter_names(bare)) in listed:
        return [spelled, *listed], False
    if said := drill(bare, listed, is_name=written.istitle()):
        return [said], said not in listed
    return (listed, False) if listed else ([guess(bare, capitals)], True)


def said_together(words: str) -> Pronunciation:
    """The usual sounds of words that the dictionary has, or that are made from one that it has."""
    ways = (look_up(word) or [guess(word, False)] for word in words.split())
    return tuple(symbol for each in ways for symbol in each[0])


def look_up(word: str) -> list[Pronunciation]:
    bare = word.strip("'")
    # An apostrophe at one end may belong to the word, as in 'em; at both ends they are quotation marks.
    if found := (len(word) == len(bare) + 1 and pronunciations(word)) or pronunciations(bare):
        return found
    # The dictionary lacks many regular plurals and possessives.
    for ending in () if bare.endswith("ss") else ("'s", "s", "es"):
        stems = pronunciations(bare.removesuffix(ending))
        if fitting := [stem for stem in stems if ending != "es" or stem[-1] in SIBILANTS]:
            return [with_s_ending(stem) for stem in fitting]
    return []


def with_s_ending(stem: Pronunciation) -> Pronunciation:
    return stem + (("ɪ", "z") if stem[-1] in SIBILANTS else ("s",) if stem[-1] in VOICELESS else ("z",))
