"""Frames from a NumPy file, whose axes have no names."""

import io
import math
from tokenize import TokenError
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vocaltract.errors import InputError
from vocaltract.media.damage import reading_with
from vocaltract.media.frame_stack import FrameStack, can_show_a_head

_DAMAGED = "The .npy file is damaged or cut off. Save it again."
# Real scans of three corpora, with noise added, give a ratio of 8 or more.
_CLEARLY_MORE = 4
_SAMPLED_SIDE = 64


def read_array(data: bytes, stack: FrameStack) -> None:
    file = io.BytesIO(data)
    npy = np.lib.format
    with reading_with("numpy", _DAMAGED, TokenError):
        first_version = npy.read_magic(file) == (1, 0)
        read_header = npy.read_array_header_1_0 if first_version else npy.read_array_header_2_0
        shape, column_major, dtype = read_header(file)
    is_stack = len(shape) == 3 or (len(shape) == 4 and shape[3] <= 4)
    if dtype.kind not in "uifc" or not is_stack or min(shape) < 1:
        raise InputError(
            f"The array is {dtype.name} of shape {shape}. Save numbers of shape (frames, height, width)."
        )
    if math.prod(shape) * dtype.itemsize > len(data) - file.tell():
        raise InputError(_DAMAGED)
    values = np.frombuffer(data, dtype, math.prod(shape), file.tell())
    frames = values.reshape(shape, order="F" if column_major else "C")
    if frames.ndim == 3 and _time_is_last(frames):
        frames = np.moveaxis(frames, 2, 0)
    stack.expect(*frames.shape[:3])
    for frame in frames:
        stack.add(frame)


def _time_is_last(array: NDArray[Any]) -> bool:
    """Whether the array is (height, width, frames), as MATLAB's users keep it."""
    first, middle, last = array.shape
    if first != middle == last or not can_show_a_head(first, middle):
        return False
    if not can_show_a_head(middle, last):
        return True
    sample = array[tuple(slice(None, None, math.ceil(size / _SAMPLED_SIDE)) for size in array.shape)]
    time_first, time_last = (_detail(sample, axis) for axis in (0, 2))
    if time_last > _CLEARLY_MORE * time_first:
        return True
    if first != middle or time_first > _CLEARLY_MORE * time_last:
        return False
    raise InputError(
        f"It is unclear whether time is the first or the last axis of the array of shape {array.shape}. "
        "Save it as (frames, height, width, 1)."
    )


def _detail(array: NDArray[Any], axis: int) -> float:
    """What the mean along an axis shows besides stripes. A head survives the mean over time only."""
    with np.errstate(all="ignore"):
        picture = (np.abs(array) if np.iscomplexobj(array) else array).mean(axis, dtype=np.float64)
        return float((picture - picture.mean(0) - picture.mean(1, keepdims=True)).var())
