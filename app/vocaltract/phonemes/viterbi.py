"""The one Viterbi search. Scores are log-likelihoods: they add up, and the highest sum wins."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

Indices = NDArray[np.intp]
Scores = NDArray[np.floating]

Way = tuple[int, int, float]  # a state, the one that it is reached from, and the cost

BLOCK_FRAMES = 64
START = -1  # the origin of a way with which a path may begin


@dataclass(frozen=True)
class Lattice:
    """States, and the ways into each. Of ways that score alike, the first is taken."""

    origins: Indices  # [state, way]: the state that each way comes from
    way_scores: Scores  # [state, way]; -inf for no way
    start_scores: Scores  # [state]; -inf where no path may start
    end_scores: Scores  # [state]; -inf where none may end

    @classmethod
    def of_ways(cls, count: int, ways: Sequence[Way], ends: Sequence[int]) -> "Lattice":
        """Staying in a state is free, and need not be listed."""
        starts, closes = np.full((2, count), -np.inf, np.float32)
        for state, _, cost in (way for way in ways if way[1] == START):
            starts[state] = max(starts[state], -cost)
        closes[[end for end in ends if end != START]] = 0
        inner = sorted((way for way in ways if way[1] != START), key=lambda way: way[0])
        states, origins_in, costs_in = map(np.array, zip(*inner, strict=True))
        numbers = 1 + np.arange(len(states)) - np.searchsorted(states, states)
        origins = np.repeat(np.arange(count)[:, None], numbers.max() + 1, axis=1)
        scores = np.zeros(origins.shape, np.float32)
        origins[states, numbers], scores[states, numbers] = origins_in, -costs_in
        return cls(origins, scores, starts, closes)


def chain_path(scores: Scores, step_scores: ArrayLike, starts: Sequence[int], ends: Sequence[int]) -> Indices:
    """The state of each frame, for [frame, state] scores of states in a row.

    `step_scores` is [step] or [step, state]: the score for reaching a state by moving on 0, 1, 2 ... states.
    The path starts in one of `starts` and ends in one of `ends`, which may count from the end.
    """
    states, steps = scores.shape[1], np.asarray(step_scores, float)
    origins = np.arange(states)[:, None] - np.arange(len(steps))
    start_scores, end_scores = np.full((2, states), -np.inf)
    start_scores[list(starts)] = end_scores[list(ends)] = 0
    way_scores = np.where(origins < 0, -np.inf, steps.T)
    return best_path(Lattice(origins.clip(0), way_scores, start_scores, end_scores), scores)


def best_path(
    lattice: Lattice, scores: Scores, columns: Indices | None = None, band: Sequence[slice] | None = None
) -> Indices:
    """The state of each frame, for [frame, column] scores. State k has column `columns[k]`, or else k.

    `band` holds the states to search in each `BLOCK_FRAMES` frames. Time and memory grow with its area.
    """
    count, way_count = lattice.origins.shape
    columns = np.arange(count) if columns is None else columns
    totals = lattice.start_scores + scores[0].take(columns)
    blocks = []
    searched = slice(0, count)
    for number, start in enumerate(range(1, len(scores), BLOCK_FRAMES)):
        window = band[number] if band else searched
        origins, way_scores, best = lattice.origins[window], lattice.way_scores[window], totals[window]
        emissions = scores[start : start + BLOCK_FRAMES].take(columns[window], axis=1)
        ways = np.empty(emissions.shape, np.intp)
        rows = np.arange(len(origins)) * way_count
        for way, emission in zip(ways, emissions, strict=True):
            candidates = totals.take(origins)
            candidates += way_scores
            candidates.argmax(1, way)
            np.add(candidates.take(rows + way), emission, best)
            if searched is not window:
                totals[searched.start : window.start] = totals[window.stop : searched.stop] = -np.inf
                searched = window
        blocks.append((window.start, ways.astype(np.min_scalar_type(way_count))))

    path = [int((totals + lattice.end_scores).argmax())]
    for low, ways in reversed(blocks):
        for frame in reversed(range(len(ways))):
            path.append(lattice.origins.item(path[-1], ways.item(frame, path[-1] - low)))
    return np.array(path[::-1])
