"""Decoding an MRI video of any usual format, in memory."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vocaltract.errors import InputError, LimitError
from vocaltract.limits import DEFAULT_LIMITS, Limits
from vocaltract.media.archive import is_dicom, read_archive
from vocaltract.media.arrays import read_array
from vocaltract.media.dicom_times import put_in_time
from vocaltract.media.frame_stack import FORMATS, FrameStack
from vocaltract.media.movie import read_movie
from vocaltract.media.pictures import TIFF_SIGNATURES, read_picture
from vocaltract.units import Floats

SLOWEST_RATE, FASTEST_RATE = 5, 200
_FEWEST_FRAMES = 3

Times = NDArray[np.float64]


@dataclass(frozen=True)
class Video:
    """Grey frames [frames, height, width], each with its time in seconds from 0."""

    frames: NDArray[Any]
    times: Times
    has_sound: bool = False
    stamps: Times | None = None
    """The frames' times on the file's own clock, which its sound shares."""

    @property
    def frame_rate(self) -> float:
        return float((len(self.times) - 1) / self.times[-1])

    @property
    def duration(self) -> float:
        return len(self.times) / self.frame_rate

    def time_in_sound(self, time: float) -> float:
        """Where an instant of the picture lies in the sound, counted from the first frame."""
        return (
            time if self.stamps is None else float(np.interp(time, self.times, self.stamps) - self.stamps[0])
        )

    def between(self, start: float, end: float) -> NDArray[Any]:
        first, last = np.searchsorted(self.times, [start, end])
        return self.frames[max(0, first - 1) : last + 1]

    def mean_frame(self, start: float = 0, end: float = math.inf) -> Floats:
        mean: Floats = self.between(start, end).mean(0, dtype=np.float32)
        return mean

    def at(self, times: Times) -> Floats:
        """Frames at two or more evenly spaced times."""
        margin = times[1] - times[0]
        first, last = np.searchsorted(self.times, [times[0] - margin, times[-1] + margin])
        near = slice(max(0, first - 1), last + 1)
        return resample_frames(self.frames[near].astype(np.float32), self.times[near], times)


def decode_video(data: bytes, limits: Limits = DEFAULT_LIMITS, fps: float | None = None) -> Video:
    """The video in a file's bytes. `fps` replaces the rate that the file states."""
    if not data:
        raise InputError(f"The video is empty. Send {FORMATS}.")
    if len(data) > limits.max_bytes:
        raise LimitError(f"The video is larger than {limits.max_bytes} bytes. Cut it into parts.")
    if fps is not None and not SLOWEST_RATE <= fps <= FASTEST_RATE:
        raise InputError(f"fps must be from {SLOWEST_RATE} to {FASTEST_RATE} frames a second, not {fps:g}.")
    stack = FrameStack(limits)
    stamps, has_sound = _read(data, stack)
    count = len(stack.frames)
    if count < _FEWEST_FRAMES:
        raise InputError(f"The file holds {count} frames, too few to show a movement. Send {FORMATS}.")
    if fps:
        times = np.arange(count, dtype=np.float64) / fps
    elif stamps is None:
        raise InputError(
            "The file does not state its frame rate, or its times contradict it. Give it as fps."
        )
    else:
        times = stamps - stamps[0]
    video = Video(stack.drain(), times, has_sound, stamps)
    if not SLOWEST_RATE <= round(video.frame_rate, 3) <= FASTEST_RATE:
        raise InputError(
            f"The file states {video.frame_rate:.3g} frames a second, but speech needs {SLOWEST_RATE} to "
            f"{FASTEST_RATE}. If the file is wrong, give the real rate as fps."
        )
    limits.check_seconds(video.duration, "The video")
    return video


def _read(data: bytes, stack: FrameStack) -> tuple[Times | None, bool]:
    """Fills the stack. Gives the frames' rising times if the file has them, and whether it has sound."""
    if is_dicom(data):  # First, because it may also begin as a TIFF does.
        from vocaltract.media.dicom import read_dicom

        return put_in_time(read_dicom(data, stack), stack), False
    if data.startswith(b"PK"):
        return read_archive(data, stack), False
    if data.startswith(np.lib.format.MAGIC_PREFIX):
        read_array(data, stack)
    elif data.startswith(TIFF_SIGNATURES):
        read_picture(data, stack, "The TIFF file")
    else:
        return read_movie(data, stack)
    return None, False


def resample_frames(frames: Floats, times: NDArray[np.float64], wanted: NDArray[np.float64]) -> Floats:
    """Frames at evenly spaced times: interpolated where they are sparse, averaged where they are dense."""
    positions = np.interp(wanted, times, np.arange(len(times)))
    reach = np.maximum(1, 0.8 * np.gradient(positions))[:, None]
    weights = np.maximum(0, 1 - np.abs(np.arange(len(times)) - positions[:, None]) / reach)
    weights /= weights.sum(1, keepdims=True)
    return np.tensordot(weights.astype(np.float32), frames, 1)
