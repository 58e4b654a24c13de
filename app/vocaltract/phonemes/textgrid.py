"""Reading the phone tier of a Praat TextGrid that lies in memory."""

import codecs
import re
from collections.abc import Sequence
from contextlib import suppress

from praatio.utilities.errors import PraatioException
from praatio.utilities.textgrid_io import parseTextgridStr

from vocaltract.errors import InputError
from vocaltract.limits import DEFAULT_LIMITS, Limits
from vocaltract.phonemes.notation import Alphabet, Notation, is_silence
from vocaltract.phonemes.symbols import Phone
from vocaltract.phonemes.timing import read_intervals

Tier = tuple[str, list[Phone]]

PHONE_TIER_NAME = re.compile(r"phon(?!ation)|segment|^(seg|ph|phn|mau|ipa)s?$", re.IGNORECASE)
_OTHER_TIER_NAME = re.compile(r"word|sentence|utterance|syllable|^(ort|mot|text)", re.IGNORECASE)
# Praat reads only the strings, and the numbers that stand alone; all else in a long file is comment.
_VALUE = re.compile(r'"[^"]*+(?:""[^"]*+)*+"|(?<![^\s=])[-+]?[\d.]++(?:[eE][-+]?\d+)?(?!\S)')
_INTERVAL_COUNT = re.compile(r'^"IntervalTier"\n".*"\n.*\n.*\n(\d{1,9})$', re.MULTILINE)
_MOST_LISTED_TIERS = 20


def read_textgrid(
    data: bytes,
    notation: Notation,
    tier: str | None = None,
    alphabet: Alphabet | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> list[Phone]:
    """The phones of the named tier, or of the only one that can be the phone tier."""
    limits.check_text(len(data), "The TextGrid")
    tiers = interval_tiers(data)

    def read(candidate: Tier) -> list[Phone]:
        try:
            return read_intervals(candidate[1], notation, alphabet, limits)
        except InputError as error:
            raise type(error)(f"Tier {candidate[0][:40]!r} of the TextGrid: {error}") from error

    if tier is not None:
        named = [each for each in tiers if each[0] == tier] or [
            each for each in tiers if each[0].lower() == tier.strip().lower()
        ]
        if len(named) != 1:
            raise InputError(f"The TextGrid has no single interval tier {tier[:40]!r}. {_listed(tiers)}")
        return read(named[0])
    candidates = [each for each in tiers if PHONE_TIER_NAME.search(each[0])]
    if not candidates and len(tiers) <= _MOST_LISTED_TIERS:
        candidates = [
            each for each in tiers if not _OTHER_TIER_NAME.search(each[0]) and _holds_phones(each, notation)
        ]
    if len(candidates) != 1:
        raise InputError(f"It is unclear which tier holds the phones: name it with `tier`. {_listed(tiers)}")
    return read(candidates[0])


def interval_tiers(data: bytes) -> list[Tier]:
    """The name and the labelled intervals of each interval tier, as they stand in the file."""
    short_form = _short_form(data)
    try:
        parsed = [
            each for each in parseTextgridStr(short_form, True)["tiers"] if each["class"] == "IntervalTier"
        ]
        tiers = [
            (each["name"], [Phone(label, float(start), float(end)) for start, end, label in each["entries"]])
            for each in parsed
        ]
    except (PraatioException, ValueError, IndexError) as error:
        raise InputError("The TextGrid is damaged or has no tiers. Save it again from Praat.") from error
    if not tiers:
        raise InputError("The TextGrid has no interval tier. Phones need a start and an end.")
    # praatio stops without a word where a file is cut off.
    for (name, intervals), declared in zip(tiers, _INTERVAL_COUNT.findall(short_form), strict=False):
        if len(intervals) < int(declared):
            raise InputError(
                f"Tier {name[:40]!r} of the TextGrid has {len(intervals)} of its {declared} intervals: "
                "the file is cut off or damaged. Save it again from Praat."
            )
    return tiers


def _short_form(data: bytes) -> str:
    """One value a line: praatio's reader of the long form drops minus signs and refuses exponents."""
    utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if utf16 else "utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(
            "The TextGrid is not UTF-8 or UTF-16 text. Save it as a text file in UTF-8."
        ) from error
    values = _VALUE.findall(text)
    if len(values) < 2 or not values[0].startswith('"ooTextFile') or values[1] != '"TextGrid"':
        raise InputError('The file is not a TextGrid. In Praat, choose "Save as text file", in UTF-8.')
    return "\n".join(['"ooTextFile short"', values[1], "", *values[2:], ""])


def _holds_phones(tier: Tier, notation: Notation) -> bool:
    """Whether most of its labels are one sound each. Many a word could be read as several."""
    labels = list(dict.fromkeys(each.symbol[:40] for each in tier[1] if not is_silence(each.symbol)))[:100]
    single = 0
    for label in labels:
        with suppress(InputError):
            single += len(notation.labels([label])[0]) == 1
    return 2 * single > len(labels)


def _listed(tiers: Sequence[Tier]) -> str:
    return f"Its interval tiers are: {', '.join(repr(name[:40]) for name, _ in tiers[:_MOST_LISTED_TIERS])}."
