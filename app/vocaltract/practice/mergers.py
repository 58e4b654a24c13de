"""Sounds of English that are right for each other."""

from collections.abc import Sequence

from vocaltract.phonemes.sounds import RHOTICS, VOWELS
from vocaltract.phonemes.symbols import SILENCE

# Accents merge these.
_ENGLISH_MERGERS = ({"ə", "ʌ"}, RHOTICS, {"ɑ", "ɔ"})
_MERGED_WITHOUT_STRESS = ({"ə", "ɪ"},)
# And those that English does not tell apart before a certain sound, as in "beard" and "sing".
_MERGED_BEFORE = {
    "ɹ": ({"ɪ", "i"}, {"ɛ", "eɪ", "æ"}, {"ʊ", "u"}, {"ɔ", "oʊ"}),
    "ŋ": ({"ɪ", "i"}, {"æ", "eɪ"}),
}


def merged_with(symbol: str, after: str = SILENCE, *, stressed: bool = False) -> set[str]:
    """The symbol itself among them."""
    groups = (
        *_ENGLISH_MERGERS,
        *(() if stressed else _MERGED_WITHOUT_STRESS),
        *_MERGED_BEFORE.get(after, ()),
    )
    return {symbol}.union(*(group for group in groups if symbol in group))


def may_go(word: Sequence[str], at: int) -> bool:
    """Whether it is the ə of "temple" or "button", whose l or n may be the syllable by itself."""
    after, beyond = (*word[at + 1 : at + 3], SILENCE, SILENCE)[:2]
    return at > 0 and word[at] == "ə" and after in ("l", "n", "m") and beyond not in VOWELS
