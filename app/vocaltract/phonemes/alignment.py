"""Forced alignment: the likeliest path of a transcript through a model's phoneme posteriors."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from vocaltract.errors import InputError
from vocaltract.phonemes.substitutions import substitution_odds
from vocaltract.phonemes.symbols import SILENCE, Phone
from vocaltract.phonemes.timing import phones_of_runs
from vocaltract.phonemes.transcript import PAUSE, Transcript
from vocaltract.units import Floats

# States searched at one frame, around the best one: some 40 s of speech. It keeps the cost linear.
_WINDOW = 1024
# A pause must gain this much log-likelihood, or the closure of a stop would pass for one.
_PAUSE_COST = 6.0
# A frame of a usual error counts this much, so that a wrong sound keeps its own stretch of time.
_ERROR_WEIGHT = 0.135
_IMPOSSIBLE = np.float32(-1e30)


def align(
    log_posteriors: Floats, transcript: Transcript, inventory: Sequence[str], frame_rate: int
) -> list[Phone]:
    """Phones end to end over all the frames, with silence wherever there is some between words."""
    words = [word for word in transcript if word != PAUSE]
    frames = len(log_posteriors)
    fewest = sum(min(map(len, word)) for word in words)
    if fewest > frames:
        raise InputError(
            f"The audio lasts {frames / frame_rate:g} s, too short for its {fewest} phonemes. "
            "Is this the right text?"
        )
    graph = _Graph.of(transcript, frames_a_phone=2 if 3 * fewest <= frames else 1)
    index_of = {symbol: index for index, symbol in enumerate(inventory)}
    columns = np.array([index_of[graph.symbols[phone]] for phone in graph.phones])
    weights = substitution_odds(tuple(inventory)) * _ERROR_WEIGHT
    np.fill_diagonal(weights, 1)
    emissions = np.log(np.exp(log_posteriors) @ weights)
    path = np.array(graph.phones)[_best_path(graph, emissions, columns)]
    _widen_wrong_sounds(path, [index_of[symbol] for symbol in graph.symbols], log_posteriors)
    return phones_of_runs(path, graph.symbols, frame_rate)


def _widen_wrong_sounds(path: NDArray[np.intp], expected: list[int], log_posteriors: Floats) -> None:
    """A wrong sound fits a like neighbour as well as its own place, as /t/ does in "sty" for "sky"."""
    likeliest, phones = log_posteriors.argmax(axis=1).tolist(), path.tolist()
    starts = np.flatnonzero(np.diff(path, prepend=-1)).tolist()
    for start, stop in pairwise([*starts, len(path)]):
        phone, heard = phones[start], likeliest[(start + stop) // 2]
        if heard in (0, expected[phone]) or expected[phone] == 0:
            continue
        for frame, step in ((start - 1, -1), (stop, 1)):
            # The neighbour keeps one frame at least.
            while (
                0 <= frame + step < len(path)
                and likeliest[frame] == heard != expected[path[frame]]
                and path[frame + step] == path[frame]
                and path[frame - step] == phone
            ):
                path[frame] = phone
                frame += step


@dataclass
class _Graph:
    """States in an order in which every step leads forward. A phone is a chain of states."""

    symbols: list[str] = field(default_factory=list)  # of each phone
    phones: list[int] = field(default_factory=list)  # of each state
    sources: list[list[int]] = field(default_factory=list)  # of each state; -1 is the start
    entry_costs: list[float] = field(default_factory=list)
    ends: list[int] = field(default_factory=lambda: [-1])

    @classmethod
    def of(cls, transcript: Transcript, frames_a_phone: int) -> "_Graph":
        graph = cls()
        pause_cost = 0.0
        for word in transcript:
            if word == PAUSE:
                pause_cost = 0
                continue
            before = [*graph.ends, graph._add(SILENCE, graph.ends, 1, pause_cost)]
            graph.ends = []
            for pronunciation in word:
                last = before
                for symbol in pronunciation:
                    last = [graph._add(symbol, last, frames_a_phone)]
                graph.ends += last
            pause_cost = _PAUSE_COST
        graph.ends = [*graph.ends, graph._add(SILENCE, graph.ends, 1)]
        return graph

    def _add(self, symbol: str, sources: list[int], states: int, cost: float = 0) -> int:
        """Adds a phone, and gives its last state."""
        for _ in range(states):
            self.phones.append(len(self.symbols))
            self.sources.append(sources)
            self.entry_costs.append(cost)
            sources = [len(self.phones) - 1]
        self.symbols.append(symbol)
        return sources[0]

    def frames_to_end(self) -> NDArray[np.intp]:
        """For each state, how many more frames the shortest way to an end takes."""
        needed = [len(self.phones)] * (len(self.phones) + 1)
        for end in self.ends:
            needed[end] = 0
        for state in reversed(range(len(self.phones))):
            for source in self.sources[state]:
                needed[source] = min(needed[source], needed[state] + 1)
        return np.array(needed[:-1])

    def steps(self) -> tuple[NDArray[np.intp], Floats]:
        """[state, way]: where each way into a state comes from, and its score. Way 0 is to stay."""
        count, ways = len(self.phones), 1 + max(map(len, self.sources))
        origins = np.repeat(np.arange(count)[:, None], ways, axis=1)
        scores = np.zeros((count, ways), np.float32)
        for state, sources in enumerate(self.sources):
            origins[state, 1 : 1 + len(sources)] = sources
            scores[state, 1 : 1 + len(sources)] = -self.entry_costs[state]
        return origins, scores


def _best_path(graph: _Graph, emissions: Floats, columns: NDArray[np.intp]) -> NDArray[np.intp]:
    """Viterbi search in a window that follows the best state that can still reach the end."""
    origins, step_scores = graph.steps()
    needed = graph.frames_to_end()
    frames, count, most_needed = len(emissions), len(origins), needed.max()
    width = min(count, _WINDOW)
    # The last entry stands for the start, and is open for the first frame only.
    scores = np.full(count + 1, _IMPOSSIBLE)
    scores[-1] = 0
    ways = np.empty((frames, width), np.uint8)
    lows = np.empty(frames, np.intp)
    rows = np.arange(width) * origins.shape[1]
    low = 0
    for frame, emission in enumerate(emissions):
        window = slice(low, low + width)
        candidates = scores.take(origins[window])
        candidates += step_scores[window]
        ways[frame] = way = candidates.argmax(axis=1)
        lows[frame] = low
        best = candidates.take(rows + way) + emission.take(columns[window])
        if frames - 1 - frame < most_needed:
            best[needed[window] > frames - 1 - frame] = _IMPOSSIBLE
        scores[window], scores[-1] = best, _IMPOSSIBLE
        if width < count:
            low = min(max(low, low + int(best.argmax()) - width // 2), count - width)
            scores[window.start : low] = _IMPOSSIBLE

    path = np.empty(frames, np.intp)
    state = int(scores.argmax())
    for frame in reversed(range(frames)):
        path[frame] = state
        state = origins[state, ways[frame, state - lows[frame]]]
    return path
