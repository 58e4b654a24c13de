"""Decoding an MRI video of any usual format, in memory."""

import io
import math
from dataclasses import dataclass
from typing import Any

import av
import numpy as np
from av.stream import Disposition
from numpy.typing import NDArray

from vocaltract.errors import InputError, LimitError, VocalTractError
from vocaltract.limits import DEFAULT_LIMITS, Limits
from vocaltract.media.archive import is_dicom, read_archive
from vocaltract.media.container import open_media
from vocaltract.media.frame_stack import FrameStack, kept_size
from vocaltract.units import Floats

SLOWEST_RATE, FASTEST_RATE = 5, 200
_FEWEST_FRAMES = 3
_FORMATS = "MP4, AVI, WebM, GIF, multi-frame DICOM, a zip of pictures or DICOM files, or .npy"

Times = NDArray[np.float64]


@dataclass(frozen=True)
class Video:
    """Grey frames [frames, height, width], each with its time in seconds from 0."""

    frames: NDArray[Any]
    times: Times
    has_sound: bool = False

    @property
    def frame_rate(self) -> float:
        return float((len(self.times) - 1) / self.times[-1])

    @property
    def duration(self) -> float:
        return len(self.times) / self.frame_rate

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
        raise InputError(f"The video is empty. Send {_FORMATS}.")
    if len(data) > limits.max_bytes:
        raise LimitError(f"The video is larger than {limits.max_bytes} bytes. Cut it into parts.")
    if fps is not None and not SLOWEST_RATE <= fps <= FASTEST_RATE:
        raise InputError(f"fps must be from {SLOWEST_RATE} to {FASTEST_RATE} frames a second, not {fps:g}.")
    stack = FrameStack(limits)
    try:
        rate, times, has_sound = _read(data, stack)
    except VocalTractError:
        raise
    except Exception as error:  # Five libraries read these formats, and their errors share no narrower base.
        raise InputError(f"The file is damaged, or is not a video. Send {_FORMATS}.") from error
    count = len(stack.frames)
    if count < _FEWEST_FRAMES:
        raise InputError(f"The file holds {count} frames, too few to show a movement. Send {_FORMATS}.")
    if fps or times is None:
        if not (rate := fps or rate):
            raise InputError("The file does not state its frame rate. Give it as fps.")
        times = np.arange(count) / rate
    video = Video(stack.drain(), times, has_sound)
    if not SLOWEST_RATE <= round(video.frame_rate, 3) <= FASTEST_RATE:
        raise InputError(
            f"The file states {video.frame_rate:.3g} frames a second, but speech needs {SLOWEST_RATE} to "
            f"{FASTEST_RATE}. If the file is wrong, give the real rate as fps."
        )
    limits.check_seconds(video.duration, "The video")
    return video


def _read(data: bytes, stack: FrameStack) -> tuple[float | None, Times | None, bool]:
    """Fills the stack. Gives the stated rate, each frame's own time if any, and whether there is sound."""
    if data.startswith(np.lib.format.MAGIC_PREFIX):
        _read_array(data, stack)
        return None, None, False
    if data.startswith(b"PK"):
        return read_archive(data, stack), None, False
    if is_dicom(data):
        from vocaltract.media.dicom import read_dicom

        return read_dicom(data, stack).frame_rate, None, False
    return _read_container(data, stack)


def _read_array(data: bytes, stack: FrameStack) -> None:
    file = io.BytesIO(data)
    npy = np.lib.format
    read_header = npy.read_array_header_1_0 if npy.read_magic(file) == (1, 0) else npy.read_array_header_2_0
    shape, column_major, dtype = read_header(file)
    if dtype.kind not in "uifc" or not (len(shape) == 3 or (len(shape) == 4 and shape[3] <= 4)):
        raise InputError(
            f"The array is {dtype.name} of shape {shape}. Save numbers of shape (frames, height, width)."
        )
    values = np.frombuffer(data, dtype, math.prod(shape), file.tell())
    frames = values.reshape(shape, order="F" if column_major else "C")
    if len(shape) == 3 and shape[0] == shape[1] != shape[2]:  # As MATLAB users keep them: time last.
        frames = np.moveaxis(frames, 2, 0)
    stack.expect(*frames.shape[:3])
    for frame in frames:
        stack.add(frame)


def _read_container(data: bytes, stack: FrameStack) -> tuple[float | None, Times | None, bool]:
    # Twice the limit leaves room for a decoder's padding, and lets most refusals state the real size.
    bound = {"max_pixels": str(min(2 * stack.limits.max_pixels, 2**31 - 1))}
    # Left alone, FFmpeg plays a GIF of over 50 frames a second at 10, as browsers do.
    with open_media(data, {"min_delay": "1", **bound}) as container:
        streams = [
            each for each in container.streams.video if Disposition.attached_pic not in each.disposition
        ]
        if not streams:
            raise InputError(f"The file has no picture. Send {_FORMATS}.")
        stream = streams[0]
        if not stream.width:
            raise LimitError(
                f"The frames are damaged, or larger than the limit of {stack.limits.max_pixels} pixels. "
                "Scale the video down, or export it again."
            )
        stream.codec_context.options = {**bound}
        stream.codec_context.thread_count = 1
        packets: list[av.Packet[Any]] = []
        # Counting packets takes no decoding, so a video that is too long is refused at once.
        for packet in container.demux(stream):
            stack.expect(len(packets), stream.height, stream.width)
            packets.append(packet)
        stamps = []
        grey = av.video.reformatter.VideoReformatter()
        for frame in (frame for packet in packets for frame in stream.decode(packet)):
            stack.expect(1, frame.height, frame.width)
            depth = "gray16le" if frame.format.components[0].bits > 8 else "gray"
            size = kept_size(frame.width, frame.height)
            pixels = grey.reformat(frame, *size, depth, interpolation="AREA", threads=1).to_ndarray()
            stack.add(np.rot90(pixels, round(frame.rotation / 90)))
            stamps.append(frame.time)
        times = np.array(stamps, dtype=float)
        ordered = len(times) > 1 and (np.diff(times) > 0).all()
        rate = float(stream.average_rate) if stream.average_rate else None
        return rate, times - times[0] if ordered else None, bool(container.streams.audio)


def resample_frames(frames: Floats, times: NDArray[np.float64], wanted: NDArray[np.float64]) -> Floats:
    """Frames at evenly spaced times: interpolated where they are sparse, averaged where they are dense."""
    positions = np.interp(wanted, times, np.arange(len(times)))
    reach = np.maximum(1, 0.8 * np.gradient(positions))[:, None]
    weights = np.maximum(0, 1 - np.abs(np.arange(len(times)) - positions[:, None]) / reach)
    weights /= weights.sum(1, keepdims=True)
    return np.tensordot(weights.astype(np.float32), frames, 1)
