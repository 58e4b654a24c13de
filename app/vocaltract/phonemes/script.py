"""Whatever the user wrote down of an utterance, in one form."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter, ValidationError

from vocaltract.errors import InputError
from vocaltract.limits import Limits
from vocaltract.phonemes.english import read_text
from vocaltract.phonemes.notation import Alphabet, Notation
from vocaltract.phonemes.symbols import SILENCE, Phone
from vocaltract.phonemes.textgrid import read_textgrid
from vocaltract.phonemes.timing import cut_to, read_intervals
from vocaltract.phonemes.transcript import Transcript, with_closures

Phonemes = str | Sequence[str] | Sequence[Phone] | Sequence[Mapping[str, Any]]

_INTERVALS = TypeAdapter(list[Phone])
_OVERHANG_SECONDS = 0.1


@dataclass(frozen=True)
class Script:
    transcript: Transcript
    phones: list[Phone]  # empty unless the user gave times

    @property
    def symbols(self) -> set[str]:
        return {symbol for word in self.transcript for way in word for symbol in way}

    def phones_within(self, seconds: float) -> list[Phone]:
        """The timed phones, which must belong to a recording of this length."""
        for phone in self.phones:
            if phone.symbol != SILENCE and phone.end > seconds + _OVERHANG_SECONDS:
                raise InputError(
                    f"The audio lasts {seconds:g} s, but phoneme {phone.symbol!r} ends at {phone.end:g} s. "
                    "Do they belong together?"
                )
        within = [phone for phone in self.phones if phone.start < seconds]
        return cut_to(within or [Phone(SILENCE, 0, seconds)], seconds)


def read_script(
    notation: Notation,
    limits: Limits,
    text: str | None = None,
    phonemes: Phonemes | None = None,
    textgrid: bytes | None = None,
    tier: str | None = None,
    alphabet: Alphabet | None = None,
) -> Script | None:
    """The script in the one argument that is given, if any is."""
    if sum(each is not None for each in (text, phonemes, textgrid)) > 1:
        raise InputError("Send only one of text, phonemes and a TextGrid.")
    if text is not None:
        return _untimed(read_text(text, notation, limits), notation)
    if textgrid is not None:
        return _timed(read_textgrid(textgrid, notation, tier, alphabet, limits))
    if phonemes is None:
        return None
    if not isinstance(phonemes, str):
        limits.check_phonemes(len(phonemes))
        symbols = [each for each in phonemes if isinstance(each, str)]
        if len(symbols) < len(phonemes):
            return _timed(read_intervals(_intervals(phonemes), notation, alphabet, limits))
        phonemes = " ".join(symbols)
    return _untimed([(group,) for group in notation.sequence(phonemes, alphabet, limits)], notation)


def _untimed(transcript: Transcript, notation: Notation) -> Script:
    return Script(with_closures(transcript, set(notation.inventory)), [])


def _timed(phones: list[Phone]) -> Script:
    return Script([((phone.symbol,),) for phone in phones], phones)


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
