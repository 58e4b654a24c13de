"""A made-up clip for tests and benchmarks: the average head, opening and closing its mouth."""

import io
from collections.abc import Mapping
from typing import Any

import av
import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy.ndimage import map_coordinates

from vocaltract.model_folder.catalogue import DEFAULT_VCV_MODEL, SHIPPED

ATLAS_FILE = "atlas.png"


def phantom_frames(count: int = 83, side: int = 84) -> NDArray[np.uint8]:
    """The jaw is down, rises in the middle of the clip, and falls again."""
    atlas = np.asarray(Image.open(SHIPPED / DEFAULT_VCV_MODEL / ATLAS_FILE), np.float32)
    y, x = np.mgrid[:side, :side] / (side - 1)
    jaw = ((y - 0.25) / 0.15).clip(0, 1) * ((0.7 - x) / 0.3).clip(0, 1)
    opening = 0.07 - 0.1 * np.exp(-(((np.linspace(0, 1, count) - 0.5) / 0.13) ** 2))
    last = len(atlas) - 1
    frames = [map_coordinates(atlas, [(y - each * jaw) * last, x * last], order=1) for each in opening]
    return np.array(frames).clip(0, 255).astype(np.uint8)


def encode_video(
    frames: NDArray[np.uint8],
    rate: int,
    container: str = "mp4",
    codec: str = "libx264",
    pixels: str = "yuv420p",
    options: Mapping[str, str] | None = None,
) -> bytes:
    file = io.BytesIO()
    with av.open(file, "w", format=container) as output:
        stream = output.add_stream(codec, rate, dict(options or {}))
        assert isinstance(stream, av.VideoStream)
        stream.cctx.height, stream.cctx.width, stream.cctx.pix_fmt = *frames.shape[1:], pixels
        greys = np.repeat(np.arange(256, dtype=np.uint8)[:, None], 4, 1)
        for frame in frames:
            picture: Any = (frame, greys) if pixels == "pal8" else frame
            output.mux(
                stream.encode(av.VideoFrame.from_ndarray(picture, "pal8" if pixels == "pal8" else "gray"))
            )
        output.mux(stream.encode())
    return file.getvalue()
