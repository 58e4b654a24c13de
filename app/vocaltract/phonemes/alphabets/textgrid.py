"""Reading the phone tier of a Praat TextGrid that lies in memory."""

import codecs
import re
from collections.abc import Sequence
from contextlib import suppress

from praatio.utilities.errors import PraatioException
from praatio.utilities.textgrid_io import parseTextgridStr

from vocaltract.errors import InputError
from vocaltract.limits import DEFAULT_LIMITS, Limits
from vocaltract.phonemes.alphabets.non_speech import non_speech
from vocaltract.phonemes.alphabets.notation import Alphabet, Dialect, Notation
from vocaltract.phonemes.alphabets.reader import PhonemeReader
from vocaltract.phonemes.alphabets.sampa import ipa_of_sampa
from vocaltract.phonemes.symbols import Phone
from vocaltract.phonemes.timing import read_intervals

Tier = tuple[str, list[Phone]]

PHONE_TIER_NAME = re.compile(r"phon(?!ation)|segment|^(seg|ph|phn|mau|ipa)s?$", re.IGNORECASE)
_OTHER_TIER_NAME = re.compile(r"word|sentence|utterance|syllable|^(ort|mot|text)", re.IGNORECASE)
# Praat reads only the strings, and the numbers that stand alone; all else in a long file is comment.
_VALUE = re.compile(r'"[^"]*+(?:""[^"]*+)*+"|(?<![^\s=])[-+]?[\d.]++(?:[eE][-+]?\d+)?(?!\S)')
_INTERVAL_COUNT = re.compile(r'^"IntervalTier"\n".*"\n.*\n.*\n(\d{1,9})$', re.MULTILINE)
_MOST_LISTED_TIERS = 20
_SAVE_AS_TEXT = 'Open it in Praat, and choose "Save as text file".'
_NOT_UNICODE = (
    "The TextGrid has labels in Latin-1 or another encoding that is not UTF-8 or UTF-16. "
    f"Set Praat's text writing settings to UTF-8. {_SAVE_AS_TEXT}"
)


def read_textgrid(
    data: bytes,
    notation: Notation,
    tier: str | None = None,
    alphabet: Alphabet | None = None,
    limits: Limits = DEFAULT_LIMITS,
    dialect: Dialect | None = None,
) -> list[Phone]:
    """The phones of the named tier, or of the only one that can be the phone tier."""
    limits.check_text(len(data), "The TextGrid")
    # Older versions of Praat save Latin-1. Its accents are mostly in the tiers that are not read.
    tiers = interval_tiers(data, errors="replace")

    def read(candidate: Tier) -> list[Phone]:
        if any("\ufffd" in each.symbol for each in candidate[1]):
            raise InputError(_NOT_UNICODE)
        try:
            known: Alphabet | None = "sampa" if notation.english and _is_from_maus(candidate) else None
            return read_intervals(candidate[1], notation, alphabet or known, limits, dialect)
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


def interval_tiers(data: bytes, errors: str = "strict") -> list[Tier]:
    """The name and the labelled intervals of each interval tier, as they stand in the file."""
    short_form = _short_form(data, errors)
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


def _short_form(data: bytes, errors: str) -> str:
    """One value a line: praatio's reader of the long form drops minus signs and refuses exponents."""
    if data.startswith(b"ooBinaryFile"):
        raise InputError(f"The file is in Praat's binary format, not a text TextGrid. {_SAVE_AS_TEXT}")
    utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if utf16 else "utf-8-sig", errors)
    except UnicodeDecodeError as error:
        raise InputError(_NOT_UNICODE) from error
    values = _VALUE.findall(text)
    if values and values[0].startswith('"Praat chronological'):
        raise InputError(f"The TextGrid is in Praat's chronological format. {_SAVE_AS_TEXT}")
    if len(values) < 2 or not values[0].startswith('"ooTextFile') or values[1] != '"TextGrid"':
        raise InputError('The file is not a TextGrid. In Praat, choose "Save as text file", in UTF-8.')
    return "\n".join(['"ooTextFile short"', values[1], "", *values[2:], ""])


def _is_from_maus(tier: Tier) -> bool:
    """WebMAUS writes SAMPA, unless it is asked for IPA or ARPAbet."""
    labels = {each.symbol.strip() for each in tier[1] if not non_speech(each.symbol)}
    return tier[0].upper() == "MAU" and all(
        ipa_of_sampa(label) and not re.fullmatch("[a-z]{2,}|[A-Z]{2}[0-2]|(?!OI)[A-Z]{2,}", label)
        for label in labels
    )


def _holds_phones(tier: Tier, notation: Notation) -> bool:
    """Whether most of its labels are one sound each. Many a word could be read as several."""
    labels = list(dict.fromkeys(each.symbol[:40] for each in tier[1] if not non_speech(each.symbol)))[:100]
    reader, single = PhonemeReader(notation, dialect="en-GB"), 0  # with a dialect, no symbol is unclear
    for label in labels:
        with suppress(InputError):
            single += len(reader.labels([label])[0]) == 1
    return 2 * single > len(labels)


def _listed(tiers: Sequence[Tier]) -> str:
    return f"Its interval tiers are: {', '.join(repr(name[:40]) for name, _ in tiers[:_MOST_LISTED_TIERS])}."
