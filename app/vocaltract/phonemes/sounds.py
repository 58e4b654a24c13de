"""How the sounds of English are made, and which are said for which."""

from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np

from vocaltract.phonemes.symbols import SILENCE
from vocaltract.units import Floats

Place = Literal[
    "lips", "lip and teeth", "teeth", "ridge", "behind ridge", "palate", "velum", "glottis", "w", "r"
]
Manner = Literal["stop", "affricate", "fricative", "nasal", "approximant"]


class Consonant(NamedTuple):
    place: Place
    manner: Manner
    voiced: bool


class Vowel(NamedTuple):
    """From 0 to 1. A diphthong is given by its start, and by where it glides."""

    height: float
    backness: float
    rounding: float
    glide: Literal["front", "back"] | None = None
    rhotic: bool = False


def _pair(voiceless: str, voiced: str, place: Place, manner: Manner) -> dict[str, Consonant]:
    return {voiceless: Consonant(place, manner, False), voiced: Consonant(place, manner, True)}


SOUNDS: dict[str, Consonant | Vowel] = {
    **_pair("p", "b", "lips", "stop"),
    **_pair("t", "d", "ridge", "stop"),
    **_pair("k", "ɡ", "velum", "stop"),
    **_pair("tʃ", "dʒ", "behind ridge", "affricate"),
    **_pair("f", "v", "lip and teeth", "fricative"),
    **_pair("θ", "ð", "teeth", "fricative"),
    **_pair("s", "z", "ridge", "fricative"),
    **_pair("ʃ", "ʒ", "behind ridge", "fricative"),
    "h": Consonant("glottis", "fricative", False),
    "m": Consonant("lips", "nasal", True),
    "n": Consonant("ridge", "nasal", True),
    "ŋ": Consonant("velum", "nasal", True),
    "l": Consonant("ridge", "approximant", True),
    "ɹ": Consonant("r", "approximant", True),
    "j": Consonant("palate", "approximant", True),
    "w": Consonant("w", "approximant", True),
    "i": Vowel(1.0, 0.0, 0),
    "ɪ": Vowel(0.75, 0.2, 0),
    "eɪ": Vowel(0.65, 0.05, 0, "front"),
    "ɛ": Vowel(0.4, 0.2, 0),
    "æ": Vowel(0.1, 0.2, 0),
    "ɑ": Vowel(0.0, 0.85, 0),
    "ɔ": Vowel(0.2, 1.0, 0.5),
    "oʊ": Vowel(0.55, 0.9, 0.8, "back"),
    "ʊ": Vowel(0.7, 0.7, 0.5),
    "u": Vowel(1.0, 0.75, 1),
    "ʌ": Vowel(0.35, 0.65, 0),
    "ə": Vowel(0.5, 0.5, 0),
    "ɝ": Vowel(0.55, 0.55, 0.3, rhotic=True),
    "ɚ": Vowel(0.55, 0.55, 0.3, rhotic=True),
    "aɪ": Vowel(0.05, 0.6, 0, "front"),
    "aʊ": Vowel(0.05, 0.5, 0, "back"),
    "ɔɪ": Vowel(0.4, 1.0, 0.6, "front"),
}


@lru_cache(maxsize=16)
def substitution_odds(inventory: tuple[str, ...]) -> Floats:
    """[said, meant]: how usual it is to say one sound for another, from 0 to 1 for the most usual errors."""
    return np.array([[_odds(said, meant) for meant in inventory] for said in inventory], np.float32)


def _odds(said: str, meant: str) -> float:
    """Most errors change one thing: a consonant's place or its manner, or a vowel's quality."""
    if said == meant:
        return 1
    if SILENCE in (said, meant):
        return 0.01
    match SOUNDS.get(said), SOUNDS.get(meant):
        case Vowel(), Vowel():
            return 1
        case Consonant() as one, Consonant() as other:
            odds = 1 if one.place == other.place or one.manner == other.manner else 0.2
            return odds if one.voiced == other.voiced else odds * 0.3
        case (Vowel(), Consonant()) | (Consonant(), Vowel()):
            return 0.05
    return 0.3
