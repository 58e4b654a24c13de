"""Decoding a recording of any usual format to 16 kHz mono, in memory."""

from collections.abc import Iterable, Iterator

import numpy as np

from vocaltract.errors import InputError
from vocaltract.limits import DEFAULT_LIMITS, Limits
from vocaltract.media.channels import Block, mix_down
from vocaltract.media.container import picture_stream
from vocaltract.media.sound_stream import open_sound, sound_blocks
from vocaltract.media.timeline import Timeline
from vocaltract.units import SAMPLE_RATE, Floats

_SAMPLE_RATES = range(1000, 768_001)
# Seconds by which timestamps may waver before they mark a gap. Mending a recorder's jitter would cut into
# speech, so it is done only where the sound must stay in step with a picture.
_SLACK, _SLACK_BESIDE_PICTURE = 0.1, 0.02


def decode_audio(data: bytes, limits: Limits = DEFAULT_LIMITS) -> Floats:
    """The sound in a file's bytes, as 16 kHz mono samples. The format is told from the bytes alone.

    Time 0 is the first sample, or the first picture of a video if that comes earlier.
    """
    timeline = Timeline(_SLACK)
    with open_sound(data, limits) as container:
        samples = mix_down(_checked(sound_blocks(container, timeline, limits), limits))
        origin = timeline.start
        if (picture := picture_stream(container)) and picture.start_time is not None:
            origin = min(origin, float(picture.start_time * picture.time_base))
    return _not_empty(timeline.place(samples, origin, limits))


def decode_sound_track(data: bytes, origin: float, limits: Limits = DEFAULT_LIMITS) -> Floats:
    """A video's sound from `origin` seconds on the file's clock, with NaN where the track has none."""
    timeline = Timeline(_SLACK_BESIDE_PICTURE)
    with open_sound(data, limits) as container:
        samples = mix_down(_checked(sound_blocks(container, timeline, limits), limits))
    return timeline.place(_not_empty(samples), origin, limits, np.nan)


def convert_samples(samples: Floats, rate: int = SAMPLE_RATE, limits: Limits = DEFAULT_LIMITS) -> Floats:
    """Floats from -1 to 1 as [sample] or [sample, channel], checked and made 16 kHz mono."""
    if samples.dtype.kind != "f":
        raise InputError(f"Samples must be floats from -1 to 1, not {samples.dtype}.")
    if samples.ndim not in (1, 2) or (
        samples.ndim == 2 and not 0 < samples.shape[1] <= min(len(samples), 64)
    ):
        raise InputError(f"Samples must be shaped [sample] or [sample, channel], not {list(samples.shape)}.")
    block = Block(np.atleast_2d(samples.T).astype(np.float32, copy=False), rate)
    return _not_empty(mix_down(_checked([block], limits)))


def _not_empty(samples: Floats) -> Floats:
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
