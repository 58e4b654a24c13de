"""SAMPA as IPA: English as WebMAUS and X-SAMPA write it, and French with ArtSpeech's additions."""

import re

# fmt: off
_ENGLISH = {
    **{letter: letter for letter in "abdefghijklmnoprstuvwz"},
    "{": "æ", "@": "ə", "3": "ɜ", "6": "ɐ", "1": "ɨ", "}": "ʉ", "A": "ɑ", "E": "ɛ", "I": "ɪ", "O": "ɔ",
    "Q": "ɒ", "U": "ʊ", "V": "ʌ", "I\\": "ɪ", "U\\": "ʊ", "@\\": "ə", "3`": "ɝ", "3:`": "ɝ",
    "@`": "ɚ", "`": "ɹ",
    "T": "θ", "D": "ð", "S": "ʃ", "Z": "ʒ", "N": "ŋ", "R": "ɹ", "r\\": "ɹ", "r\\`": "ɹ", "h\\": "h", "W": "ʍ",
    "4": "ɾ", "4~": "n", "5": "ɫ", "?": "ʔ", "C": "h", "x": "k",
    # Australian and New Zealand vowels, as the same words have them elsewhere.
    "{I": "eɪ", "Ae": "aɪ", "{O": "aʊ", "@}": "oʊ", "6:": "ɑ", "o:": "ɔ", "e:": "ɛ",
    ":": "ː", '"': "ˈ", "'": "ˈ", "%": "ˌ", ".": ".", "-": ".", ",": ".",
    **dict.fromkeys(["=", "~", "_", "_h", "_=", "_0", "_j", "_w", "_}", "_^", "/", "[", "]"], ""),
}
# Letters that mean the same in SAMPA and IPA are not listed.
FRENCH_SAMPA = {
    "@": "ə", "2": "ø", "9": "œ", "A": "ɑ", "E": "ɛ", "O": "ɔ",
    "a~": "ɑ\u0303", "e~": "ɛ\u0303", "o~": "ɔ\u0303", "9~": "œ\u0303",
    "H": "ɥ", "J": "ɲ", "N": "ŋ", "R": "ʁ", "S": "ʃ", "Z": "ʒ",
    # Vowels whose height is left open: between e and ɛ, o and ɔ, ø and œ, and the merged "in" and "un".
    "E/": "e\u031e", "O/": "o\u031e", "&/": "ø\u031e", "U~/": "ɛ\u0303",
}
# fmt: on
_SYMBOL = re.compile("|".join(map(re.escape, sorted(_ENGLISH, key=len, reverse=True))))


def ipa_of_sampa(token: str) -> str | None:
    """None if any of it is not English SAMPA."""
    symbols = _SYMBOL.findall(token)
    return "".join(_ENGLISH[each] for each in symbols) if "".join(symbols) == token else None
