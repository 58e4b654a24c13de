"""The one table of sounds and their features. Every class of sounds is drawn from it."""

from collections.abc import Collection
from typing import Literal, NamedTuple

Place = Literal[
    "bilabial",
    "labiodental",
    "dental",
    "alveolar",
    "postalveolar",
    "palatal",
    "velar",
    "labiovelar",
    "uvular",
    "glottal",
]
Manner = Literal["stop", "affricate", "fricative", "nasal", "tap", "approximant"]


class Consonant(NamedTuple):
    place: Place
    manner: Manner
    voiced: bool
    rhotic: bool = False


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
    **_pair("p", "b", "bilabial", "stop"),
    **_pair("t", "d", "alveolar", "stop"),
    **_pair("k", "ɡ", "velar", "stop"),
    **_pair("tʃ", "dʒ", "postalveolar", "affricate"),
    **_pair("f", "v", "labiodental", "fricative"),
    **_pair("θ", "ð", "dental", "fricative"),
    **_pair("s", "z", "alveolar", "fricative"),
    **_pair("ʃ", "ʒ", "postalveolar", "fricative"),
    "h": Consonant("glottal", "fricative", False),
    "m": Consonant("bilabial", "nasal", True),
    "n": Consonant("alveolar", "nasal", True),
    "ŋ": Consonant("velar", "nasal", True),
    "l": Consonant("alveolar", "approximant", True),
    "ɹ": Consonant("postalveolar", "approximant", True, rhotic=True),
    "j": Consonant("palatal", "approximant", True),
    "w": Consonant("labiovelar", "approximant", True),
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
    "ʌ": Vowel(0.25, 0.65, 0),
    "ə": Vowel(0.5, 0.5, 0),
    "ɝ": Vowel(0.55, 0.55, 0.3, rhotic=True),
    "ɚ": Vowel(0.55, 0.55, 0.3, rhotic=True),
    "aɪ": Vowel(0.05, 0.6, 0, "front"),
    "aʊ": Vowel(0.05, 0.5, 0, "back"),
    "ɔɪ": Vowel(0.4, 1.0, 0.6, "front"),
    # Beyond the English inventory: what other corpora have, and ɡ as a keyboard types it.
    **_pair("c", "ɟ", "palatal", "stop"),
    "g": Consonant("velar", "stop", True),
    "ç": Consonant("palatal", "fricative", False),
    "x": Consonant("velar", "fricative", False),
    "χ": Consonant("uvular", "fricative", False),
    "ɲ": Consonant("palatal", "nasal", True),
    "ɾ": Consonant("alveolar", "tap", True),
}
CONSONANTS = {symbol: sound for symbol, sound in SOUNDS.items() if isinstance(sound, Consonant)}


def consonants(
    place: Place | Collection[Place] = (),
    manner: Manner | Collection[Manner] = (),
    voiced: bool | None = None,
) -> frozenset[str]:
    """The consonants that have one of these places, one of these manners and this voicing, where given."""
    places, manners = ([each] if isinstance(each, str) else each for each in (place, manner))
    return frozenset(
        symbol
        for symbol, sound in CONSONANTS.items()
        if (not places or sound.place in places)
        and (not manners or sound.manner in manners)
        and voiced in (None, sound.voiced)
    )


VOWELS = frozenset(SOUNDS.keys() - CONSONANTS.keys())
DIPHTHONGS = frozenset(symbol for symbol, sound in SOUNDS.items() if isinstance(sound, Vowel) and sound.glide)
RHOTICS = frozenset(symbol for symbol, sound in SOUNDS.items() if sound.rhotic)
STOPS = consonants(manner="stop")
AFFRICATES = consonants(manner="affricate")
FRICATIVES = consonants(manner="fricative")  # with h
NASALS = consonants(manner="nasal")
VOICELESS = consonants(voiced=False)
SIBILANTS = consonants(("alveolar", "postalveolar"), ("fricative", "affricate"))
VOICED_TWIN = {
    symbol: twin
    for symbol, sound in CONSONANTS.items()
    for twin, other in CONSONANTS.items()
    if not sound.voiced and other == sound._replace(voiced=True) and twin != "g"
}
