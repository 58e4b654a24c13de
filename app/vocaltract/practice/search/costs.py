"""What each frame of an attempt costs in each kind of state, beside the best account of it in any sounds.

An error costs for each sound that was heard, and little more if that is held.
"""

from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache

import numpy as np

from vocaltract.phonemes.substitutions import substitution_odds
from vocaltract.phonemes.timing import run_starts
from vocaltract.practice.hearing import Hearing
from vocaltract.practice.mergers import merged_with
from vocaltract.units import Floats

# In log-likelihood, chosen on validation speakers. A word with usual errors must cost less than other speech.
_LEFT_OUT, _USUAL_ERROR, _ODD_ERROR, _EXTRA_SOUND, _STRAY_SOUND = 4.5, 4.0, 5.7, 4.5, 4.0
# A wrong sound must not take in the next as well, which is an extra one.
_FURTHER_ERROR = 7.0
_UNMEANT_FRAME = 0.2
# For each frame of silence inside a word, and inside other speech.
_HESITATION, _STRAY_SILENCE = 0.2, 1.0
# For parting two stretches of speech where there is no pause between them.
_NO_PAUSE = 7.0
_MERGED = 0.8
_NEVER = 1e4


class Kind(IntEnum):
    """The last two have a column for each symbol of the target; the others have one."""

    REST = 0
    BREAK = 1  # between a word and what is not the next word
    STRAY = 2  # speech off the target
    EXTRA = 3
    HELD = 4  # the rest of a wrong sound
    MEANT = 5
    WRONG = 6  # the first frame of a wrong sound


def column_of(kind: Kind, symbol: int, symbols: int) -> int:
    return kind if kind < Kind.MEANT else Kind.MEANT + (kind - Kind.MEANT) * symbols + symbol


def frame_scores(attempt: Hearing, inventory: Sequence[str]) -> Floats:
    """[frame, column]."""
    heard, log_posteriors = attempt.likeliest, attempt.log_posteriors
    frames, starts = np.arange(len(heard)), run_starts(heard)
    lengths = np.diff(starts, append=len(heard))
    # Spread over the sound, so that a path cannot dodge the cost by a frame.
    share, begins, silent = np.repeat(1 / lengths, lengths), np.isin(frames, starts), heard == 0
    behind = log_posteriors[frames, heard][:, None] - np.log(
        np.exp(log_posteriors) @ _likeness(tuple(inventory)) + 1e-20
    )
    # The slope past the limit puts a faint sound where there is most sign of it.
    meant = np.minimum(behind, _LEFT_OUT + 0.1 * (behind - _LEFT_OUT))
    wrong = np.where(begins & ~silent, 0, _NEVER)[:, None] + _error_costs(tuple(inventory))[heard]
    stray = _STRAY_SOUND * share + _UNMEANT_FRAME
    kinds = {
        Kind.REST: np.where(silent, 0, meant[:, 0].clip(stray)),
        Kind.BREAK: np.where(attempt.pauses, 0, _NO_PAUSE),
        Kind.STRAY: np.where(silent, _STRAY_SILENCE, stray),
        Kind.EXTRA: np.where(silent, _HESITATION, _EXTRA_SOUND * share + _UNMEANT_FRAME),
        Kind.HELD: np.where(silent, _NEVER, begins * _FURTHER_ERROR + _UNMEANT_FRAME),
    }
    return -np.column_stack([*kinds.values(), meant, wrong]).astype(np.float32)


@lru_cache(maxsize=16)
def _error_costs(inventory: tuple[str, ...]) -> Floats:
    """[said, meant]."""
    return np.asarray(np.minimum(_USUAL_ERROR - 0.7 * np.log(substitution_odds(inventory)), _ODD_ERROR))


@lru_cache(maxsize=16)
def _likeness(inventory: tuple[str, ...]) -> Floats:
    """[said, meant]. Whether a merger holds is for the judge; here it only keeps the sound in its place."""
    merged = np.array([[said in merged_with(meant) for meant in inventory] for said in inventory])
    return np.asarray(np.maximum(_MERGED * merged, np.eye(len(inventory))), np.float32)
