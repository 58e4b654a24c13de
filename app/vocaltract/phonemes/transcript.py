"""What was said or is to be said."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace

from vocaltract.errors import InputError
from vocaltract.phonemes.remarks import Guess
from vocaltract.phonemes.symbols import CLOSURE, SILENCE, UNKNOWN, Phone
from vocaltract.phonemes.timing import cut_to

Pronunciation = tuple[str, ...]
Word = tuple[Pronunciation, ...]  # the ways to say it, the usual one first
Transcript = list[Word]

PAUSE: Word = ((SILENCE,),)

_OVERHANG_SECONDS = 0.1


@dataclass
class Script:
    """Whatever the user wrote down of an utterance, in one form."""

    written: list[str]  # the user's words, as spaces part them
    transcript: Transcript = field(default_factory=list)
    places: list[range] = field(default_factory=list)  # in `written`, of each word of the transcript
    phones: list[Phone] = field(default_factory=list)  # empty unless the user gave times
    guessed: list[Guess] = field(default_factory=list)

    @classmethod
    def of_symbols(cls, symbols: Sequence[str]) -> "Script":
        """Each symbol is a word."""
        places = [range(number, number + 1) for number in range(len(symbols))]
        return cls(list(symbols), [((symbol,),) for symbol in symbols], places)

    @classmethod
    def of_phones(cls, phones: list[Phone]) -> "Script":
        return replace(cls.of_symbols([phone.symbol for phone in phones]), phones=phones)

    def add(self, word: Word, place: range) -> None:
        self.transcript.append(word)
        self.places.append(place)

    @property
    def symbols(self) -> set[str]:
        return {symbol for word in self.transcript for way in word for symbol in way} - {UNKNOWN}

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


def usual_symbols(transcript: Transcript) -> list[str]:
    return [symbol for word in transcript for symbol in word[0]]


def with_closures(transcript: Transcript, inventory: Collection[str]) -> Transcript:
    """Where an inventory has `p_cl`, its `p` is the burst alone, so a bare stop gets its closure."""
    completed: Transcript = []
    for word in transcript:
        before = completed[-1][0][-1] if completed else SILENCE
        completed.append(tuple(tuple(_closed(each, before, inventory)) for each in word))
    return completed


def _closed(symbols: Pronunciation, before: str, inventory: Collection[str]) -> Iterable[str]:
    for symbol in symbols:
        if symbol + CLOSURE in inventory and before != symbol + CLOSURE:
            yield symbol + CLOSURE
        yield symbol
        before = symbol
