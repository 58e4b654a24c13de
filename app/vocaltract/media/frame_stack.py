"""Grey frames as they are collected from a file: counted, measured and shrunk one at a time."""

import math
import mmap
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from vocaltract.errors import InputError, LimitError
from vocaltract.limits import Limits

FORMATS = "MP4, AVI, WebM, GIF, multi-frame DICOM, a TIFF stack, a zip of pictures or DICOM files, or .npy"

# The classifier's view is 48 pixels across, so more than this would only take memory.
_KEPT_SIDE = 128
_SMALLEST_SIDE = 32
_FRAMES_A_BLOCK = 64
_LARGEST_VALUE = 1e15


class FrameStack:
    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.frames: list[NDArray[Any]] = []
        self._free: list[NDArray[Any]] = []

    def expect(self, count: int, height: int = 0, width: int = 0) -> None:
        """Refuses further frames that would pass a limit, before they are decoded."""
        if len(self.frames) + count > self.limits.max_video_frames:
            raise LimitError(
                f"The video has more than {self.limits.max_video_frames} frames. Cut it into parts."
            )
        if height * width > self.limits.max_pixels:
            raise LimitError(
                f"The frames are {width} x {height} pixels, and the limit is {self.limits.max_pixels} "
                "pixels a frame. Scale the video down."
            )

    def add(self, frame: NDArray[Any]) -> None:
        """Takes a frame of [height, width], or of [height, width, colour]."""
        height, width = frame.shape[:2]
        self.expect(1, height, width)
        if not can_show_a_head(height, width):
            raise InputError(
                f"Frames of {width} x {height} pixels are too small or too narrow to show a head. "
                "Send frames of 64 to 512 pixels a side."
            )
        # Whole numbers of one or two bytes are kept as such, which bounds a long recording's memory.
        compact = frame.dtype.kind in "iu" and frame.dtype.itemsize <= 2
        kept_type = frame.dtype.newbyteorder("=") if compact else np.dtype(np.float32)
        with np.errstate(over="ignore"):
            frame = (np.abs(frame) if np.iscomplexobj(frame) else frame).astype(np.float32)
        if frame.ndim == 3:
            frame = frame[..., :3].mean(2) if frame.shape[2] >= 3 else frame[..., 0]
        if not compact and not (np.abs(frame) < _LARGEST_VALUE).all():
            raise InputError("The frames hold NaN, infinite or enormous values. Replace those with 0.")
        if (size := kept_size(width, height)) != (width, height):
            frame = np.asarray(Image.fromarray(frame).resize(size, Image.Resampling.HAMMING))
        if self.frames and frame.shape != self.frames[0].shape:
            raise InputError("The frames differ in size. Send the frames of one recording only.")
        self.frames.append(self._room_for(frame.shape, kept_type))
        self.frames[-1][:] = frame.round() if compact else frame

    def _room_for(self, shape: tuple[int, ...], kind: np.dtype[Any]) -> NDArray[Any]:
        """Straight from the system: the allocator keeps freed frames, so `drain` would need double."""
        if not self._free or self._free[-1].dtype != kind:
            pages = mmap.mmap(-1, _FRAMES_A_BLOCK * math.prod(shape) * kind.itemsize)
            self._free = list(np.frombuffer(pages, kind).reshape(-1, *shape))[::-1]
        return self._free.pop()

    def drain(self) -> NDArray[Any]:
        """All the frames as one array. Each is freed as it is copied."""
        stacked = np.empty(
            (len(self.frames), *self.frames[0].shape), np.result_type(*{f.dtype for f in self.frames})
        )
        while self.frames:
            stacked[len(self.frames) - 1] = self.frames[-1]
            self.frames.pop()
        return stacked


def can_show_a_head(height: int, width: int) -> bool:
    return min(height, width) >= max(_SMALLEST_SIDE, max(height, width) / 4)


def kept_size(width: int, height: int) -> tuple[int, int]:
    scale = min(1, _KEPT_SIDE / max(width, height))
    return max(1, round(width * scale)), max(1, round(height * scale))
