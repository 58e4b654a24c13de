"""Opening a sound or video file that lies in memory."""

import io
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import av
from av.container import InputContainer
from av.stream import Disposition

from vocaltract.errors import InputError

# Containers that hold their own data. Playlists and scripts, which name other files, are not among them.
_FORMATS = (
    "wav,w64,nistsphere,flac,mp3,ogg,aac,aiff,caf,au,amr,wv,ape,ac3,eac3,voc,ircam,sox,"
    "matroska,mov,asf,avi,mpegts,mpeg,flv,nut,gif,apng,yuv4mpegpipe"
)
_USUAL_CODECS = {
    "aac",
    "flac",
    "mp3",
    "opus",
    "vorbis",
    "gif",
    "h264",
    "hevc",
    "mjpeg",
    "mpeg4",
    "vp8",
    "vp9",
}
# These tell of FFmpeg's build or of how it was called. Bad data gives nearly every other code.
FFMPEG_FAULTS = (
    av.error.BSFNotFoundError,
    av.error.FilterNotFoundError,
    av.error.OptionNotFoundError,
    av.error.PyAVCallbackError,
)


@contextmanager
def reading_with_ffmpeg(refusal: str) -> Iterator[None]:
    """Turns FFmpeg's failure on bad data into an `InputError`."""
    try:
        yield
    except FFMPEG_FAULTS:
        raise
    except av.FFmpegError as error:
        raise InputError(refusal) from error


def open_media(data: bytes, options: Mapping[str, str], refusal: str) -> InputContainer:
    """A container that can open no other file or URL.

    The options go to FFmpeg's demuxer, and to the decoders that it runs while opening the file.
    """
    with reading_with_ffmpeg(refusal):
        return av.open(
            io.BytesIO(data),
            "r",
            options=options,
            container_options={"format_whitelist": _FORMATS, "protocol_whitelist": "none"},
        )


def picture_stream(container: InputContainer) -> av.VideoStream | None:
    """The moving picture, which an album's cover is not."""
    moving = (each for each in container.streams.video if Disposition.attached_pic not in each.disposition)
    return next(moving, None)


def require_decoder(stream: av.AudioStream | av.VideoStream, refusal: str) -> None:
    decoder: Any = stream.cctx  # PyAV's types leave out that it is None for an unknown codec.
    if decoder is None:
        if missing := _USUAL_CODECS - av.codecs_available:
            raise RuntimeError(f"PyAV's FFmpeg was built without {', '.join(sorted(missing))}.")
        raise InputError(refusal)
    decoder.thread_count = 1
