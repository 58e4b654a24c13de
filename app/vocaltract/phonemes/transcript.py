"""What was said or is to be said, without times."""

from collections.abc import Collection, Iterable

from vocaltract.phonemes.notation import CLOSURE
from vocaltract.phonemes.symbols import SILENCE

Pronunciation = tuple[str, ...]
Word = tuple[Pronunciation, ...]  # the ways to say it, the usual one first
Transcript = list[Word]

PAUSE: Word = ((SILENCE,),)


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
