"""Giving phonemes their times: from the user, or from a model's typical durations."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from vocaltract.errors import InputError
from vocaltract.limits import DEFAULT_LIMITS, Limits
from vocaltract.phonemes.alphabets.notation import Alphabet, Dialect, Notation
from vocaltract.phonemes.alphabets.reader import PhonemeReader
from vocaltract.phonemes.symbols import SILENCE, UNKNOWN, Phone

# Times that were rounded on their way here may overlap by this much.
_ROUNDING_SECONDS = 0.001
_USUAL_SECONDS = 0.08
_PAUSE_SECONDS = 0.24
_SHORTEST_UTTERANCE_SECONDS = 0.6
# Typical durations come from running speech. A word alone is said more slowly, and must be watchable.
_SHORT_WORD_PHONEMES = 4
_SHORT_WORD_STRETCH = 2.2


def with_typical_times(
    symbols: Sequence[str], durations: Mapping[str, float], frame_rate: int
) -> list[Phone]:
    """The phonemes end to end from 0 s, each a whole number of frames long."""
    stretch = 1 + (_SHORT_WORD_STRETCH - 1) * min(1, _SHORT_WORD_PHONEMES / len(symbols))
    seconds = np.array(
        [
            _PAUSE_SECONDS if each in (SILENCE, UNKNOWN) else stretch * durations.get(each, _USUAL_SECONDS)
            for each in symbols
        ]
    ).clip(1 / frame_rate)
    seconds *= max(1, _SHORTEST_UTTERANCE_SECONDS / seconds.sum())
    ends = (np.round(seconds * frame_rate).cumsum() / frame_rate).tolist()
    return [Phone(*each) for each in zip(symbols, [0.0, *ends], ends, strict=False)]


def read_intervals(
    intervals: Sequence[Phone],
    notation: Notation,
    alphabet: Alphabet | None = None,
    limits: Limits = DEFAULT_LIMITS,
    dialect: Dialect | None = None,
) -> list[Phone]:
    """Labelled intervals as phones of the inventory. A label of several sounds shares its time evenly."""
    if not intervals:
        raise InputError("There are no phonemes. Send at least one, with its symbol, start and end.")
    limits.check_phonemes(len(intervals))
    limits.check_phonemes(sum(len(interval.symbol) for interval in intervals) // 32)
    groups = PhonemeReader(notation, alphabet, dialect).labels([interval.symbol for interval in intervals])
    limits.check_phonemes(sum(map(len, groups)))
    phones: list[Phone] = []
    reached = 0.0
    for number, (interval, symbols) in enumerate(zip(intervals, groups, strict=True), 1):
        start, end = interval.start, interval.end
        if symbols == (SILENCE,) and start == end:
            continue
        _check_times(interval, number, reached)
        limits.check_seconds(end, f"The sequence, whose phoneme {number} ends at {end:g} s,")
        start, reached = max(start, reached), max(end, reached)
        edges = [start + (reached - start) * part / len(symbols) for part in range(len(symbols))]
        phones += map(Phone, symbols, edges, [*edges[1:], reached])
    if not phones:
        raise InputError("The phonemes cover no time. Each must end after it starts.")
    return phones


def _check_times(interval: Phone, number: int, reached: float) -> None:
    start, end = interval.start, interval.end
    which = f"Phoneme {number} ({interval.symbol[:40]!r}, {start:g} to {end:g} s)"
    if not (math.isfinite(start) and math.isfinite(end)) or start < -_ROUNDING_SECONDS:
        raise InputError(f"{which} needs times that are finite seconds, from 0 up.")
    if end <= max(start, 0):
        raise InputError(f"{which} must end after it starts.")
    if start < reached - _ROUNDING_SECONDS:
        raise InputError(
            f"{which} overlaps the one before it, which ends at {reached:g} s. "
            "Put the phonemes in order, without overlap."
        )


def first_frame(seconds: float, frame_rate: int) -> int:
    """The first frame at or after a time."""
    return math.ceil(seconds * frame_rate - 1e-4)


def edge_seconds(frame: int, frame_rate: int) -> float:
    """Where a stretch that begins with this frame starts: midway from the frame before."""
    return max(frame - 0.5, 0) / frame_rate


def frames_of(phone: Phone, frame_rate: int) -> slice:
    """The frames whose instants lie within a phone."""
    return slice(first_frame(phone.start, frame_rate), first_frame(phone.end, frame_rate))


def run_starts(indices: NDArray[np.intp]) -> NDArray[np.intp]:
    """Where each run of one value starts."""
    changed = np.ones(len(indices), bool)
    changed[1:] = indices[1:] != indices[:-1]
    return changed.nonzero()[0]


def phones_of_runs(indices: NDArray[np.intp], symbols: Sequence[str], frame_rate: int) -> list[Phone]:
    """A phone for each run of frames with one index. A boundary lies midway between two frames."""
    starts = run_starts(indices)
    times = [0.0, *((starts[1:] - 0.5) / frame_rate).tolist(), len(indices) / frame_rate]
    return list(map(Phone, [symbols[index] for index in indices[starts].tolist()], times, times[1:]))


def cut_to(phones: list[Phone], seconds: float) -> list[Phone]:
    """Phones made of whole frames, with the last one ending where the recording does."""
    return [*phones[:-1], *(Phone(last.symbol, last.start, min(last.end, seconds)) for last in phones[-1:])]


def frame_indices(
    phones: Sequence[Phone], inventory: Sequence[str], frame_rate: int, seconds: float = 0
) -> NDArray[np.intp]:
    """The inventory's index of the phone at each frame's instant, to the last phone's end or `seconds`."""
    index_of = {symbol: index for index, symbol in enumerate(inventory)}
    # A speaking mouth is, on average, that of a neutral vowel.
    index_of.setdefault(UNKNOWN, index_of.get("ə", 0))
    indices = np.zeros(max(1, first_frame(max(phones[-1].end, seconds), frame_rate)), np.intp)
    for phone in phones:
        if phone.symbol not in index_of:
            raise InputError(f"Unknown phoneme {phone.symbol!r}. This model knows: {' '.join(inventory)}")
        indices[frames_of(phone, frame_rate)] = index_of[phone.symbol]
    return indices
