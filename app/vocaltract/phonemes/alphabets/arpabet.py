"""ARPAbet, with the labels that TIMIT adds to it."""

import re

from vocaltract.phonemes.symbols import ARPABET, CLOSURE, from_arpabet

# fmt: off
_TIMIT_CODES = {
    "DX": "ɾ", "IX": "ɪ", "UX": "u", "EL": "l", "EM": "m", "EN": "n", "ENG": "ŋ", "NX": "n", "HV": "h",
    "WH": "w", **{f"{stop}CL": ARPABET[stop] + CLOSURE for stop in "PTKBDG"},
}
# fmt: on
# A corpus keeps these as symbols of its own.
_NARROW_CODES = {"Q": "ʔ", "TQ": "ʔ", "AX-H": "ə"}
_TOKEN = re.compile(r"(?i:ax-h)(?![\w#])|[^\s,;.|/\[\]()\"'\-\ufeff\u200b]+")
_BRACED = re.compile(r"\{([^{}]*)\}(?!\S)")


def codes_in(word: str) -> list[str]:
    return _TOKEN.findall(word)


def without_braces(text: str) -> str:
    """Braces round a word are punctuation. One alone is a vowel of SAMPA."""
    return _BRACED.sub(r"[\1]", text) if text.startswith("{") else text


def broad_ipa_of_code(token: str) -> str | None:
    code = token.upper() if token.isascii() else ""
    bare = code[:-1] if code[-1:] in ("0", "1", "2") else code
    return from_arpabet(code) if bare in ARPABET else _TIMIT_CODES.get(bare)


def ipa_of_code(token: str) -> str | None:
    """The IPA for a code in either case, with or without its stress digit."""
    return broad_ipa_of_code(token) or _NARROW_CODES.get(token.upper())
