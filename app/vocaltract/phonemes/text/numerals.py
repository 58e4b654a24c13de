"""English words for what is written in digits: numbers, fractions, prices, times and measures."""

import re
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from unicode_rbnf import RbnfEngine

# The unit and its hundredth, in the singular and the plural.
_CURRENCIES = {
    "$": (("dollar", "dollars"), ("cent", "cents")),
    "£": (("pound", "pounds"), ("penny", "pence")),
    "€": (("euro", "euros"), ("cent", "cents")),
}
_SCALES = {"k": "thousand", "m": "million", "b": "billion", "bn": "billion", "tn": "trillion"}
# fmt: off
_UNITS = {
    "mm": "millimeter", "cm": "centimeter", "km": "kilometer", "kg": "kilogram", "mg": "milligram",
    "ml": "milliliter", "ms": "millisecond", "lb": "pound", "lbs": "pound", "oz": "ounce", "min": "minute",
    "mins": "minute", "sec": "second", "hr": "hour", "hrs": "hour", "¢": "cent", "°": "degree",
}
_IRREGULAR_UNITS = {
    "ft": ("foot", "feet"), "mph": ("mile per hour", "miles per hour"), "hz": ("hertz", "hertz"),
    "°c": ("degree celsius", "degrees celsius"), "°f": ("degree fahrenheit", "degrees fahrenheit"),
    "am": ("a. m.", "a. m."), "pm": ("p. m.", "p. m."),
}
# fmt: on
_MEASURES = {short: (name, name + "s") for short, name in _UNITS.items()} | _IRREGULAR_UNITS
_DENOMINATORS = {2: ("half", "halves"), 4: ("quarter", "quarters")}
# Any other pair, such as 24/7 or 9/11, is said as two numbers.
_USUAL_DENOMINATORS = frozenset({*range(2, 11), 12, 16, 20, 32, 64, 100, 1000})
_MONTH = re.compile(
    r"\b(?:jan|feb|mar|apr|may|june?|july?|aug|sept?|oct|nov|dec|january|february|march|april|august"
    r"|september|october|november|december)\.? $",
    re.IGNORECASE,
)

NUMERAL = (
    r"(?P<numeral>(?<![/0-9])(?:(?P<mixed>[0-9]{1,6})[ -])?(?P<over>[0-9]{1,3})/(?P<under>[0-9]{1,4})"
    r"(?![0-9/])(?:(?:st|nd|rd|th)s?\b)?"
    r"|(?P<minus>(?<![^\s(])[-−])?(?P<currency>[$£€] ?)?"
    r"(?P<whole>[0-9]{1,3}(?:,[0-9]{3}){1,4}(?![0-9])|[0-9]{1,15}|(?<![\w.])(?=\.[0-9]))"
    r"(?:\.(?P<decimals>[0-9]{1,12})|:(?P<minutes>[0-5][0-9])|(?P<suffix>st|nd|rd|th|'?s)(?![a-z]))?"
    rf"(?(currency)(?P<scale>(?:{'|'.join(_SCALES)})\b| (?:thousand|[mb]illion|trillion)\b)?"
    rf"|(?: ?(?P<unit>{'|'.join(sorted(_MEASURES, key=len, reverse=True))}|[$£€](?![0-9]))(?![a-z]))?))"
)


def readings(numeral: re.Match[str]) -> list[str]:
    """The ways to read a match of `NUMERAL` aloud, the usual one first."""
    if numeral["under"]:
        return _fraction(numeral["mixed"], int(numeral["over"]), int(numeral["under"]))
    unit = (numeral["currency"] or numeral["unit"] or "").strip().lower()
    if unit in _CURRENCIES:
        found = _price(numeral, *_CURRENCIES[unit])
    elif unit:
        name = _MEASURES[unit][(numeral["whole"], numeral["decimals"]) != ("1", None)]
        found = [f"{each} {name}" for each in _amount(numeral)]
    else:
        found = _bare(numeral)
    return [f"minus {each}" for each in found] if numeral["minus"] else found


@cache
def _speller() -> "RbnfEngine":
    # inflect does the same, but importing it takes 1.4 s and 30 MB. This takes a twentieth of the time.
    from unicode_rbnf import RbnfEngine

    return RbnfEngine.for_language("en")


def _spelled(number: int, form: str = "cardinal") -> str:
    return _speller().format_number(number, ruleset_names=[f"spellout-{form}"]).text.replace("-", " ")


def _digits(digits: str) -> str:
    return " ".join(_spelled(int(digit)) for digit in digits if digit != ",")


def _whole(numeral: re.Match[str]) -> int:
    return int(numeral["whole"].replace(",", "") or 0)


def _amount(numeral: re.Match[str]) -> list[str]:
    words = _spelled(_whole(numeral)) if numeral["whole"] else ""
    if numeral["decimals"]:
        return [f"{words} point {_digits(numeral['decimals'])}"]
    if numeral["minutes"] == "00":
        return [words, f"{words} o'clock"][:: 1 if numeral["unit"] else -1]
    if numeral["minutes"]:
        return [f"{words} {'oh' if numeral['minutes'] < '10' else ''} {_spelled(int(numeral['minutes']))}"]
    if re.match("0[0-9]", numeral["whole"]):
        return [_digits(numeral["whole"])]
    return list(dict.fromkeys([words, _spelled(_whole(numeral), "cardinal-verbose").replace(",", "")]))


def _bare(numeral: re.Match[str]) -> list[str]:
    number, suffix, found = _whole(numeral), (numeral["suffix"] or "").lower(), _amount(numeral)
    if numeral["decimals"] or numeral["minutes"]:
        return found
    if suffix in ("st", "nd", "rd", "th"):
        return [_spelled(number, "ordinal")]
    if len(numeral["whole"]) == 4 and 1100 <= number < 2100:
        found.insert(0, _spelled(number, "numbering-year"))
    if 1 <= number <= 31 and _MONTH.search(numeral.string[max(numeral.start() - 12, 0) : numeral.start()]):
        found.insert(0, _spelled(number, "ordinal"))
    return [each + "'s" for each in found] if suffix else found


def _price(numeral: re.Match[str], unit: tuple[str, str], hundredth: tuple[str, str]) -> list[str]:
    number, decimals, scale = _whole(numeral), numeral["decimals"], (numeral["scale"] or "").strip().lower()
    if scale or (decimals and len(decimals) != 2):
        return [f"{each} {_SCALES.get(scale, scale)} {unit[1]}" for each in _amount(numeral)]
    cents = int(decimals or 0)
    large, small = f"{_spelled(number)} {unit[number != 1]}", f"{_spelled(cents)} {hundredth[cents != 1]}"
    if not (number and cents):
        return [small if cents else large]
    return [f"{large} {_spelled(cents)}", f"{large} and {small}", f"{_spelled(number)} {_spelled(cents)}"]


def _fraction(mixed: str | None, over: int, under: int) -> list[str]:
    whole = _spelled(int(mixed)) if mixed else ""
    plain = [f"{whole} {_spelled(over)} {link} {_spelled(under)}" for link in ("", "over", "out of")]
    if not 0 < over < under or under not in _USUAL_DENOMINATORS:
        return plain
    ordinal = _spelled(under, "ordinal").removeprefix("one ")
    name = _DENOMINATORS.get(under, (ordinal, ordinal + "s"))[over != 1]
    counts = [_spelled(over)] if over != 1 else ["one", "an" if under == 8 else "a"]
    if mixed:
        return [f"{whole} and {count} {name}" for count in reversed(counts)]
    return [*(f"{count} {name}" for count in counts), *plain[1:]]
