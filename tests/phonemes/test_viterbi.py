from itertools import pairwise, product

import numpy as np
import pytest

from vocaltract.phonemes.viterbi import chain_path


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("by_state", [False, True])
def test_the_path_is_the_best_of_all(seed, by_state):
    random = np.random.default_rng(seed)
    scores, steps = random.normal(size=(5, 6)), random.normal(size=(3, 6) if by_state else 3)

    def total(path):
        moves = (steps[b - a, b] if by_state else steps[b - a] for a, b in pairwise(path))
        return scores[range(5), path].sum() + sum(moves)

    paths = [
        path
        for path in product(range(6), repeat=5)
        if path[0] < 2 and path[-1] >= 4 and all(0 <= b - a < 3 for a, b in pairwise(path))
    ]
    assert tuple(chain_path(scores, steps, range(2), range(-2, 0))) == max(paths, key=total)
