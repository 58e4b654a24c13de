"""Frames and their times from a video file that FFmpeg reads."""

from typing import Any

import av
import numpy as np
from numpy.typing import NDArray

from vocaltract.errors import InputError, LimitError
from vocaltract.media.container import open_media, picture_stream, reading_with_ffmpeg, require_decoder
from vocaltract.media.frame_stack import FORMATS, FrameStack, kept_size

_DAMAGED = f"The file is damaged, or is not a video. Send {FORMATS}."


def read_movie(data: bytes, stack: FrameStack) -> tuple[NDArray[np.float64] | None, bool]:
    """Fills the stack. Gives the frames' times on the file's clock, and whether it has sound."""
    # Twice the limit leaves room for a decoder's padding, and lets most refusals state the real size.
    bound = {"max_pixels": str(min(2 * stack.limits.max_pixels, 2**31 - 1))}
    # Left alone, FFmpeg plays a GIF of over 50 frames a second at 10, as browsers do.
    with open_media(data, {"min_delay": "1", **bound}, _DAMAGED) as container:
        if not (stream := picture_stream(container)):
            raise InputError(f"The file has no picture. Send {FORMATS}.")
        require_decoder(stream, "The file's picture is in an unknown codec. Convert it to H.264.")
        if not stream.cctx.width:
            raise LimitError(
                f"The frames are damaged, or larger than the limit of {stack.limits.max_pixels} pixels. "
                "Scale the video down, or export it again."
            )
        stream.cctx.options = {**bound}
        is_avi = container.format.name == "avi"
        packets: list[av.Packet[Any]] = []
        with reading_with_ffmpeg(_DAMAGED):
            # Counting packets takes no decoding, so a video that is too long is refused at once.
            for packet in container.demux(stream):
                stack.expect(len(packets), stream.cctx.height, stream.cctx.width)
                if is_avi:
                    packet.pts = packet.dts
                packets.append(packet)
            stamps = np.array(_decode(packets, stack), dtype=float)
        if is_avi:
            stamps = _avi_times(stamps)
        if (np.isfinite(stamps).all() and (np.diff(stamps) > 0).all()) or not len(stamps):
            return stamps, bool(container.streams.audio)
        rate = stream.guessed_rate or stream.average_rate
        evenly = np.nan_to_num(stamps[0]) + np.arange(len(stamps)) / float(rate) if rate else None
        return evenly, bool(container.streams.audio)


def _decode(packets: "list[av.Packet[Any]]", stack: FrameStack) -> list[float | None]:
    stamps = []
    grey = av.video.reformatter.VideoReformatter()
    for frame in (frame for packet in packets for frame in packet.decode()):
        stack.expect(1, frame.height, frame.width)
        depth = "gray16le" if frame.format.components[0].bits > 8 else "gray"
        size = kept_size(frame.width, frame.height)
        pixels = grey.reformat(frame, *size, depth, interpolation="AREA", threads=1).to_ndarray()
        stack.add(np.rot90(pixels, round(frame.rotation / 90)))
        stamps.append(frame.time)
    return stamps


def _avi_times(slots: NDArray[np.float64]) -> NDArray[np.float64]:
    """AVI has only numbered slots, which B-frames fill out of order and a copy leaves half empty."""
    times = np.sort(slots)
    if len(times) > 2:
        # The first frame is put in slot 0, however late the picture starts.
        times[0] = max(times[0], times[1] - np.median(np.diff(times[1:])))
    return times
