"""The 51 VCV labels, and the sounds that they are made of."""

from vocaltract.phonemes import sounds

VOWELS = ("a", "i", "u")
CONSONANTS = ("p", "t", "k", "b", "d", "g", "th", "s", "sh", "m", "n", "l", "f", "r", "h", "w", "j")
LABELS = tuple(vowel + consonant + vowel for consonant in CONSONANTS for vowel in VOWELS)
_SPELLED_APART = {"g": "ɡ", "th": "θ", "sh": "ʃ", "r": "ɹ"}
PHONEMES = {consonant: _SPELLED_APART.get(consonant, consonant) for consonant in CONSONANTS}
VOICED_TWIN = {
    voiceless: voiced
    for voiceless in CONSONANTS
    for voiced in CONSONANTS
    if sounds.VOICED_TWIN.get(PHONEMES[voiceless]) == PHONEMES[voiced]
}


def vowel_of(label: str) -> str | None:
    """A label's vowel. A model of the consonant task has labels without one."""
    return label[0] if label[0] in VOWELS else None


def consonant_of(label: str) -> str | None:
    """A label's consonant. A model of the vowel task has labels without one."""
    return label.strip("".join(VOWELS)) or None


def place_of(label: str) -> str | None:
    """The place of articulation of a label's consonant."""
    phoneme = PHONEMES.get(consonant_of(label) or "")
    return sounds.CONSONANTS[phoneme].place if phoneme else None
