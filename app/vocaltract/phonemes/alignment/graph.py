"""A transcript as the states of a Viterbi search, with ways round the words for a speaker who leaves it."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from vocaltract.phonemes.symbols import SILENCE
from vocaltract.phonemes.transcript import PAUSE, Pronunciation, Transcript, Word
from vocaltract.phonemes.viterbi import START, Indices, Lattice, Way

STRAY = ""  # the symbol of a state off the transcript, which takes any sound or none

# Costs in log-likelihood. Without the first, the closure of a stop would pass for a pause.
_PAUSE_COST, _STRAYING_COST = 6.0, 25.0
# A skip goes by hops of 1, 4, 16 ... words, a frame each, so that no state has many ways in.
HOPS, HOP_COST = [4**power for power in range(8)], 1.0
# A longer word, such as a sentence of IPA without spaces, is cut up so that a skip can start inside it.
_LONGEST_WORD, _PIECE = 40, 8
# The states before each word, in order.
_PAUSE, _EXTRA, _SKIP = range(3)


class Graph:
    """A phone is a chain of states. Before each word, and after the last, lie a pause and two strays."""

    def __init__(self, transcript: Transcript, frames_a_phone: int) -> None:
        self.usual: list[Pronunciation] = []  # of each word
        self.sources: list[int] = []  # of each word: its index in the transcript
        self.symbols: list[str] = []  # of each phone
        self.words: list[int] = []  # of each phone
        self.phones: list[int] = []  # of each state
        self.edges: list[int] = []  # the state of the pause before each word, and of the last one
        self._ways: list[Way] = []
        ends = [START]
        for source, word, paused in words_in(transcript):
            before = [*ends, self._add_gap(ends, 0 if paused else _PAUSE_COST)]
            ends = []
            for pronunciation in word:
                last = before
                for symbol in pronunciation:
                    last = [self._add(symbol, [(each, 0) for each in last], frames_a_phone)]
                ends += last
            self.usual.append(word[0])
            self.sources.append(source)
        self._ends = [*ends, self._add_gap(ends, 0)]

    def lattice(self, *, forced: bool = False) -> Lattice:
        """A `forced` path goes through every word, and nowhere else."""
        extras, skips = ([edge + state for edge in self.edges] for state in (_EXTRA, _SKIP))
        if forced:
            strays = {*extras, *skips}
            return Lattice.of_ways(
                len(self.phones), [way for way in self._ways if way[0] not in strays], self._ends
            )
        starts = [(state, START, _STRAYING_COST) for state in (extras[0], *skips)]
        return Lattice.of_ways(len(self.phones), self._ways + starts, [*self._ends, extras[-1], *skips])

    def frames_with(self, symbol: str, path: Indices) -> NDArray[np.bool_]:
        """Where a path of phones has this symbol."""
        return np.array([each == symbol for each in self.symbols])[path]

    def length(self, words: range) -> int:
        return sum(len(self.usual[word]) for word in words)

    def states_of(self, first: int, last: int) -> slice:
        """From the gap before one word to the gap before another, both included."""
        return slice(self.edges[first], self.edges[last] + _SKIP + 1)

    def _add_gap(self, ends: list[int], pause_cost: float) -> int:
        pause, number = len(self.phones), len(self.edges)
        hops = [hop for hop in HOPS if hop <= number]
        self._add(SILENCE, [*((end, pause_cost) for end in ends), (pause + _EXTRA, 0), (pause + _SKIP, 0)])
        self._add(STRAY, [(pause, _STRAYING_COST)])
        self._add(STRAY, [(pause, _STRAYING_COST), *((self.edges[-hop] + _SKIP, HOP_COST) for hop in hops)])
        self.edges.append(pause)
        return pause

    def _add(self, symbol: str, ways: list[tuple[int, float]], states: int = 1) -> int:
        """Adds a phone, and gives its last state."""
        first = len(self.phones)
        self.phones += [len(self.symbols)] * states
        self._ways += [(first, origin, cost) for origin, cost in ways]
        self._ways += [(state, state - 1, 0) for state in range(first + 1, first + states)]
        self.symbols.append(symbol)
        self.words.append(len(self.usual))
        return len(self.phones) - 1


def words_in(transcript: Transcript) -> Iterator[tuple[int, Word, bool]]:
    """Each word's index, the word or a piece of it, and whether a pause is due before it."""
    paused = True
    for index, word in enumerate(transcript):
        if word == PAUSE:
            paused = True
            continue
        pieces = [word]
        if len(word) == 1 and len(word[0]) > _LONGEST_WORD:
            pieces = [(word[0][start : start + _PIECE],) for start in range(0, len(word[0]), _PIECE)]
        for piece in pieces:
            yield index, piece, paused
            paused = False
