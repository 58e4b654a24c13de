"""A target as the states of a search, with ways to get a sound wrong, add one, and repeat or skip a word."""

from collections.abc import Sequence
from typing import NamedTuple

from vocaltract.phonemes.alignment.graph import HOP_COST, HOPS, words_in
from vocaltract.phonemes.symbols import SILENCE, UNKNOWN
from vocaltract.phonemes.transcript import Pronunciation, Transcript, Word
from vocaltract.phonemes.viterbi import START, Lattice, Way
from vocaltract.practice.mergers import may_go
from vocaltract.practice.search.costs import Kind, column_of

# In log-likelihood, as in `costs`.
_PAUSE_COST, _EXTRA_COST, _STRAY_COST, _REPEAT_COST, _SKIP_COST = 3.0, 1.5, 1.0, 0.5, 10.0
# Starting again costs 1 for each sound past so many, so that one word of a list does not begin a new trial.
_DRILL_SOUNDS = 8
# The states before each word, in order.
_REST, _BREAK, _STRAY, _SKIP = range(4)

Origins = list[tuple[int, float]]


class State(NamedTuple):
    kind: Kind
    word: int  # between words, the next one
    symbol: str = SILENCE
    variants: frozenset[str] = frozenset()  # what the word's other pronunciations have there, or silence


class TargetGraph:
    def __init__(self, transcript: Transcript, *, repeats: bool) -> None:
        words = list(words_in(transcript))
        self.sources = [source for source, _, _ in words]  # of each word: its index in the transcript
        self.usual: list[Pronunciation] = [word[0] for _, word, _ in words]
        self.states: list[State] = []
        self._gaps: list[int] = []
        self._ways: list[Way] = []
        ends = [START]
        for number, (_, word, paused) in enumerate(words):
            gap = self._add_gap(ends, 0 if paused else _PAUSE_COST)
            before = [*ends, gap + _REST, gap + _BREAK]
            before.append(self._add(State(Kind.EXTRA, number), _costing(before, _EXTRA_COST)))
            ends = [end for each in word for end in self._add_word(number, each, word, before)]
            if repeats and len(word[0]) > 1 and len(words) > 1:
                self._ways += [(gap + _BREAK, end, _REPEAT_COST) for end in ends]
        last = self._add_gap(ends, 0)
        if repeats:
            cost = _REPEAT_COST + max(sum(map(len, self.usual)) - _DRILL_SOUNDS, 0)
            self._ways += [(_BREAK, end, cost) for end in ends]
        self._ends = [*ends, last + _REST, last + _BREAK, last + _STRAY, last + _SKIP]
        # A short target has a place for every sound, whatever was said.
        if sum(map(len, self.usual)) > _DRILL_SOUNDS and len(words) > 1:
            self._add_skips()

    def lattice(self) -> Lattice:
        return Lattice.of_ways(len(self.states), self._ways, self._ends)

    def columns(self, inventory: Sequence[str]) -> list[int]:
        return [
            Kind.STRAY
            if each.symbol == UNKNOWN
            else column_of(each.kind, inventory.index(each.symbol), len(inventory))
            for each in self.states
        ]

    def states_of(self, first: int, last: int) -> slice:
        """From the gap before one word to the gap before another, both included."""
        return slice(self._gaps[first], self._gaps[last] + _SKIP + 1)

    def _add_gap(self, ends: list[int], pause_cost: float) -> int:
        gap, word = len(self.states), len(self._gaps)
        self._gaps.append(gap)
        self._add(State(Kind.REST, word), [*_costing(ends, pause_cost), (gap + _BREAK, 0)])
        self._add(State(Kind.BREAK, word), _costing([*ends, gap + _REST, gap + _STRAY, gap + _SKIP], 0))
        self._add(State(Kind.STRAY, word), _costing([gap + _BREAK, *([] if word else ends)], _STRAY_COST))
        self._add(State(Kind.STRAY, word), [])
        return gap

    def _add_skips(self) -> None:
        for word, gap in enumerate(self._gaps):
            hops = [(self._gaps[word - hop] + _SKIP, HOP_COST) for hop in HOPS if hop <= word]
            origins = [(gap + _BREAK, _SKIP_COST), (START, _SKIP_COST + 2 * HOP_COST), *hops]
            self._ways += [(gap + _SKIP, *origin) for origin in origins]
            self._ends.append(gap + _SKIP)

    def _add_word(self, word: int, symbols: Pronunciation, ways: Word, before: list[int]) -> list[int]:
        for at, symbol in enumerate(symbols):
            variants = _variants(symbols[:at], symbols[at + 1 :], ways) - {symbol}
            state = State(Kind.MEANT, word, symbol, variants | ({SILENCE} if may_go(symbols, at) else set()))
            ends = [self._add(state, _costing(before, 0))]
            # A sound that the word may go without, such as a British r, is there or not, but never wrong.
            if SILENCE not in state.variants:
                wrong = self._add(state._replace(kind=Kind.WRONG), _costing(before, 0))
                ends.append(self._add(state._replace(kind=Kind.HELD), [(wrong, 0)]))
            before = [*ends, self._add(State(Kind.EXTRA, word), _costing(ends, _EXTRA_COST))]
        return before

    def _add(self, state: State, origins: Origins) -> int:
        self._ways += [(len(self.states), *origin) for origin in origins]
        self.states.append(state)
        return len(self.states) - 1


def _costing(states: list[int], cost: float) -> Origins:
    return [(state, cost) for state in states]


def _variants(head: Pronunciation, tail: Pronunciation, ways: Word) -> frozenset[str]:
    between = (way[len(head) : len(way) - len(tail)] for way in ways if len(way) <= len(head) + len(tail) + 1)
    return frozenset(each[0] if each else SILENCE for each in between if (*head, *each, *tail) in ways)
