"""English IPA as dictionaries, aligners and phoneticians write it, brought to the sounds that a model has.

What `e`, `a` or `ɒ` means depends on the other symbols, so a whole string or tier is rewritten at once.
"""

import re
from collections.abc import Sequence
from functools import partial

from vocaltract.errors import InputError
from vocaltract.phonemes.alphabets.notation import Notation, fold
from vocaltract.phonemes.dialects.accent import Accent

Rule = tuple[str, str]

_WEAK = "əɚɪiɨ"
_FULL = "aeouæɑɒɔɛɜɝɐʊʌʉ"
_VOWEL = f"[{_WEAK}{_FULL}]"
_BETWEEN = r"[\sˈˌ'.]*+"
_NO_VOWEL_NEXT = f"(?!{_BETWEEN}{_VOWEL})"
_PLAIN_E = r"e(?![\u0300-\u036f]*[ɪəː])"
_PLAIN_O = r"o(?![\u0300-\u036f]*[ʊɪ])"
_PLAIN_A = r"a(?![\u0300-\u036f]*[ɪʊː])"
_LINKING_R = r"(?:ʳ|\([rɹ]\))"
SILENT_LINKING_R = _LINKING_R + _NO_VOWEL_NEXT

# In order. A rule is passed over where the model has a symbol for what it matches.
_DIPHTHONGS: list[Rule] = [
    (rf"([aeoɔ])(?:i(?!ː)|j(?!{_VOWEL}))", r"\1ɪ"),
    (rf"([aoə])(?:u(?!ː)|w(?!{_VOWEL}))", r"\1ʊ"),
]
_NEAREST: list[Rule] = [
    (f"ə{_LINKING_R}", "ɚ"),
    (rf"[ɜɝ]ː?(?:{_LINKING_R}|[rɹ]{_NO_VOWEL_NEXT})", "ɝ"),
    (_LINKING_R, "ɹ"),
    ("ᵊ", "ə"),
    ("ᵿ", "ʊ"),
    (rf"ɒː|ɒ(?=\s*[rɹ]{_NO_VOWEL_NEXT})", "ɔ"),
    ("t\u032c", "ɾ"),
    ("ɾ\u0303", "n"),
    ("([tdnl])\u032a", r"\1"),
    # The Montreal Forced Aligner writes "quick" as cʷ ɪ k, and "few" as fʲ ʉː.
    (r"([pbmfv]ʲ|(?<!_)c[ʰ\u0327]?|ɟ)(?=\s*[ʉʊ])", r"\1j"),
    (r"([ptkcɡɟfv])ʷ(?!\s*[wuʊʉ])", r"\1w"),
    (r"(\w)[ʲʷˠˀⁿˡ\u0325\u030a]+", r"\1"),
    ("c\u0327", "h"),
    ("(?<!_)cʰ?", "k"),
    ("ɟ", "ɡ"),
    ("ɲ", "n"),
    ("ʎ", "l"),
    # A glottal stop that only starts a vowel, or backs up a stop, shapes nothing. Any other stands for t.
    (rf"ʔ(?={_BETWEEN}[{_FULL}]|[ptk])|(?:^|(?<=[#ptkbdɡszfvθðʃʒ] ))ʔ(?={_BETWEEN}{_VOWEL})", ""),
    ("ʔ", "t"),
]


def broadened(
    tokens: Sequence[str], notation: Notation, accent: Accent, *, short_e: bool = False, timed: bool = False
) -> list[str]:
    """`short_e` is for an alphabet in which `e` is the vowel of "head" unless the other symbols deny it."""
    text = _rewritten(" ".join(map(fold, tokens)), _DIPHTHONGS, notation)
    rules: list[Rule] = []
    if "e" not in notation.sounds and re.search(_PLAIN_E, text):
        rules.append((_PLAIN_E, _meaning_of_e(text, short_e or accent.plain_vowels.get("e") == "ɛ")))
    if "æ" not in text and (accent.plain_vowels.get("a") == "æ" or re.search("ɑː|[ɒɟʎʉ]|(?<!_)c|əʊ", text)):
        rules.append((_PLAIN_A, "æ"))
    if timed:
        rules += accent.labels
    american = "ow" in tokens or (re.search("[ɚɝ]", text) and re.search("[ʲʉcɟɲʎ]", text))
    if american and not accent.plain_vowels:
        # The aligner's American set has ɒ for the vowel of "thought".
        rules.append(("ɒ", "ɔ"))
    rewritten = _rewritten(text, rules + _NEAREST, notation).split(" ")
    return [old if old in notation.sounds else new for old, new in zip(tokens, rewritten, strict=True)]


def _meaning_of_e(text: str, short_e: bool) -> str:
    if "eɪ" in text:
        return "ɛ"
    if "ɛ" in text:
        return "eɪ"
    # Learners' dictionaries, British and American, mark length and write o as a diphthong.
    if short_e or re.search("[iuɑɔɜɝ]ː|[ɒʳᵊ\u032c]|[əo]ʊ|[ɪeʊ]ə", text):
        return "ɛ"
    if re.search(_PLAIN_O, text):
        return "eɪ"
    raise InputError(
        'The symbol \'e\' can be the vowel of "head" or of "hayed". Write ɛ for the first or eɪ for the '
        "second, or set `dialect` to en-GB, where it is ɛ."
    )


def _rewritten(text: str, rules: Sequence[Rule], notation: Notation) -> str:
    def replaced(match: re.Match[str], replacement: str) -> str:
        return match[0] if match[0] in notation.sounds else match.expand(replacement)

    for pattern, replacement in rules:
        text = re.sub(pattern, partial(replaced, replacement=replacement), text)
    return text
