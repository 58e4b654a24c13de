"""English words for numbers written in digits."""

import re

_SMALL = (  # noqa: SIM905
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
).split()
_TENS = ("", "", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_SCALES = ((10**9, "billion"), (10**6, "million"), (1000, "thousand"), (100, "hundred"))
_IRREGULAR_ORDINALS = {
    "one": "first",
    "two": "second",
    "three": "third",
    "five": "fifth",
    "eight": "eighth",
    "nine": "ninth",
    "twelve": "twelfth",
}
_CURRENCIES = {"$": "dollar", "£": "pound", "€": "euro"}

NUMERAL = (
    r"(?P<currency>[$£€])?(?P<whole>[0-9]{1,3}(?:,[0-9]{3}){1,3}(?![0-9])|[0-9]{1,12})"
    r"(?:\.(?P<decimals>[0-9]{1,12})|:(?P<minutes>[0-5][0-9])|(?P<suffix>st|nd|rd|th|'?s)(?![a-z]))?"
)


def readings(numeral: re.Match[str]) -> list[list[str]]:
    """The ways to read a match of `NUMERAL` aloud, the usual one first."""
    whole, decimals, minutes = numeral["whole"], numeral["decimals"], numeral["minutes"]
    number = int(whole.replace(",", ""))
    words = _cardinal(number)
    if currency := _CURRENCIES.get(numeral["currency"]):
        unit = [currency if number == 1 else currency + "s"]
        if decimals and len(decimals) != 2:
            return [[*words, "point", *_digits(decimals), currency + "s"]]
        return [words + unit + (_cardinal(int(decimals)) if int(decimals or 0) else [])]
    if decimals:
        return [[*words, "point", *_digits(decimals)]]
    if minutes:
        return [words + (_pair(int(minutes)) or ["o'clock"])]
    found = [_digits(whole)] if whole[0] == "0" else [words]
    if len(whole) == 4 and 1100 <= number < 2100:
        year = _cardinal(number // 100) + (_pair(number % 100) or ["hundred"])
        found.insert(1 if 2000 <= number < 2010 else 0, year)
    return [[*each[:-1], _with_suffix(each[-1], numeral["suffix"])] for each in found]


def _cardinal(number: int) -> list[str]:
    for scale, name in _SCALES:
        if number >= scale:
            return [*_cardinal(number // scale), name, *(_cardinal(number % scale) if number % scale else [])]
    if number < len(_SMALL):
        return [_SMALL[number]]
    return [_TENS[number // 10], *([_SMALL[number % 10]] if number % 10 else [])]


def _digits(digits: str) -> list[str]:
    return [_SMALL[int(digit)] for digit in digits if digit != ","]


def _pair(number: int) -> list[str]:
    """The last two digits of a year or a time."""
    return [] if number == 0 else ["oh", _SMALL[number]] if number < 10 else _cardinal(number)


def _with_suffix(word: str, suffix: str | None) -> str:
    if suffix is None:
        return word
    if suffix.endswith("s"):
        return word + "'s"
    return _IRREGULAR_ORDINALS.get(word) or (word[:-1] + "ieth" if word.endswith("y") else word + "th")
