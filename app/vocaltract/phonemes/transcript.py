"""What was said or is to be said."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, islice, product
from typing import Literal, NamedTuple

from vocaltract.errors import InputError
from vocaltract.phonemes.remarks import Guess
from vocaltract.phonemes.symbols import CLOSURE, SILENCE, UNKNOWN, Phone
from vocaltract.phonemes.timing import cut_to

Pronunciation = tuple[str, ...]
Word = tuple[Pronunciation, ...]  # the ways to say it, the usual one first
Transcript = list[Word]

PAUSE: Word = ((SILENCE,),)

NO_SOUNDS = (PAUSE, ((UNKNOWN,),))

# `signs` are digits and short forms too. A `phoneme` is written apart from the others.
WritingKind = Literal["letters", "signs", "phonemes", "phoneme"]
PHONETIC = ("phonemes", "phoneme")

_OVERHANG_SECONDS = 0.1
_MOST_JOINED_WAYS = 8


class Writing(NamedTuple):
    """Where a word of a transcript stands in its script's text, and how it is written there."""

    start: int
    end: int
    kind: WritingKind


@dataclass
class Script:
    """Whatever the user wrote down of an utterance, in one form."""

    written: list[str]  # the user's words, as spaces part them
    transcript: Transcript = field(default_factory=list)
    places: list[range] = field(default_factory=list)  # in `written`, of each word of the transcript
    phones: list[Phone] = field(default_factory=list)  # empty unless the user gave times
    guessed: list[Guess] = field(default_factory=list)
    writings: list[Writing] = field(default_factory=list)  # of each word of the transcript

    @classmethod
    def of_symbols(cls, symbols: Sequence[str]) -> "Script":
        """Each symbol is a word."""
        places = [range(number, number + 1) for number in range(len(symbols))]
        writings = phoneme_writings(" ".join(symbols))
        return cls(list(symbols), [((symbol,),) for symbol in symbols], places, writings=writings)

    @classmethod
    def of_phones(cls, phones: list[Phone]) -> "Script":
        return replace(cls.of_symbols([phone.symbol for phone in phones]), phones=phones)

    def add(self, word: Word, place: range, writing: Writing) -> None:
        self.transcript.append(word)
        self.places.append(place)
        several = writing.kind == "phoneme" and len(word[0]) > 1
        self.writings.append(writing._replace(kind="phonemes") if several else writing)

    def joined(self, runs: Sequence[range]) -> "Script":
        """With each of these runs of words, which are in order, as one word."""
        transcript, places, writings = list(self.transcript), list(self.places), list(self.writings)
        for run in reversed([each for each in runs if len(each) > 1]):
            own, first, last = slice(run.start, run.stop), run[0], run[-1]
            ways = islice(product(*transcript[own]), _MOST_JOINED_WAYS)
            transcript[own] = [tuple(sum(parts, ()) for parts in ways)]
            places[own] = [range(places[first].start, places[last].stop)]
            writings[own] = [writings[first]._replace(end=writings[last].end)]
        return replace(self, transcript=transcript, places=places, writings=writings)

    @property
    def text(self) -> str:
        return " ".join(self.written)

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


def phoneme_writings(phonemes: str, offset: int = 0) -> list[Writing]:
    """Of each part that single spaces set apart, without the slashes or brackets round it."""
    parts = phonemes.split(" ")
    starts = accumulate((len(part) + 1 for part in parts), initial=offset)
    return [
        Writing(start + len(part) - len(part.lstrip("/[")), start + len(part.rstrip("/],;")), "phoneme")
        for part, start in zip(parts, starts, strict=False)
    ]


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
