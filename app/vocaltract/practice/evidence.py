"""What the judge is told about each sound of a target, for training and serving alike."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from vocaltract.phonemes.symbols import SILENCE, Phone
from vocaltract.phonemes.timing import frames_of
from vocaltract.units import Floats

CLUES = 15
# The clues before this one are log probabilities, in units of so much.
ACCEPTED_CLUE, LOG_UNIT = 8, 4

_LEAST_LOG = -12
# Sounds that accents merge, or that stand for each other without stress. Either is right for the other.
_ENGLISH_MERGERS = ({"ə", "ʌ"}, {"ə", "ɪ"}, {"ɚ", "ɝ", "ɹ"}, {"ɑ", "ɔ"})
# And those that English does not tell apart before a certain sound, as in "beard" and "sing".
_MERGED_BEFORE = {
    "ɹ": ({"ɪ", "i"}, {"ɛ", "eɪ", "æ"}, {"ʊ", "u"}, {"ɔ", "oʊ"}),
    "ŋ": ({"ɪ", "i"}, {"æ", "eɪ"}),
}


class Place(NamedTuple):
    """A sound of the target where it falls in the attempt, and the symbols beside it."""

    slot: Phone
    before: str
    after: str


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


def accepted(place: Place, inventory: Sequence[str], language: str | None) -> Floats:
    """For each symbol, 1 if it is right in this place."""
    symbol = place.slot.symbol
    mergers = (*_ENGLISH_MERGERS, *_MERGED_BEFORE.get(place.after, ())) if language == "en" else ()
    same = {symbol}.union(*(group for group in mergers if symbol in group))
    return np.array([each in same for each in inventory], np.float32)


def clues(
    ears: Floats, place: Place, inventory: Sequence[str], language: str | None, frame_rate: int
) -> Floats:
    """[symbol, clue]: how each of two models hears the symbol there, and how it stands to the target."""
    own = ears[:, frames_of(place.slot, frame_rate)].clip(_LEAST_LOG)
    frames, table = own.shape[1], np.zeros((CLUES, len(inventory)), np.float32)
    middle = own[:, frames // 3 : frames - frames // 3]
    summaries = own.mean(axis=1), np.log(np.exp(own).mean(axis=1)), own.max(axis=1), middle.mean(axis=1)
    table[:ACCEPTED_CLUE] = np.concatenate(summaries) / LOG_UNIT
    table[ACCEPTED_CLUE] = accepted(place, inventory, language)
    for row, symbol in enumerate((place.slot.symbol, place.before, place.after), ACCEPTED_CLUE + 1):
        table[row, inventory.index(symbol)] = 1
    table[-3:] = [[place.before == SILENCE], [place.after == SILENCE], [np.log(min(frames, 20) / 5)]]
    return table.T
