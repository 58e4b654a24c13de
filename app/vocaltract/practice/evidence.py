"""What the judge is told about each sound of a target, for training and serving alike."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from vocaltract.phonemes.sounds import VOWELS
from vocaltract.phonemes.symbols import SILENCE, Phone
from vocaltract.phonemes.timing import edge_seconds, frames_of
from vocaltract.practice.hearing import Hearing
from vocaltract.practice.mergers import merged_with
from vocaltract.practice.search.takes import Slot, Take
from vocaltract.units import Floats

CLUES = 19
# The clues before this one are log probabilities, in units of so much.
ACCEPTED_CLUE, LOG_UNIT = 10, 4

_LEAST_LOG = -12
# Frames this far outside a slot show what its neighbours were.
_REACH = 2


class Place(NamedTuple):
    """A sound of the target where it falls in the attempt, and the symbols beside it.

    Where speech was heard that the target lacks, the slot has the symbol of silence.
    """

    slot: Phone
    before: str
    after: str
    variants: frozenset[str] = frozenset()
    stressed: bool = False  # known only of a syllable said alone
    alone: bool = False  # whether its word has a pause on either side

    @classmethod
    def untimed(cls, symbol: str, after: str = SILENCE) -> "Place":
        """For asking what is `accepted` for a sound, apart from any attempt."""
        return cls(Phone(symbol, 0, 0), SILENCE, after)


def places_of(slots: Sequence[Phone], inventory: Sequence[str]) -> list[Place]:
    """For every sound of the target, found or not."""
    beside = [
        each.symbol if each.end > each.start and each.symbol in inventory else SILENCE for each in slots
    ]
    return [
        Place(*each)
        for each in zip(slots, [SILENCE, *beside], [*beside[1:], SILENCE], strict=False)
        if each[0].symbol in inventory[1:]
    ]


def places_in(takes: Sequence[Take], attempt: Hearing, inventory: Sequence[str]) -> list[list[Place]]:
    """For each slot of each take."""
    rate = attempt.inversion.frame_rate
    own = [[each for each in take.slots if each.symbol in inventory] for take in takes]
    sounds = [slot for slots in own for slot in slots if slot.symbol != SILENCE]
    starts = [each.frames.start for each in sounds]

    def beside(slot: Slot, step: int) -> str:
        at = (bisect_right if step > 0 else bisect_left)(starts, slot.frames.start) + min(step, 0)
        if not 0 <= at < len(sounds):
            return SILENCE
        one, other = (slot, sounds[at])[::step]
        return SILENCE if attempt.pauses[one.frames.stop : other.frames.start].any() else sounds[at].symbol

    def places(slots: list[Slot]) -> Iterator[Place]:
        alone = bool(slots) and beside(slots[0], -1) == beside(slots[-1], 1) == SILENCE
        stressed = alone and sum(each.symbol in VOWELS for each in slots) == 1
        for each in slots:
            phone = Phone(
                each.symbol, edge_seconds(each.frames.start, rate), edge_seconds(each.frames.stop, rate)
            )
            yield Place(phone, beside(each, -1), beside(each, 1), each.variants, stressed, alone)

    return [list(places(slots)) for slots in own]


def accepted(place: Place, inventory: Sequence[str], language: str | None) -> Floats:
    """For each symbol, 1 if it is right in this place."""
    symbol = place.slot.symbol
    merged = merged_with(symbol, place.after, stressed=place.stressed) if language == "en" else {symbol}
    same = merged | place.variants
    return np.array([each in same for each in inventory], np.float32)


def clues(attempt: Hearing, place: Place, inventory: Sequence[str], language: str | None) -> Floats:
    """[symbol, clue]: how each of two models hears the symbol there, and how it stands to the target."""
    span = frames_of(place.slot, attempt.inversion.frame_rate)
    own, both = attempt.ears[:, span].clip(_LEAST_LOG), attempt.log_posteriors
    frames, table = own.shape[1], np.zeros((CLUES, len(inventory)), np.float32)
    middle = own[:, frames // 3 : frames - frames // 3]
    summaries = own.mean(axis=1), np.log(np.exp(own).mean(axis=1)), own.max(axis=1), middle.mean(axis=1)
    beside = both.take([span.start - _REACH, span.stop + _REACH - 1], 0, mode="clip").clip(_LEAST_LOG)
    table[:ACCEPTED_CLUE] = np.concatenate([*summaries, beside]) / LOG_UNIT
    table[ACCEPTED_CLUE] = accepted(place, inventory, language)
    for row, symbol in enumerate((place.slot.symbol, place.before, place.after), ACCEPTED_CLUE + 1):
        table[row, inventory.index(symbol)] = 1
    lasts = np.log(min(frames, 20) / 5)
    facts = place.before == SILENCE, place.after == SILENCE, lasts, frames == 1, place.alone
    table[-len(facts) :] = np.array(facts)[:, None]
    return table.T
