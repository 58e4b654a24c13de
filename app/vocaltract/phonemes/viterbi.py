"""The one Viterbi search. Scores are log-likelihoods: they add up, and the highest sum wins."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

Indices = NDArray[np.intp]
Scores = NDArray[np.floating]


@dataclass(frozen=True)
class Lattice:
    """States, and the ways into each. Of ways that score alike, the first is taken."""

    origins: Indices  # [state, way]: the state that each way comes from
    way_scores: Scores  # [state, way]; -inf for no way
    start_scores: Scores  # [state]; -inf where no path may start
    end_scores: Scores  # [state]; -inf where none may end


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


def best_path(lattice: Lattice, scores: Scores, columns: Indices | None = None) -> Indices:
    """The state of each frame, for [frame, column] scores. State k has column `columns[k]`, or else k."""
    origins, way_scores = lattice.origins, lattice.way_scores
    states = len(origins)
    columns = np.arange(states) if columns is None else columns
    ways = np.empty((len(scores), states), np.uint8)
    rows = np.arange(states) * origins.shape[1]
    totals = lattice.start_scores + scores[0].take(columns)
    for frame in range(1, len(scores)):
        candidates = totals.take(origins)
        candidates += way_scores
        ways[frame] = way = candidates.argmax(axis=1)
        totals = candidates.take(rows + way) + scores[frame].take(columns)

    path = np.empty(len(scores), np.intp)
    path[-1] = state = (totals + lattice.end_scores).argmax()
    for frame in range(len(scores) - 1, 0, -1):
        path[frame - 1] = state = origins[state, ways[frame, state]]
    return path
