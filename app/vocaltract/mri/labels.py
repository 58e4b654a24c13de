"""The 51 VCV labels, and the sounds that they are made of."""

VOWELS = ("a", "i", "u")
PLACES = {
    "p": "bilabial",
    "t": "alveolar",
    "k": "velar",
    "b": "bilabial",
    "d": "alveolar",
    "g": "velar",
    "th": "dental",
    "s": "alveolar",
    "sh": "postalveolar",
    "m": "bilabial",
    "n": "alveolar",
    "l": "alveolar",
    "f": "labiodental",
    "r": "postalveolar",
    "h": "glottal",
    "w": "labiovelar",
    "j": "palatal",
}
CONSONANTS = tuple(PLACES)
LABELS = tuple(vowel + consonant + vowel for consonant in CONSONANTS for vowel in VOWELS)
VOICED_TWIN = {"p": "b", "t": "d", "k": "g"}


def vowel_of(label: str) -> str | None:
    """A label's vowel. A model of the consonant task has labels without one."""
    return label[0] if label[0] in VOWELS else None


def consonant_of(label: str) -> str | None:
    """A label's consonant. A model of the vowel task has labels without one."""
    return label.strip("".join(VOWELS)) or None


def place_of(label: str) -> str | None:
    """The place of articulation of a label's consonant."""
    return PLACES.get(consonant_of(label) or "")
