"""The phones that a model hears, with no lexicon to steer it towards a word."""

from collections.abc import Sequence

import numpy as np

from vocaltract.phonemes.symbols import Phone
from vocaltract.phonemes.timing import phones_of_runs
from vocaltract.units import Floats


def recognise(log_posteriors: Floats, inventory: Sequence[str], frame_rate: int) -> list[Phone]:
    """Runs of the likeliest symbol, end to end. A single frame's flicker goes to a neighbour."""
    padded = np.pad(np.exp(log_posteriors), ((1, 1), (0, 0)), mode="edge")
    smooth = padded[:-2] + 2 * padded[1:-1] + padded[2:]
    best = smooth.argmax(axis=1)
    same = best[1:] == best[:-1]
    steady = np.append(same, False) | np.append(False, same)
    if steady.any():
        frames, anchors = np.flatnonzero(~steady), np.flatnonzero(steady)
        following = np.searchsorted(anchors, frames)
        before, after = (best[anchors.take(each, mode="clip")] for each in (following - 1, following))
        # All the frames between two runs go one way, so that they cannot flicker again.
        lead = np.bincount(following, smooth[frames, before] - smooth[frames, after])
        best[frames] = np.where(lead[following] >= 0, before, after)
    return phones_of_runs(best, inventory, frame_rate)
