"""Opening a sound or video file that lies in memory."""

import io
from collections.abc import Mapping

import av
from av.container import InputContainer

# Containers that hold their own data. Playlists and scripts, which name other files, are not among them.
_FORMATS = (
    "wav,w64,nistsphere,flac,mp3,ogg,aac,aiff,caf,au,amr,wv,ape,ac3,eac3,voc,ircam,sox,"
    "matroska,mov,asf,avi,mpegts,mpeg,flv,nut,gif,apng,yuv4mpegpipe"
)


def open_media(data: bytes, options: Mapping[str, str] | None = None) -> InputContainer:
    """A container that can open no other file or URL. Raises `av.FFmpegError` if the bytes are not media.

    The options go to FFmpeg's demuxer, and to the decoders that it runs while opening the file.
    """
    return av.open(
        io.BytesIO(data),
        "r",
        options=dict(options or {}),
        container_options={"format_whitelist": _FORMATS, "protocol_whitelist": "none"},
    )
