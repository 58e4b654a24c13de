"""Reading whichever of text, phonemes and a TextGrid the user gave."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter, ValidationError

from vocaltract.errors import InputError
from vocaltract.limits import Limits
from vocaltract.phonemes.alphabets.reader import PhonemeReader
from vocaltract.phonemes.alphabets.textgrid import read_textgrid
from vocaltract.phonemes.dialects.pronouncing import in_dialect
from vocaltract.phonemes.symbols import Phone
from vocaltract.phonemes.text.english import read_text
from vocaltract.phonemes.timing import read_intervals
from vocaltract.phonemes.transcript import Script, phoneme_writings, with_closures

Phonemes = str | Sequence[str] | Sequence[Phone] | Sequence[Mapping[str, Any]]

_INTERVALS = TypeAdapter(list[Phone])


def read_script(
    reader: PhonemeReader,
    limits: Limits,
    text: str | None = None,
    phonemes: Phonemes | None = None,
    textgrid: bytes | None = None,
    tier: str | None = None,
) -> Script | None:
    """The script in the one argument that is given, if any is."""
    if sum(each is not None for each in (text, phonemes, textgrid)) > 1:
        raise InputError("Send only one of text, phonemes and a TextGrid.")
    notation, alphabet, dialect = reader.notation, reader.alphabet, reader.dialect
    if textgrid is not None:
        return Script.of_phones(read_textgrid(textgrid, notation, tier, alphabet, limits, dialect))
    if not isinstance(phonemes, str | None):
        limits.check_phonemes(len(phonemes))
        symbols = [each for each in phonemes if isinstance(each, str)]
        if len(symbols) < len(phonemes):
            return Script.of_phones(read_intervals(_intervals(phonemes), notation, alphabet, limits, dialect))
        phonemes = " ".join(symbols)
    if text is not None:
        script = read_text(text, reader, limits)
    elif phonemes is not None:
        groups, script = reader.sequence(phonemes, limits), Script(phonemes.split())
        writings = phoneme_writings(script.text)
        for number, group in groups:
            script.add((group,), range(number, number + 1), writings[number])
    else:
        return None
    if notation.english:
        script = in_dialect(script, reader.accent, notation.inventory)
    return replace(script, transcript=with_closures(script.transcript, set(notation.inventory)))


def _intervals(phonemes: Sequence[Any]) -> list[Phone]:
    try:
        return _INTERVALS.validate_python(phonemes)
    except ValidationError as error:
        first = error.errors()[0]
        index, *field = first["loc"]
        raise InputError(
            f"Phoneme {int(index) + 1} needs a symbol, a start and an end: "
            f"{''.join(f'{name}: ' for name in field)}{first['msg']}."
        ) from error
