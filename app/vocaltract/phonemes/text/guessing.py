"""Pronunciations that the dictionary lacks: drills of syllables, held sounds, initials and names."""

import re
from itertools import groupby, product

from vocaltract.phonemes.sounds import VOWELS
from vocaltract.phonemes.text.letter_to_sound import sounds_of
from vocaltract.phonemes.text.lexicon import letter_names, pronunciations
from vocaltract.phonemes.transcript import Pronunciation

# fmt: off
_CONSONANTS = {
    **{letter: letter for letter in "bdfhklmnpstvwz"},
    "ch": "tʃ", "sh": "ʃ", "th": "θ", "zh": "ʒ", "ng": "ŋ", "ph": "f", "wh": "w", "ck": "k",
    "c": "k", "g": "ɡ", "j": "dʒ", "r": "ɹ", "y": "j",
}
_VOWELS = {"a": "ɑ", "aa": "ɑ", "ah": "ɑ", "uh": "ʌ", "i": "i", "ee": "i", "u": "u", "oo": "u"}
# fmt: on
_CONSONANT = re.compile("|".join(sorted(_CONSONANTS, key=len, reverse=True)))
_ONSET = rf"(?:s[ptkc][lrw]?|s[mnlw]|[pbkcgf][lr]|[td][rw]|[st]hr|(?!c[ie])(?:{_CONSONANT.pattern}))"
_VOWEL = "|".join(sorted(_VOWELS, key=len, reverse=True))
# One vowel throughout: "ba", "apa", "puhtuhkuh".
_DRILL = re.compile(rf"{_ONSET}?(?P<vowel>{_VOWEL})(?:{_ONSET}(?P=vowel))*")
_SOUND_ALONE = re.compile(rf"{_ONSET}|pst|[td][sz]")
_HELD = re.compile(r"([a-z])\1{2,}")
_MOST_HELD_LETTERS = 3
# Drawn out, these keep their vowel, where "mooo" and "booo" have that of "too".
_WITH_ONE_O = frozenset({"no", "so", "go"})


def drill(word: str, listed: list[Pronunciation], *, is_name: bool = False) -> Pronunciation | None:
    """A therapy syllable or sound, unless the dictionary has a real word of that spelling."""
    if len(word) > 1 and (alone := spelled_consonants(word)):
        return alone
    once = _each_once(word)
    if len(word) > 2 and once in ("a", "e", "i"):
        return ("ɑ",) if once == "a" else ("i",)
    match = _DRILL.fullmatch(word)
    if match is None or len(word) == 1:
        return None
    vowel = match["vowel"]
    onsets = re.findall(rf"({_ONSET}?){vowel}", word)
    said = tuple(symbol for onset in onsets for symbol in (*_consonants(onset), _VOWELS[vowel]))
    words = [way for way in listed if sum(each in VOWELS for each in way) == len(onsets)]
    is_vcv = len(onsets) == 2 and not (onsets[0] or is_name or word == "aha")
    is_open_syllable = len(onsets) == 1 and vowel in ("a", "ah", "uh")
    return said if is_vcv or is_open_syllable or not words else None


def guess(word: str, capitals: bool) -> Pronunciation:
    """For small letters from a to z. `capitals` says that it stood in them, unlike the rest."""
    if len(parts := _HELD.split(word)) > 1:
        return _held(parts)
    letters = word.replace("'", "")
    if not re.search("[aeiouy]", word) or (capitals and len(letters) <= 3):
        return letter_names(letters)
    return sounds_of(word) or letter_names(letters)


def spelled_consonants(word: str) -> Pronunciation:
    """A consonant or a cluster by itself, such as "sh", "sss" or "thr". Empty for anything else."""
    return _consonants(once) if _SOUND_ALONE.fullmatch(once := _each_once(word)) else ()


def _each_once(word: str) -> str:
    return "".join(letter for letter, _ in groupby(word))


def _consonants(letters: str) -> Pronunciation:
    return tuple(_CONSONANTS[each] for each in _CONSONANT.findall(letters))


def _held(parts: list[str]) -> Pronunciation:
    """For "sssnake" and "mooooo". Every second part is a letter that was held."""
    choices = [
        (part,) if index % 2 == 0 else (part * 2, part) if index < 2 * _MOST_HELD_LETTERS else (part,)
        for index, part in enumerate(parts)
    ]
    spellings = ["".join(each) for each in product(*choices)]
    if spellings[-1] in _WITH_ONE_O:
        spellings.reverse()
    for spelling in spellings:
        listed = pronunciations(spelling) if len(spelling) > 1 else []
        if found := drill(spelling, listed) or next(iter(listed), None):
            return found
    return sounds_of(spellings[0]) or letter_names(spellings[-1].replace("'", ""))
