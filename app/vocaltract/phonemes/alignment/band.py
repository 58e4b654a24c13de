"""Which words each part of a long recording can hold, so that the search stays linear.

Runs of sounds that are both heard and written anchor the recording in the text, across any skip.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from typing import Protocol

import numpy as np

from vocaltract.phonemes.recognition import recognise
from vocaltract.phonemes.symbols import SILENCE
from vocaltract.phonemes.transcript import Pronunciation
from vocaltract.phonemes.viterbi import BLOCK_FRAMES
from vocaltract.units import Floats

Anchor = tuple[int, int]  # an index among the sounds heard, and one among those written

_RUN = 4
_MOST_REPEATS = 12
# A run counts if others lie near it, on much the same diagonal. One alone is chance.
_NEAR, _DRIFT = 30, 5
# In sounds: how far the band goes past the anchors, and, far from any, from the line between them.
_MARGIN, _REACH = 30, 400
# A search of this few phonemes takes less time than finding anchors.
_FEWEST_PHONEMES = 150


class WordStates(Protocol):
    usual: list[Pronunciation]

    def states_of(self, first: int, last: int) -> slice: ...


def band_of(
    graph: WordStates, log_posteriors: Floats, inventory: Sequence[str], frame_rate: int
) -> list[slice] | None:
    """The states to search in each block of frames, or None for all."""
    written = [symbol for word in graph.usual for symbol in word]
    if len(written) < _FEWEST_PHONEMES:
        return None
    heard = [each for each in recognise(log_posteriors, inventory, frame_rate) if each.symbol != SILENCE]
    anchors = _longest_chain(_supported(_shared_runs([each.symbol for each in heard], written)))
    at, to = np.array([(-1, 0), *anchors, (len(heard) + 1, len(written))]).T
    edges = np.arange(1, len(log_posteriors) + BLOCK_FRAMES, BLOCK_FRAMES) / frame_rate
    reached = np.searchsorted([each.start for each in heard], edges)
    early, late = reached[:-1] - _MARGIN, reached[1:] + _MARGIN
    lows = to[(np.searchsorted(at, early) - 1).clip(0)]
    highs = to[np.searchsorted(at, late).clip(max=len(at) - 1)]
    lows = np.maximum(lows, np.interp(early, at, to) - _REACH) - _MARGIN
    highs = np.minimum(highs, np.interp(late, at, to) + _REACH) + _MARGIN
    starts = np.cumsum([0, *map(len, graph.usual)])
    firsts = (np.searchsorted(starts, lows, side="right") - 1).clip(0)
    lasts = np.searchsorted(starts, highs).clip(max=len(graph.usual))
    return list(map(graph.states_of, firsts.tolist(), lasts.tolist()))


def _shared_runs(heard: Sequence[str], written: Sequence[str]) -> list[Anchor]:
    places = defaultdict(list)
    for index in range(len(written) - _RUN + 1):
        places[tuple(written[index : index + _RUN])].append(index)
    found = ((index, places.get(tuple(heard[index : index + _RUN]), ())) for index in range(len(heard)))
    return [(index, place) for index, each in found if len(each) <= _MOST_REPEATS for place in each]


def _supported(anchors: list[Anchor]) -> list[Anchor]:
    on_diagonal = defaultdict(list)
    for at, to in anchors:
        for diagonal in ((to - at) // _DRIFT + step for step in (-1, 0, 1)):
            on_diagonal[diagonal].append(at)

    def has_neighbour(at: int, to: int) -> bool:
        others = on_diagonal[(to - at) // _DRIFT]
        spans = ((at - _NEAR, at - _RUN), (at + _RUN + 1, at + _NEAR))
        return any(bisect_left(others, low) < bisect_left(others, high) for low, high in spans)

    return [anchor for anchor in anchors if has_neighbour(*anchor)]


def _longest_chain(anchors: list[Anchor]) -> list[Anchor]:
    """The most anchors that go forward in both the recording and the text."""
    tails: list[int] = []  # the least place in the text at which a chain of each length ends
    lengths = []
    anchors = sorted(anchors, key=lambda each: (each[0], -each[1]))
    for _, to in anchors:
        length = bisect_left(tails, to)
        tails[length : length + 1] = [to]
        lengths.append(length)
    chain: list[Anchor] = []
    for anchor, length in zip(reversed(anchors), reversed(lengths), strict=True):
        if length == len(tails) - 1 - len(chain):
            chain.append(anchor)
    return chain[::-1]
