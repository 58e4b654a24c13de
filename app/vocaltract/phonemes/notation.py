"""Reading phonemes as people write them, into the symbols of one model."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Literal

from vocaltract.errors import InputError
from vocaltract.limits import DEFAULT_LIMITS, Limits
from vocaltract.phonemes.sampa import FRENCH_SAMPA
from vocaltract.phonemes.symbols import ARPABET, SILENCE, from_arpabet

Alphabet = Literal["ipa", "arpabet"]
Dialect = Literal["en-US", "en-GB"]

CLOSURE = "_cl"

_SILENCES = frozenset(
    {
        "",
        "sil",
        "sp",
        "spn",
        "silence",
        "pau",
        "pause",
        "epi",
        "h#",
        "#",
        "_",
        "<sil>",
        "<p>",
        "<p:>",
        "<eps>",
    }
)
# Spellings of one symbol: ASCII stand-ins, ligatures, and tie bars and invisible characters, which go.
_FOLDS = str.maketrans(
    {"g": "ɡ", ":": "ː", "ʧ": "tʃ", "ʤ": "dʒ", "ʦ": "ts", "ʣ": "dz", "ε": "ɛ", "ǝ": "ə", "ә": "ə"}
    | dict.fromkeys("\u0361\u035c\u200b\u200c\u200d\u2060\ufeff", "")
)
# Marks that leave the shape as it is: stress, length, breaks, aspiration, release and syllabicity.
_MARKS = "ˈˌ'’`ːˑ.,;-‿|‖/[]()⟨⟩{}\"“”ʰ\u0300\u0301\u0306\u031a\u0329\u030d\u032f\u0311"
_ENCLOSED = re.compile(r"/(.*)/|\[(.*)\]", re.DOTALL)
_ARPABET_TOKEN = re.compile(r"[^\s,;.|/\[\]{}()\"'\-\ufeff\u200b]+")

# fmt: off
# Other usual ways to write English sounds. They apply only where the inventory lacks the spelling.
_ENGLISH_SPELLINGS = {
    "a": "ɑ", "e": "eɪ", "o": "oʊ", "r": "ɹ", "ɒ": "ɑ", "ɐ": "ʌ", "ɨ": "ɪ", "ᵻ": "ɪ", "ʉ": "u", "ɜ": "ɝ",
    "ɜ˞": "ɝ", "ə˞": "ɚ", "˞": "ɹ", "əʊ": "oʊ", "oɪ": "ɔɪ", "eə": "ɛ ə",
    "ɫ": "l", "ɻ": "ɹ", "ɾ": "d", "ʍ": "w", "ɦ": "h", "ɱ": "m", "ə": "ʌ", "ʌ": "ə", "ɚ": "ɝ", "ɝ": "ɚ",
}
# One sound where they label an interval, but two in a word such as "aja".
_ENGLISH_LABELS = {"aj": "aɪ", "aw": "aʊ", "ej": "eɪ", "ow": "oʊ", "ɔj": "ɔɪ"}
_TIMIT_CODES = {
    "DX": "ɾ", "IX": "ɪ", "UX": "u", "EL": "l", "EM": "m", "EN": "n", "ENG": "ŋ", "NX": "n", "HV": "h",
    "WH": "w", **{f"{stop}CL": ARPABET[stop] + CLOSURE for stop in "PTKBDG"},
}
# fmt: on
_SPELLINGS: dict[str | None, dict[str, str]] = {"en": _ENGLISH_SPELLINGS, "fr": FRENCH_SAMPA}


def fold(text: str) -> str:
    """One spelling for all that look alike."""
    return unicodedata.normalize("NFD", text).translate(_FOLDS)


def is_silence(label: str) -> bool:
    return label.strip().lower() in _SILENCES


class Notation:
    """Reads IPA, ARPAbet (for English) or the inventory's own symbols. Nothing unknown is skipped."""

    def __init__(self, inventory: Sequence[str], language: str | None = None) -> None:
        self.inventory = list(inventory)
        self.english = language == "en"
        self._sounds = frozenset(inventory) - {SILENCE}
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

    def sequence(
        self, phonemes: str, alphabet: Alphabet | None = None, limits: Limits = DEFAULT_LIMITS
    ) -> list[tuple[str, ...]]:
        """The symbols in a string, grouped as its spaces group them."""
        limits.check_text(len(phonemes), "The string of phonemes")
        # No sequence within the limit is this long, and reading it would take seconds.
        limits.check_phonemes(len(phonemes) // 32)
        phonemes = phonemes.strip().strip("\ufeff")
        enclosed = _ENCLOSED.fullmatch(phonemes)
        codes = _ARPABET_TOKEN.findall(phonemes)
        if self._is_arpabet(codes, alphabet):
            groups = [self._from_code(code, number) for number, code in enumerate(codes, 1)]
        else:
            tokens = ((enclosed[1] or enclosed[2] or "") if enclosed else phonemes).split()
            # Between slashes "sil" is a word, "seal"; anywhere, "sp" is two sounds.
            spoken = self._sounds | {"sp", "spn", "epi", "pau", *([SILENCE] if enclosed else [])}
            groups = [
                self._from_ipa(token, number, tokens)
                if token in spoken or not is_silence(token)
                else (SILENCE,)
                for number, token in enumerate(tokens, 1)
            ]
        groups = [group for group in groups if group]
        if not groups:
            raise InputError('There are no phonemes. Send IPA such as "ɑ p ɑ", or ARPAbet such as "AA P AA".')
        limits.check_phonemes(sum(map(len, groups)))
        return groups

    def labels(self, labels: Sequence[str], alphabet: Alphabet | None = None) -> list[tuple[str, ...]]:
        """The symbols of each interval's label: usually one. The usual silence labels give silence."""
        labels = [label.strip() for label in labels]
        arpabet = self._is_arpabet(labels, alphabet)
        groups: list[tuple[str, ...]] = []
        for number, label in enumerate(labels, 1):
            if is_silence(label) and label not in self._sounds:
                groups.append((SILENCE,))
            elif arpabet:
                groups.append(self._from_code(label, number))
            else:
                spelling = _ENGLISH_LABELS.get(label, label) if self.english else label
                groups.append(self._from_ipa("".join(spelling.split()), number, labels) or (SILENCE,))
        return groups

    def spell(self, ipa: str) -> tuple[str, ...] | None:
        """The inventory's symbols for one IPA symbol, if it has any."""
        return self._spellings.get(fold(ipa))

    def _is_arpabet(self, tokens: Sequence[str], alphabet: Alphabet | None) -> bool:
        if alphabet not in (None, "ipa", "arpabet"):
            raise InputError(f'The alphabet must be "ipa" or "arpabet", not {alphabet!r}.')
        if alphabet == "arpabet" and not self.english:
            raise InputError(f"ARPAbet needs an English model. {self._choices()}")
        if alphabet is not None or not self.english:
            return alphabet == "arpabet"
        sounds = [token for token in tokens if not is_silence(token)]
        return (
            all(map(_ipa_of_code, sounds))
            and any(len(token) > 1 or token.isupper() for token in sounds)
            and not self._sounds.issuperset(sounds)
        )

    def _from_code(self, code: str, number: int) -> tuple[str, ...]:
        if is_silence(code):
            return (SILENCE,)
        if symbols := self.spell(_ipa_of_code(code) or "?"):
            return symbols
        raise InputError(
            f"Unknown ARPAbet symbol {code[:40]!r} at position {number}. Use {' '.join(sorted(ARPABET))}."
        )

    def _from_ipa(self, token: str, number: int, tokens: Sequence[str]) -> tuple[str, ...]:
        if token in self._sounds:
            return (token,)
        symbols, unknown = self._split(token)
        if not unknown:
            return symbols
        if self.english and _ipa_of_code(token):
            # In a sequence meant as ARPAbet, the fault lies with the symbol that is not.
            for other_number, other in enumerate(tokens, 1):
                if not (_ipa_of_code(other) or is_silence(other)) and self._split(other)[1]:
                    self._from_code(other, other_number)
        within = "" if unknown == token else f" in {token[:40]!r}"
        mixing = " IPA and ARPAbet cannot be mixed." if self.english and _ipa_of_code(token) else ""
        raise InputError(
            f"Unknown phoneme {unknown!r}{within} at position {number}.{mixing} {self._choices()}"
        )

    def _split(self, token: str) -> tuple[tuple[str, ...], str]:
        """Longest spellings first. Gives the symbols, and the first unknown letter with its diacritics."""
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

    def _choices(self) -> str:
        return f"This model knows: {' '.join(self.inventory)}"


def _ipa_of_code(token: str) -> str | None:
    code = token.upper() if token.isascii() else ""
    bare = code[:-1] if code[-1:] in ("0", "1", "2") else code
    return from_arpabet(code) if bare in ARPABET else _TIMIT_CODES.get(bare)
