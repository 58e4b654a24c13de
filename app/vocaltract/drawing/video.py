"""An inversion as an MP4 video, with its sound."""

from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

import av
import numpy as np

from vocaltract.drawing.picture import Painter
from vocaltract.inversion.result import Inversion
from vocaltract.units import SAMPLE_RATE, Floats

_HEIGHT = 540
_SOUND_RATE = 48_000
_MARK = "Drawn by vocaltract"


def write_video(inversion: Inversion, file: BinaryIO, samples: Floats | None = None) -> None:
    """H.264 and AAC, which browsers and slide shows play. The samples are 16 kHz mono."""
    painter = Painter(inversion, _HEIGHT)
    hop = SAMPLE_RATE // inversion.frame_rate
    with av.open(file, "w", format="mp4") as container:
        container.metadata["comment"] = _MARK
        video = container.add_stream("h264", inversion.frame_rate, {"preset": "veryfast", "crf": "20"})
        video.cctx.width, video.cctx.height = painter.size
        video.cctx.pix_fmt = "yuv420p"
        sound = None if samples is None else container.add_stream("aac", _SOUND_RATE, layout="mono")
        for index in range(inversion.frames):
            picture = np.asarray(painter.frame(index, timed=True))
            container.mux(video.encode(av.VideoFrame.from_ndarray(picture, "rgb24")))
            if sound is not None and samples is not None:
                piece = av.AudioFrame.from_ndarray(
                    samples[None, index * hop : (index + 1) * hop], "flt", "mono"
                )
                piece.sample_rate, piece.pts = SAMPLE_RATE, index * hop
                container.mux(sound.encode(piece))
        container.mux(video.encode())
        if sound is not None:
            container.mux(sound.encode())


def is_drawn_video(path: Path) -> bool:
    """Whether `write_video` made this file."""
    with suppress(av.FFmpegError), path.open("rb") as file, av.open(file, "r", "mp4") as container:
        return container.metadata.get("comment") == _MARK
    return False
