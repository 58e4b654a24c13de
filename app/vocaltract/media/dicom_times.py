"""The order and times of DICOM frames, from what their tags say."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vocaltract.errors import InputError
from vocaltract.media.frame_stack import FrameStack

FrameTags = Mapping[str, Any]
"""By keyword, the tags that hold for one frame."""
Column = NDArray[np.float64]

_DATES_AND_TIMES = ("FrameAcquisitionDateTime", "FrameReferenceDateTime", "AcquisitionDateTime")
_CLOCKS = (*_DATES_AND_TIMES, "AcquisitionTime")
_MILLISECONDS = ("TriggerTime", "NominalCardiacTriggerDelayTime", "FrameTimeVector")
_POSITIONS = ("TemporalPositionIndex", "TemporalPositionIdentifier")
_DISPLAY_RATES = ("CineRate", "RecommendedDisplayFrameRate")
_KINDS = {
    "SeriesInstanceUID": "series",
    "ImagePositionPatient": "slices",
    "EchoNumbers": "echoes",
    "ImageType": "kinds",
    "ComplexImageComponent": "kinds",
}
TIMING_TAGS = (*_CLOCKS, *_MILLISECONDS, *_POSITIONS, *_DISPLAY_RATES, *_KINDS, "FrameTime", "InstanceNumber")
_TIME_OF_DAY = re.compile(r"(\d\d):?(\d\d):?(\d\d(?:\.\d+)?)")
_DAY = 86_400


def put_in_time(frames: Sequence[FrameTags], stack: FrameStack) -> Column | None:
    """Sorts the stack as its frames were acquired, and gives their times in seconds if the tags do."""
    if not frames:
        return None
    _check_one_recording(frames)
    clock = max((_clock(frames, keyword) for keyword in _CLOCKS), key=_count_distinct)
    timers = [each / 1000 for each in _distinct_columns(frames, _MILLISECONDS)]
    numbers = np.array([number(frame, "InstanceNumber", 0) for frame in frames])
    order = np.lexsort([clock, *timers, *_distinct_columns(frames, _POSITIONS), numbers][::-1])
    stack.frames = [stack.frames[index] for index in order]
    for times in (clock, *timers):
        if (np.diff(times[order]) > 0).all():
            return times[order]
    rate = _rate(frames[order[0]], clock[order])
    return np.arange(len(frames), dtype=np.float64) / rate if rate else None


def number(frame: FrameTags, keyword: str, default: float = np.nan) -> float:
    """A tag's value, or the default if it is missing, empty or not one number."""
    value = frame.get(keyword)
    return float(value) if isinstance(value, int | float) and abs(value) < 1e15 else default


def _check_one_recording(frames: Sequence[FrameTags]) -> None:
    for keyword, kind in _KINDS.items():
        count = len({str(frame.get(keyword)) for frame in frames})
        # Some exporters give every frame a series or a position of its own.
        if 1 < count < len(frames):
            raise InputError(
                f"The DICOM frames are of {count} {kind}, by {keyword}. Send one midsagittal recording only."
            )


def _clock(frames: Sequence[FrameTags], keyword: str) -> Column:
    """Seconds from the first frame, or zeros unless every frame has the time. Midnight may pass."""
    date_length = 8 if keyword in _DATES_AND_TIMES else 0
    seconds = []
    for frame in frames:
        if not (match := _TIME_OF_DAY.match(str(frame.get(keyword)).strip(), date_length)):
            return np.zeros(len(frames))
        seconds.append(3600 * int(match[1]) + 60 * int(match[2]) + float(match[3]))
    return np.array([(each - seconds[0] + _DAY / 2) % _DAY - _DAY / 2 for each in seconds])


def _count_distinct(column: Column) -> int:
    return len(np.unique(column))


def _distinct_columns(frames: Sequence[FrameTags], keywords: Sequence[str]) -> list[Column]:
    """Those that tell every frame from every other. One that starts again would shuffle the frames."""
    columns = (np.array([number(frame, keyword) for frame in frames]) for keyword in keywords)
    return [each for each in columns if np.isfinite(each).all() and _count_distinct(each) == len(frames)]


def _rate(first: FrameTags, clock: Column) -> float | None:
    """A stated rate that agrees with a clock too coarse to time each frame, or else the clock's own."""
    milliseconds = number(first, "FrameTime")
    stated = [
        1000 / milliseconds if milliseconds > 0 else 0,
        *(number(first, each) for each in _DISPLAY_RATES),
    ]
    ticks = np.flatnonzero(np.diff(clock)) + 1
    resolution = np.diff(clock)[ticks - 1].min(initial=np.inf)
    for rate in stated:
        if rate > 0 and np.ptp(clock - np.arange(len(clock)) / rate) <= resolution + 1 / rate:
            return rate
    return float((ticks[-1] - ticks[0]) / (clock[ticks[-1]] - clock[ticks[0]])) if len(ticks) > 1 else None
