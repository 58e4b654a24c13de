"""The names that therapists give to errors, and to a sound's place in its word."""

from collections.abc import Sequence
from typing import Literal

from vocaltract.phonemes.sounds import CONSONANTS, SOUNDS, VOWELS, Consonant, Vowel

Position = Literal["initial", "medial", "final"]
Process = Literal[
    "fronting", "backing", "stopping", "gliding", "vowelisation", "voicing", "devoicing", "affrication",
    "deaffrication", "palatalisation", "depalatalisation", "nasalisation", "denasalisation", "labialisation",
    "alveolarisation", "frication", "glottal replacement", "th-fronting", "lisp", "assimilation",
    "cluster reduction", "initial consonant deletion", "medial consonant deletion",
    "final consonant deletion", "weak syllable deletion", "epenthesis",
]  # fmt: skip

_DELETIONS: dict[Position, Process] = {
    "initial": "initial consonant deletion",
    "medial": "medial consonant deletion",
    "final": "final consonant deletion",
}
_LIQUIDS, _GLIDES = ("l", "ɹ"), ("w", "j")
# The vowels of unstressed syllables. Symbols carry no stress.
_WEAK, _WEAK_AT_THE_END = ("ə", "ɚ", "ɪ"), ("i", "oʊ")
_ORGANS = {
    **dict.fromkeys(("bilabial", "labiodental"), "lips"),
    **dict.fromkeys(("dental", "alveolar", "postalveolar"), "tip"),
    **dict.fromkeys(("velar", "uvular"), "back"),
}


def positions(symbols: Sequence[str]) -> list[Position]:
    """Every consonant before the first vowel is initial, and every one after the last is final."""
    vowels = [at for at, symbol in enumerate(symbols) if _is_vowel(symbol)] or [len(symbols)]
    return [
        "initial"
        if at < max(vowels[0], 1)
        else "final"
        if at > min(vowels[-1], len(symbols) - 2)
        else "medial"
        for at in range(len(symbols))
    ]


def is_consonant(symbol: str) -> bool:
    return not _is_vowel(symbol)


def _is_vowel(symbol: str) -> bool:
    """Also for symbols beyond the table of sounds, in IPA or SAMPA."""
    return symbol in VOWELS or (symbol not in SOUNDS and symbol[0] in "aeiouyæɑɒɐɔɛɜəɪʊʌøœɨʉɯɤAEIOUY@29&")


def processes(meant: Sequence[str], said: Sequence[str | None]) -> list[Process | None]:
    """For each sound of a word. `said` has the same symbol where it was not wrong, and None for none."""
    places, lost = positions(meant), _lost_syllables(meant, said)
    return [
        None
        if heard == meant[at]
        else "weak syllable deletion"
        if at in lost
        else _omission(meant, said, at, places[at])
        if heard is None
        else _substitution(meant, said, at, heard)
        for at, heard in enumerate(said)
    ]


def process_of_extra(heard: str, before: str | None, after: str | None) -> Process | None:
    """Any sound that breaks up a cluster, or a vowel that is added to a consonant at a word's edge."""
    beside = [each in CONSONANTS for each in (before, after) if each]
    return "epenthesis" if all(beside) and len(beside) >= (1 if heard in VOWELS else 2) else None


def _lost_syllables(meant: Sequence[str], said: Sequence[str | None]) -> set[int]:
    """Each weak vowel that is missing from a longer word, with the missing consonants beside it."""
    lost: set[int] = set()
    if not any(symbol in VOWELS and heard for symbol, heard in zip(meant, said, strict=True)):
        return lost
    for at, symbol in enumerate(meant):
        if said[at] is None and (symbol in _WEAK or (symbol in _WEAK_AT_THE_END and at == len(meant) - 1)):
            lost.add(at)
            for step in (-1, 1):
                beside = at + step
                while 0 <= beside < len(meant) and said[beside] is None and meant[beside] in CONSONANTS:
                    lost.add(beside)
                    beside += step
    return lost


def _omission(meant: Sequence[str], said: Sequence[str | None], at: int, place: Position) -> Process | None:
    if meant[at] not in CONSONANTS:
        return None
    start, end = at, at + 1
    while start > 0 and meant[start - 1] in CONSONANTS:
        start -= 1
    while end < len(meant) and meant[end] in CONSONANTS:
        end += 1
    return "cluster reduction" if any(said[start:end]) else _DELETIONS[place]


def _substitution(meant: Sequence[str], said: Sequence[str | None], at: int, heard: str) -> Process | None:
    symbol, before_vowel = meant[at], at + 1 < len(meant) and meant[at + 1] in VOWELS
    after_vowel = any(each in VOWELS for each in meant[:at])
    match SOUNDS.get(symbol), SOUNDS.get(heard):
        case Vowel(rhotic=True), other if heard == "w" or (isinstance(other, Vowel) and not other.rhotic):
            return "vowelisation"
        case Consonant(), other if symbol in _LIQUIDS and (heard in _GLIDES or isinstance(other, Vowel)):
            if after_vowel and not before_vowel:
                return "vowelisation"
            # Before a vowel, a high vowel is a glide.
            return "gliding" if heard in (*_GLIDES, "u", "ʊ", "i") else "vowelisation"
        case Consonant() as target, Consonant() as actual:
            others = [
                CONSONANTS[each] for each, own in zip(said, meant, strict=True) if each == own in CONSONANTS
            ]
            return "assimilation" if _copies(target, actual, others) else _change(target, actual)
    return None


def _copies(target: Consonant, actual: Consonant, others: list[Consonant]) -> bool:
    """Whether it took on what another consonant of the word has. Fronting needs no such cause."""
    if actual.manner == "nasal" != target.manner:
        return any(other.manner == "nasal" for other in others)
    organ = _ORGANS.get(actual.place)
    if organ in ("lips", "back") and organ != _ORGANS.get(target.place) and target.place != "dental":
        return any(_ORGANS.get(other.place) == organ for other in others)
    return actual == CONSONANTS["l"] and target.manner == "approximant" and actual in others


def _change(target: Consonant, actual: Consonant) -> Process | None:
    """One name for each pair: that of the change in manner, else in place, else in voice."""
    if actual.place == "glottal":
        return "glottal replacement"
    if target.place == "glottal":
        return None
    match target.manner, actual.manner:
        case (("fricative" | "affricate" | "approximant"), "stop"):
            return "stopping"
        case "fricative", "approximant":
            return "gliding" if actual.place in ("labiovelar", "palatal") else None
        case "affricate", "fricative":
            return "deaffrication"
        case (("fricative" | "stop"), "affricate") if _ORGANS.get(target.place) != "back":
            return "affrication"
        case "stop", "affricate":
            return "fronting"
        case "nasal", "stop":
            return "denasalisation"
        case "stop", "fricative":
            return "frication"
        case other, "nasal" if other != "nasal":
            return "nasalisation"
        case one, other if one != other or one == "approximant":
            return None
    if target.place == actual.place:
        return "voicing" if actual.voiced else "devoicing"
    return _change_of_place(target, actual)


def _change_of_place(target: Consonant, actual: Consonant) -> Process | None:
    match target.place, actual.place:
        case "dental", "labiodental":
            return "th-fronting"
        case "alveolar", "dental":
            return "lisp"
        case "postalveolar", "alveolar":
            return "depalatalisation"
        case (("alveolar" | "dental"), "postalveolar"):
            return "palatalisation"
        case (("velar" | "postalveolar"), ("alveolar" | "dental")):
            return "fronting"
        case _, "velar":
            return "backing"
        case _, "alveolar":
            return "alveolarisation"
        case _, ("bilabial" | "labiodental"):
            return "labialisation"
    return None
