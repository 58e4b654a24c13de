"""Turning any channels at any rate into one channel at 16 kHz, a block at a time."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

import numpy as np

from vocaltract.errors import InputError
from vocaltract.media.resampler import Resampler
from vocaltract.units import SAMPLE_RATE, Floats

_DEAD_POWER = 0.01  # of the loudest channel's
_INVERTED_CORRELATION = -0.2
_LARGEST_SAMPLE = 1e10
# Small buffers are reused; large ones come fresh from the system, which takes as long as the filter.
_RESAMPLED_AT_ONCE = 1 << 15


class Block(NamedTuple):
    channels: Floats  # [channel, sample]
    rate: int


def mix_down(blocks: Iterable[Block]) -> Floats:
    """The blocks as one run of mono samples."""
    pieces = [
        piece
        for (rate, channels), run in groupby(blocks, lambda block: (block.rate, len(block.channels)))
        for piece in _resampled(_mixed(run, channels), rate)
    ]
    samples = pieces[0] if len(pieces) == 1 else np.concatenate([np.zeros(0, np.float32), *pieces])
    # Some programs write float files on the scale of integers.
    peak = _peak(samples)
    return samples / np.float32(peak) if peak > 2 else samples


def _peak(samples: Floats) -> float:
    return float(np.maximum(samples.max(initial=0), -samples.min(initial=0)))


def _mixed(blocks: Iterable[Block], channels: int) -> Iterator[Floats]:
    """The mean of the live channels, with any inverted one turned over. FFmpeg's mix would cancel it."""
    scatter = np.zeros((channels, channels))
    for block, _ in blocks:
        if not _peak(block) < _LARGEST_SAMPLE:
            raise InputError("The audio has samples that are NaN or infinite. Export it again.")
        if channels == 1:
            yield block[0]
            continue
        centred = block - block.mean(axis=1, keepdims=True)
        scatter += centred @ centred.T
        power = scatter.diagonal()
        live = power >= _DEAD_POWER * power.max()
        first = live.argmax()
        inverted = scatter[first] < _INVERTED_CORRELATION * np.sqrt(power * power[first])
        yield (np.where(inverted, -1, 1) * live / live.sum()).astype(np.float32) @ block


def _resampled(pieces: Iterable[Floats], rate: int) -> list[Floats]:
    if rate == SAMPLE_RATE:
        return list(pieces)
    resampler = Resampler(rate)
    converted = [
        resampler.push(piece[start : start + _RESAMPLED_AT_ONCE])
        for piece in pieces
        for start in range(0, len(piece), _RESAMPLED_AT_ONCE)
    ]
    return [*converted, resampler.finish()]
