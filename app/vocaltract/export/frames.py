"""Tables of what was measured in each frame."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from vocaltract.phonemes.symbols import SILENCE, Phone
from vocaltract.units import Floats

DECIMALS = 2
FRAME_COLUMNS = ("frame", "time", "phone")
VARIABLE_COLUMNS = (*FRAME_COLUMNS, "variable", "value")

Frame = tuple[int, float, str]


def labelled_frames(numbers: Sequence[int], times: Sequence[float], phones: Sequence[Phone]) -> list[Frame]:
    """Each frame's number, time and phone. The phone is empty if there are none at all."""
    symbols = np.full(len(times), SILENCE if phones else "", object)
    # A frame on a boundary belongs to the later phone, however the two times were rounded.
    edges = np.searchsorted(np.add(times, 2e-6), [(phone.start, phone.end) for phone in phones])
    for phone, (first, last) in zip(phones, edges, strict=True):
        symbols[first:last] = phone.symbol
    return list(zip(numbers, (round(time, 4) for time in times), symbols, strict=True))


def steady_frames(count: int, frame_rate: int, phones: Sequence[Phone]) -> list[Frame]:
    return labelled_frames(range(count), [number / frame_rate for number in range(count)], phones)


def variable_rows(frames: Sequence[Frame], series: Mapping[str, Floats]) -> Iterator[tuple[object, ...]]:
    """A row of `VARIABLE_COLUMNS` for each frame and variable."""
    for place, frame in enumerate(frames):
        for name, values in series.items():
            yield *frame, name, round(float(values[place]), DECIMALS)
