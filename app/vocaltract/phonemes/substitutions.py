"""Which sounds are said for which."""

from functools import lru_cache

import numpy as np

from vocaltract.phonemes.sounds import SOUNDS, Consonant, Vowel
from vocaltract.phonemes.symbols import SILENCE
from vocaltract.units import Floats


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
            same_place = (one.place, one.rhotic) == (other.place, other.rhotic)
            odds = 1 if same_place or one.manner == other.manner else 0.2
            return odds if one.voiced == other.voiced else odds * 0.3
        case (Vowel(), Consonant()) | (Consonant(), Vowel()):
            return 0.05
    return 0.3
