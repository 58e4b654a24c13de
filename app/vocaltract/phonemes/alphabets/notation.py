"""The symbols of one model, and the spellings that mean the same."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Literal

from vocaltract.errors import InputError
from vocaltract.phonemes.alphabets.arpabet import broad_ipa_of_code
from vocaltract.phonemes.alphabets.sampa import FRENCH_SAMPA
from vocaltract.phonemes.symbols import CLOSURE, SILENCE

Alphabet = Literal["ipa", "arpabet", "sampa"]
Dialect = Literal["en-US", "en-GB"]

# Spellings of one symbol: ASCII stand-ins, ligatures, and tie bars and invisible characters, which go.
_FOLDS = str.maketrans(
    {"g": "ɡ", ":": "ː", "ʧ": "tʃ", "ʤ": "dʒ", "ʦ": "ts", "ʣ": "dz", "ε": "ɛ", "ǝ": "ə", "ә": "ə"}
    | dict.fromkeys("\u0361\u035c\u200b\u200c\u200d\u2060\ufeff", "")
)
# Marks that leave the shape as it is: stress, length, breaks, aspiration, release and syllabicity.
_MARKS = "ˈˌ'’`ːˑ.,;-‿|‖/[]()⟨⟩{}\"“”ʰ\u0300\u0301\u0306\u031a\u0329\u030d\u032f\u0311"

# fmt: off
# Other usual ways to write English sounds. They apply only where the inventory lacks the spelling.
_ENGLISH_SPELLINGS = {
    "a": "ɑ", "e": "eɪ", "o": "oʊ", "r": "ɹ", "ɒ": "ɑ", "ɐ": "ʌ", "ɨ": "ɪ", "ᵻ": "ɪ", "ʉ": "u", "ɜ": "ɝ",
    "ɜ˞": "ɝ", "ə˞": "ɚ", "˞": "ɹ", "əʊ": "oʊ", "oɪ": "ɔɪ", "eə": "ɛ ə",
    "ɫ": "l", "ɻ": "ɹ", "ɾ": "d", "ʍ": "w", "ɦ": "h", "ɱ": "m", "ə": "ʌ", "ʌ": "ə", "ɚ": "ɝ", "ɝ": "ɚ",
}
# One sound where they label an interval, but two in a word such as "aja".
_ENGLISH_LABELS = {"aj": "aɪ", "aw": "aʊ", "ej": "eɪ", "ow": "oʊ", "ɔj": "ɔɪ"}
# fmt: on
_SPELLINGS: dict[str | None, dict[str, str]] = {"en": _ENGLISH_SPELLINGS, "fr": FRENCH_SAMPA}


def fold(text: str) -> str:
    """One spelling for all that look alike."""
    return unicodedata.normalize("NFD", text).translate(_FOLDS)


class Notation:
    """Splits IPA, or a model's own spelling, into the model's symbols. Nothing unknown is skipped."""

    def __init__(self, inventory: Sequence[str], language: str | None = None) -> None:
        self.inventory, self.language = list(inventory), language
        self.english = language == "en"
        self.sounds = frozenset(inventory) - {SILENCE}
        own = {fold(symbol): (symbol,) for symbol in inventory if symbol != SILENCE}
        closures = {stop + CLOSURE: own[stop] for stop in "ptkbdɡ" if stop in own}
        others = {
            spelling: tuple(own[part][0] for part in meaning.split())
            for spelling, meaning in _SPELLINGS.get(language, {}).items()
            if all(part in own for part in meaning.split())
        }
        self._spellings = dict.fromkeys(_MARKS, ()) | closures | others | own
        longest_first = sorted(self._spellings, key=len, reverse=True)
        self._pattern = re.compile("|".join(map(re.escape, longest_first)))

    def labels(self, labels: Sequence[str], alphabet: Alphabet) -> list[tuple[str, ...]]:
        """The symbols of each label by itself, for a corpus: a sound that the inventory lacks is refused."""
        groups = []
        for label in labels:
            ipa = broad_ipa_of_code(label) if alphabet == "arpabet" else _ENGLISH_LABELS.get(label, label)
            symbols, unknown = self.split(ipa or "")
            if ipa is None or unknown:
                raise InputError(f"Unknown phoneme {label[:40]!r}. {self.choices}")
            groups.append(symbols or (SILENCE,))
        return groups

    def spell(self, ipa: str) -> tuple[str, ...] | None:
        """The inventory's symbols for one IPA symbol, if it has any."""
        return (ipa,) if ipa in self.sounds else self._spellings.get(fold(ipa))

    def split(self, token: str) -> tuple[tuple[str, ...], str]:
        """Longest spellings first. Gives the symbols, and the first unknown letter with its diacritics."""
        if token in self.sounds:
            return (token,), ""
        text, position = fold(token), 0
        symbols: list[str] = []
        while match := self._pattern.match(text, position):
            symbols += self._spellings[match[0]]
            position = match.end()
        if position == len(text):
            return tuple(symbols), ""
        start, end = position, position + 1
        while start > max(0, position - 4) and unicodedata.category(text[start]) in ("Mn", "Lm"):
            start -= 1
        while end < min(len(text), position + 4) and unicodedata.combining(text[end]):
            end += 1
        return (), unicodedata.normalize("NFC", text[start:end])

    @property
    def choices(self) -> str:
        return f"This model knows: {' '.join(self.inventory)}"
