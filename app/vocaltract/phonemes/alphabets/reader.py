"""Reading a string of phonemes, or the labels of a tier, into the symbols of one model."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

from vocaltract.errors import InputError
from vocaltract.limits import DEFAULT_LIMITS, Limits
from vocaltract.phonemes.alphabets.arpabet import codes_in, ipa_of_code, without_braces
from vocaltract.phonemes.alphabets.choice import alphabet_of
from vocaltract.phonemes.alphabets.english_ipa import broadened
from vocaltract.phonemes.alphabets.non_speech import is_silence, non_speech
from vocaltract.phonemes.alphabets.notation import Alphabet, Dialect, Notation
from vocaltract.phonemes.alphabets.sampa import ipa_of_sampa
from vocaltract.phonemes.dialects.accent import Accent
from vocaltract.phonemes.dialects.table import ACCENTS
from vocaltract.phonemes.symbols import ARPABET, SILENCE

Group = tuple[str, ...]

_ENCLOSED = re.compile(r"/(.*)/|\[([^\[\]]*)\]", re.DOTALL)
# Kaldi adds a phone's place in its word.
_WORD_POSITION = re.compile(r"(?<=[A-Za-z0-2])_[BIES]$")
_TRIGRAPH = re.compile(r"(?<![rhIU@])\\\S\S")
# Plain letters that no English IPA has side by side.
_SPELLING = re.compile(r"[cqxy]|[sdztpw]h|ee|oo")
_ONSET = r"(?:s?[ptkf][lrwj]?|[bdg][lrwj]|s[mnlw]|[mnlhv]j|hw|[td][sz]|kp|gb|[a-z])"
_OPEN_SYLLABLE = re.compile(rf"{_ONSET}?(?:[aeiou][iujwr]?)?|([a-z])\1|[pk][st]|[bg]z|[nl][tdsz]")
_SYLLABLE = re.compile(rf"{_ONSET}?[aeiou][iu]?[^aeiou]{{0,3}}")


@dataclass(frozen=True)
class PhonemeReader:
    """The alphabet is decided once for all that is read in a call, unless it is given."""

    notation: Notation
    alphabet: Alphabet | None = None
    dialect: Dialect | None = None

    def __post_init__(self) -> None:
        for name, value, kind in (("alphabet", self.alphabet, Alphabet), ("dialect", self.dialect, Dialect)):
            if value not in (None, *get_args(kind)):
                raise InputError(f"The {name} must be one of {', '.join(get_args(kind))}, not {value!r}.")
        if not self.notation.english and self.alphabet == "arpabet":
            raise InputError(f"ARPAbet needs an English model. {self.notation.choices}")
        if self.notation.language not in ("en", "fr") and self.alphabet == "sampa":
            raise InputError(f"SAMPA needs an English or a French model. {self.notation.choices}")

    @property
    def accent(self) -> Accent:
        return ACCENTS[self.dialect or "en-US"]

    def sequence(self, phonemes: str, limits: Limits = DEFAULT_LIMITS) -> list[tuple[int, Group]]:
        """The symbols in a string, in groups, each with the number from 0 of the word that it stands in."""
        limits.check_text(len(phonemes), "The string of phonemes")
        # No sequence within the limit is this long, and reading it would take seconds.
        limits.check_phonemes(len(phonemes) // 32)
        phonemes = without_braces(phonemes.strip().strip("\ufeff"))
        enclosed = _ENCLOSED.fullmatch(phonemes)
        tokens = ((enclosed[1] or enclosed[2] or "") if enclosed else phonemes).split()
        alphabet = self._alphabet_of(tokens)
        first = int(bool(enclosed) and phonemes[1].isspace())
        words = list(range(first, first + len(tokens)))
        if alphabet == "arpabet":
            parts = [[token] if non_speech(token) else codes_in(token) for token in tokens]
            words = [word for word, codes in enumerate(parts, first) for _ in codes]
            tokens = [code for codes in parts for code in codes]
        pauses = [self._non_speech(token, alphabet, among_clusters=alphabet != "arpabet") for token in tokens]
        if enclosed and alphabet == "ipa":
            # Between slashes "sil" is a word, "seal".
            pauses = [
                None if token == SILENCE else pause for token, pause in zip(tokens, pauses, strict=True)
            ]
        groups = self._groups(tokens, pauses, alphabet)
        if not any(groups):
            raise InputError('There are no phonemes. Send IPA such as "ɑ p ɑ", or ARPAbet such as "AA P AA".')
        limits.check_phonemes(sum(map(len, groups)))
        return [(word, group) for word, group in zip(words, groups, strict=True) if group]

    def labels(self, labels: Sequence[str]) -> list[Group]:
        """The symbols of each interval's label: usually one."""
        labels = ["".join(label.split()) for label in labels]
        if self.notation.english:
            labels = [_WORD_POSITION.sub("", label) for label in labels]
        alphabet = self._alphabet_of(labels)
        clusters = alphabet == "ipa" and any(
            not label.isascii() and len(self.notation.split(label)[0]) > 2 for label in set(labels)
        )
        pauses = [self._non_speech(label, alphabet, clusters and not is_silence(label)) for label in labels]
        guessing = self.alphabet is None and alphabet != "arpabet"
        for number, (label, pause) in enumerate(zip(labels, pauses, strict=True), 1):
            if guessing and not (pause or label in self.notation.sounds) and _is_a_word(label, clusters):
                raise InputError(
                    f"Unknown label {label[:40]!r} at position {number}. If it is several sounds, set "
                    "`alphabet`. Label a pause `sil`, and speech that is not known `spn`."
                )
        return [group or (SILENCE,) for group in self._groups(labels, pauses, alphabet, timed=True)]

    def _alphabet_of(self, tokens: Sequence[str]) -> Alphabet:
        if not self.notation.english:
            return "ipa"
        own = all(token in self.notation.sounds or token == SILENCE for token in tokens)
        return self.alphabet or ("ipa" if own else alphabet_of(tokens))

    def _non_speech(self, token: str, alphabet: Alphabet, among_clusters: bool) -> str | None:
        if token in self.notation.sounds or (alphabet, token) == ("sampa", "?"):
            return None
        return non_speech(token, among_clusters=among_clusters)

    def _groups(
        self, tokens: Sequence[str], pauses: Sequence[str | None], alphabet: Alphabet, *, timed: bool = False
    ) -> list[Group]:
        spelled = [
            "#" if pause else self._in_ipa(token, number, alphabet)
            for number, (token, pause) in enumerate(zip(tokens, pauses, strict=True), 1)
        ]
        if self.notation.english and not self.notation.sounds.issuperset(set(spelled) - {"#"}):
            spelled = broadened(spelled, self.notation, self.accent, short_e=alphabet == "sampa", timed=timed)
        return [
            (pause,) if pause else self._split(ipa, token, number)
            for number, (token, ipa, pause) in enumerate(zip(tokens, spelled, pauses, strict=True), 1)
        ]

    def _in_ipa(self, token: str, number: int, alphabet: Alphabet) -> str:
        if alphabet == "ipa" and token in self.notation.sounds:
            return token
        which = f"{token[:40]!r} at position {number}"
        if _TRIGRAPH.search(token):
            raise InputError(
                f"The label {which} has one of Praat's backslash trigraphs. In Praat, select the TextGrid, "
                'choose "Convert to Unicode" under "Modify", and save it again.'
            )
        if alphabet == "arpabet":
            if ipa := ipa_of_code(token):
                return ipa
            raise InputError(
                f"Unknown ARPAbet symbol {which}. Alphabets cannot be mixed. Use {' '.join(sorted(ARPABET))}."
            )
        if alphabet == "sampa":
            if (ipa := ipa_of_sampa(token)) is not None:
                return ipa
            raise InputError(f"Unknown SAMPA symbol {which}. Alphabets cannot be mixed.")
        if self.notation.english and re.search("[{}]", token):
            raise InputError(f"Unknown phoneme {which}. IPA and SAMPA cannot be mixed.")
        guessing = self.notation.english and self.alphabet is None
        if guessing and re.fullmatch("[a-z]{2,}", token) and _SPELLING.search(token):
            raise InputError(
                f"Unknown phoneme {which}: it looks like spelling, not IPA. "
                'Send words as `text`, or set `alphabet` to "ipa".'
            )
        return token

    def _split(self, ipa: str, token: str, number: int) -> Group:
        symbols, unknown = self.notation.split(ipa)
        if not unknown:
            return symbols
        within = "" if unknown == token else f" in {token[:40]!r}"
        mixing = " IPA and ARPAbet cannot be mixed." if self.notation.english and ipa_of_code(token) else ""
        raise InputError(
            f"Unknown phoneme {unknown!r}{within} at position {number}.{mixing} {self.notation.choices}"
        )


def _is_a_word(label: str, among_clusters: bool) -> bool:
    """Plain letters are sounds only if they make a cluster or a short syllable. "mistake" is a note."""
    letters = label.strip("<>[]{}()").lower()
    if not (letters.isascii() and letters.isalpha()) or (len(label) < 3 and not label.islower()):
        return False
    return not (_OPEN_SYLLABLE.fullmatch(letters) or (among_clusters and _SYLLABLE.fullmatch(letters)))
