"""A file's sound as FFmpeg decodes it, a block at a time and within the limits."""

from collections.abc import Iterable, Iterator
from itertools import groupby

import av
import numpy as np
from av.container import InputContainer

from vocaltract.errors import InputError, LimitError
from vocaltract.limits import Limits
from vocaltract.media.channels import Block
from vocaltract.media.container import FFMPEG_FAULTS, open_media, reading_with_ffmpeg, require_decoder
from vocaltract.media.timeline import Timeline

_BLOCK_VALUES = 1 << 20
# Decoding effort allowed per second of the limit: 192 kHz stereo, or eight channels at 48 kHz.
_VALUES_PER_SECOND = 400_000
_VALUES_PER_PACKET = 800
# Raw AAC, fragmented MP4 and MP3 without a header count the encoder's delay as sound. By their timestamps
# alone, speech comes 21 to 64 ms late, and the tongue is 0.8 to 1.7 mm from the WAV's instead of 0.3 to 0.5.
_UNDECLARED_DELAY = {"aac": 1024, "mp3": 1105}
# A recording that was cut off ends in a broken packet, and joined MP3 files have tags between them.
_TOLERATED_BAD_PACKETS = 4
_TRAILING_TAGS = (b"ID3", b"id3", b"TAG", b"LIS", b"APE")


def open_sound(data: bytes, limits: Limits) -> InputContainer:
    if not data:
        raise InputError("The audio file is empty. Send a recording, such as WAV, FLAC, MP3, WebM or MP4.")
    if len(data) > limits.max_bytes:
        raise LimitError(f"The audio file has {len(data):,} bytes; the limit is {limits.max_bytes:,}.")
    # FFmpeg decodes a video's first picture while opening it, unless that is too large.
    options = {"max_pixels": str(limits.max_pixels)}
    if data[:4] == b"RIFF" and data[8:12] == b"WAVE":
        options |= {"max_size": "16384", "max_probe_packets": "1"}
        # A recorder that streams writes its header before it knows the length, and FFmpeg would stop there.
        declared = 8 + int.from_bytes(data[4:8], "little")
        if len(data) > declared + 1 and data[declared : declared + 3] not in _TRAILING_TAGS:
            options["ignore_length"] = "1"
    return open_media(
        data,
        options,
        "The file is not audio in a known format, or its header is damaged or has no sound after it. "
        "Send a recording, such as WAV, FLAC, MP3, Ogg, WebM or MP4.",
    )


def sound_blocks(container: InputContainer, timeline: Timeline, limits: Limits) -> Iterator[Block]:
    stream = container.streams.best("audio") or next(iter(container.streams.audio), None)
    if not isinstance(stream, av.AudioStream):
        raise InputError("The file has no sound track. Send a recording with sound.")
    require_decoder(stream, "The file's sound is in an unknown codec. Convert it to WAV or FLAC.")
    with reading_with_ffmpeg("The audio is damaged. Export it again."):
        # Joined files can change their form on the way.
        for _, frames in groupby(_frames(container, stream, timeline, limits), _form):
            yield from _gathered(frames)


def _form(frame: av.AudioFrame) -> tuple[str, str, int]:
    return frame.format.name, frame.layout.name, frame.sample_rate


def _frames(
    container: InputContainer, stream: av.AudioStream, timeline: Timeline, limits: Limits
) -> Iterator[av.AudioFrame]:
    effort, good, bad = 0, 0, 0
    for index, packet in enumerate(container.demux(stream)):
        if index == 0 and not packet.has_sidedata("skip_samples"):
            delay = _UNDECLARED_DELAY.get(stream.cctx.codec.canonical_name, 0)
            timeline.delay = delay / stream.cctx.rate if stream.cctx.rate > 0 else 0
        try:
            frames = packet.decode()
        except av.FFmpegError as error:
            bad, frames = bad + 1, []
            if bad > _TOLERATED_BAD_PACKETS or isinstance(error, FFMPEG_FAULTS):
                raise
        values = 0
        for frame in frames:
            timeline.add(frame.time, frame.samples / max(frame.sample_rate, 1))
            values += frame.samples * frame.layout.nb_channels
        good += len(frames)
        effort += max(_VALUES_PER_PACKET, values)
        limits.check_seconds(timeline.seconds, "The audio")
        if effort > max(limits.max_seconds, 60) * _VALUES_PER_SECOND:
            raise LimitError(
                "The audio has too many samples for its length: the limit is "
                f"{limits.max_seconds:g} s of 192 kHz stereo. Convert it to mono at 48 kHz or less."
            )
        yield from frames
    if bad > good:
        raise InputError("The audio is damaged: none of it can be decoded. Export it again.")


def _gathered(frames: Iterable[av.AudioFrame]) -> Iterator[Block]:
    """Frames of one form in large blocks, because NumPy is slow on small ones."""
    fifo = av.AudioFifo()
    to_floats = av.AudioResampler("fltp", threads=1)

    def drained() -> Iterator[Block]:
        if (gathered := fifo.read()) is not None:
            for converted in to_floats.resample(gathered):
                yield Block(converted.to_ndarray().astype(np.float32, copy=False), converted.sample_rate)

    for frame in frames:
        frame.pts = None
        fifo.write(frame)
        if fifo.samples * frame.layout.nb_channels >= _BLOCK_VALUES:
            yield from drained()
    yield from drained()
