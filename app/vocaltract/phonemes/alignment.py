"""Forced alignment: the likeliest path of a transcript through a model's phoneme posteriors."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from vocaltract.anatomy import Floats
from vocaltract.errors import InputError
from vocaltract.phonemes.articulation import SOUNDS, Consonant, Vowel
from vocaltract.phonemes.symbols import SILENCE, Phone
from vocaltract.phonemes.timing import phones_of_runs
from vocaltract.phonemes.transcript import PAUSE, Transcript

# States searched at one frame, around the best one: some 40 s of speech. It keeps the cost linear.
_WINDOW = 1024
# Log-likelihoods. A pause must outweigh this, or the closure of a stop would pass for one.
_PAUSE_COST = 6.0
# What a frame costs where another sound was said in a phoneme's place.
_LIKE_SOUND_COST, _OTHER_SOUND_COST, _UNLIKE_SOUND_COST, _SILENCE_COST = 2.0, 3.5, 5.0, 7.0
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
    emissions = np.log(np.exp(log_posteriors) @ _stand_ins(tuple(inventory)))
    path = np.array(graph.phones)[_best_path(graph, emissions, columns)]
    return phones_of_runs(path, graph.symbols, frame_rate)


@lru_cache(maxsize=16)
def _stand_ins(inventory: tuple[str, ...]) -> Floats:
    """[heard, expected]: a wrong sound keeps its own stretch, which its neighbours would else take."""
    costs = [[_stand_in_cost(heard, expected) for expected in inventory] for heard in inventory]
    return np.exp(-np.array(costs, np.float32))


def _stand_in_cost(heard: str, expected: str) -> float:
    if heard == expected:
        return 0
    if SILENCE in (heard, expected):
        return _SILENCE_COST
    match SOUNDS.get(heard), SOUNDS.get(expected):
        case Vowel(), Vowel():
            return _LIKE_SOUND_COST
        case Consonant() as one, Consonant() as other:
            alike = one.manner == other.manner or one.place == other.place
            return _LIKE_SOUND_COST if alike else _OTHER_SOUND_COST
        case (Vowel(), Consonant()) | (Consonant(), Vowel()):
            return _UNLIKE_SOUND_COST
    return _OTHER_SOUND_COST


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
