"""VCV labels: the sounds that one is made of, and the 51 of the paper and the shipped model."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from vocaltract.phonemes import sounds

VOWELS = ("a", "i", "u")
CONSONANTS = ("p", "t", "k", "b", "d", "g", "th", "s", "sh", "m", "n", "l", "f", "r", "h", "w", "j")
LABELS = tuple(vowel + consonant + vowel for consonant in CONSONANTS for vowel in VOWELS)
_SPELLED_APART = {"g": "ɡ", "th": "θ", "sh": "ʃ", "r": "ɹ", "dh": "ð", "zh": "ʒ", "ng": "ŋ", "y": "j"}

# y is a vowel in IPA and a consonant in English spelling, so its place in a label decides.
_VOWEL_LETTERS = "aeiouæøœɐɑɒɔɘəɚɛɜɝɞɤɨɪɯɵɶʉʊʌʏ"
_MARKS = "[:ːˑ˞\u0300-\u036f]*"
_VOWEL = f"(?:[{_VOWEL_LETTERS}y]{_MARKS})+"
_CONSONANT = rf"(?:[^\W\d_{_VOWEL_LETTERS}ːˑ]{_MARKS})+"
_TOKEN, _LONE_VOWEL = re.compile(f"({_VOWEL})({_CONSONANT})({_VOWEL})"), re.compile(_VOWEL)


@lru_cache(4096)
def parts_of(label: str) -> tuple[str, ...]:
    """A token's first vowel, consonant and second vowel. Empty if the label is not of that form."""
    match = _TOKEN.fullmatch(unicodedata.normalize("NFD", label))
    return tuple(unicodedata.normalize("NFC", part) for part in match.groups()) if match else ()


def vowel_of(label: str) -> str | None:
    """A label's vowel, or both, as in `a_i`. A model of the consonant task has labels without one."""
    if parts := parts_of(label):
        return "_".join(dict.fromkeys(parts[::2]))
    return label if _LONE_VOWEL.fullmatch(label) else None


def consonant_of(label: str) -> str | None:
    """A label's consonant. A model of the vowel task has labels without one."""
    if parts := parts_of(label):
        return parts[1]
    return None if vowel_of(label) else label


def phoneme_of(consonant: str) -> str:
    return _SPELLED_APART.get(consonant, consonant)


def place_of(label: str) -> str | None:
    """The place of articulation of a label's consonant, if the table of sounds has it."""
    sound = sounds.CONSONANTS.get(phoneme_of(consonant_of(label) or ""))
    return sound.place if sound else None


def voiced_twin(label: str, labels: Iterable[str]) -> str | None:
    """The label that differs from a voiceless stop's only in voicing, as aba does from apa."""
    phoneme = phoneme_of(consonant_of(label) or "")
    if phoneme not in sounds.STOPS or phoneme not in sounds.VOICED_TWIN:
        return None
    wanted = vowel_of(label), sounds.VOICED_TWIN[phoneme]
    return next(
        (each for each in labels if (vowel_of(each), phoneme_of(consonant_of(each) or "")) == wanted), None
    )
