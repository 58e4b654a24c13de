"""Decoding a recording of any usual format to 16 kHz mono, in memory."""

from collections.abc import Iterable, Iterator
from itertools import groupby

import av
import numpy as np
from av.container import InputContainer

from vocaltract.errors import InputError, LimitError
from vocaltract.limits import DEFAULT_LIMITS, Limits
from vocaltract.media.channels import Block, mix_down
from vocaltract.media.container import open_media
from vocaltract.units import SAMPLE_RATE, Floats

_BLOCK_VALUES = 1 << 20
_SAMPLE_RATES = range(1000, 768_001)
# Decoding effort allowed per second of the limit: 192 kHz stereo, or eight channels at 48 kHz.
_VALUES_PER_SECOND = 400_000
_VALUES_PER_PACKET = 800
# Samples that these encoders put before the sound. FFmpeg drops them only if the file declares them.
_ENCODER_DELAY = {"aac": 1024, "mp3": 1105}
# A recording that was cut off ends in a broken packet, and joined MP3 files have tags between them.
_TOLERATED_BAD_PACKETS = 4
_TRAILING_TAGS = (b"ID3", b"id3", b"TAG", b"LIS", b"APE")


def decode_audio(data: bytes, limits: Limits = DEFAULT_LIMITS) -> Floats:
    """The sound in a file's bytes, as 16 kHz mono samples. The format is told from the bytes alone."""
    if not data:
        raise InputError("The audio file is empty. Send a recording, such as WAV, FLAC, MP3, WebM or MP4.")
    if len(data) > limits.max_bytes:
        raise LimitError(f"The audio file has {len(data):,} bytes; the limit is {limits.max_bytes:,}.")
    return _to_samples(_decoded(data, limits), limits)


def convert_samples(samples: Floats, rate: int = SAMPLE_RATE, limits: Limits = DEFAULT_LIMITS) -> Floats:
    """Floats from -1 to 1 as [sample] or [sample, channel], checked and made 16 kHz mono."""
    if samples.dtype.kind != "f":
        raise InputError(f"Samples must be floats from -1 to 1, not {samples.dtype}.")
    if samples.ndim not in (1, 2) or (
        samples.ndim == 2 and not 0 < samples.shape[1] <= min(len(samples), 64)
    ):
        raise InputError(f"Samples must be shaped [sample] or [sample, channel], not {list(samples.shape)}.")
    return _to_samples([Block(np.atleast_2d(samples.T).astype(np.float32, copy=False), rate)], limits)


def _to_samples(blocks: Iterable[Block], limits: Limits) -> Floats:
    samples = mix_down(_checked(blocks, limits))
    if not len(samples):
        raise InputError("The audio holds no samples. Was the recording stopped before it began?")
    return samples


def _checked(blocks: Iterable[Block], limits: Limits) -> Iterator[Block]:
    seconds = 0.0
    for block in blocks:
        if block.rate not in _SAMPLE_RATES:
            raise InputError(f"The audio's sample rate is {block.rate} Hz; it must be from 1 to 768 kHz.")
        seconds += block.channels.shape[1] / block.rate
        limits.check_seconds(seconds, "The audio")
        if block.channels.size:
            yield block


def _riff_length(data: bytes) -> int | None:
    return 8 + int.from_bytes(data[4:8], "little") if data[:4] == b"RIFF" and data[8:12] == b"WAVE" else None


def _options(data: bytes, limits: Limits) -> dict[str, str]:
    # FFmpeg decodes a video's first picture while opening it, unless that is too large.
    options = {"max_pixels": str(limits.max_pixels)}
    if (declared := _riff_length(data)) is not None:
        options |= {"max_size": "16384", "max_probe_packets": "1"}
        # A recorder that streams writes its header before it knows the length.
        if len(data) > declared + 1 and data[declared : declared + 3] not in _TRAILING_TAGS:
            options["ignore_length"] = "1"
    return options


def _decoded(data: bytes, limits: Limits) -> Iterator[Block]:
    try:
        container = open_media(data, _options(data, limits))
    except (av.FFmpegError, OSError, ValueError) as error:
        raise InputError(
            "The file is not audio in a known format, or its header is damaged or has no sound after it. "
            "Send a recording, such as WAV, FLAC, MP3, Ogg, WebM or MP4."
        ) from error
    with container:
        try:
            # Joined files can change their form on the way.
            for _, frames in groupby(_frames(container, limits), _form):
                yield from _gathered(frames)
        except (av.FFmpegError, OSError) as error:
            raise InputError(f"The audio is damaged: {error.strerror}. Export it again.") from error


def _form(frame: av.AudioFrame) -> tuple[str, str, int]:
    return frame.format.name, frame.layout.name, frame.sample_rate


def _frames(container: InputContainer, limits: Limits) -> Iterator[av.AudioFrame]:
    stream = container.streams.best("audio")
    if not isinstance(stream, av.AudioStream):
        raise InputError("The file has no sound track. Send a recording with sound.")
    if stream.codec_context is None:
        raise InputError("The file's sound is in an unknown codec. Convert it to WAV or FLAC.")
    stream.codec_context.thread_count = 1
    effort, seconds, good, bad = 0, 0.0, 0, 0
    for index, packet in enumerate(container.demux(stream)):
        if index == 0 and packet.size:
            _declare_encoder_delay(packet, stream.codec_context.codec.canonical_name)
        try:
            frames = stream.decode(packet)
        except av.FFmpegError:
            bad, frames = bad + 1, []
            if bad > _TOLERATED_BAD_PACKETS:
                raise
        good += len(frames)
        effort += max(_VALUES_PER_PACKET, sum(frame.samples * frame.layout.nb_channels for frame in frames))
        seconds += sum(frame.samples / max(frame.sample_rate, 1) for frame in frames)
        limits.check_seconds(seconds, "The audio")
        if effort > max(limits.max_seconds, 60) * _VALUES_PER_SECOND:
            raise LimitError(
                "The audio has too many samples for its length: the limit is "
                f"{limits.max_seconds:g} s of 192 kHz stereo. Convert it to mono at 48 kHz or less."
            )
        yield from frames
    if bad > good:
        raise InputError("The audio is damaged: none of it can be decoded. Export it again.")


def _declare_encoder_delay(packet: "av.Packet[av.AudioStream]", codec: str) -> None:
    """Tells the decoder to skip the delay in a fragmented MP4, raw AAC or an MP3 without a header."""
    if codec in _ENCODER_DELAY and not packet.has_sidedata("skip_samples"):
        kind = av.packet.packet_sidedata_type_from_literal("skip_samples")
        skip = av.packet.PacketSideData(kind, 10)  # type: ignore[call-arg]  # Not in PyAV's stubs.
        skip.update(_ENCODER_DELAY[codec].to_bytes(10, "little"))
        packet.set_sidedata(skip)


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
