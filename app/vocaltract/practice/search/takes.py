"""The best path through an attempt, read as takes of the target's words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from vocaltract.phonemes.alignment.aligner import too_short
from vocaltract.phonemes.alignment.band import band_of
from vocaltract.phonemes.sounds import VOWELS
from vocaltract.phonemes.symbols import SILENCE
from vocaltract.phonemes.timing import run_starts
from vocaltract.phonemes.transcript import Transcript
from vocaltract.phonemes.viterbi import best_path
from vocaltract.practice.hearing import Hearing
from vocaltract.practice.search.costs import Kind, frame_scores
from vocaltract.practice.search.graph import State, TargetGraph

# In all its pronunciations. A longer target is a passage: read once, and sought only near where it is heard.
_MOST_LISTED_SOUNDS = 800
# The vowels that can be a syllable of their own after another, as in "lower", "snowy" and "radio".
_ENDINGS = ("ə", "ɚ", "ɝ", "i", "oʊ")


class Slot(NamedTuple):
    """A sound of the target, or with the symbol of silence a sound that was heard where there is none."""

    symbol: str
    frames: range
    variants: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Take:
    """One word, said once."""

    word: int  # of the graph
    slots: list[Slot]

    @property
    def frames(self) -> range:
        return range(self.slots[0].frames.start, self.slots[-1].frames.stop)


class Found(NamedTuple):
    graph: TargetGraph
    takes: list[Take]  # in order of time
    score: float  # the log-likelihood, less that of the best account in any sounds

    def rounds(self) -> list[list[Take]]:
        """The takes of each pass through the target. Of a word that is repeated, the last counts."""
        rounds: list[dict[int, Take]] = []
        for before, take in pairwise([None, *self.takes]):
            assert take
            if not before or take.word < before.word or len(self.graph.usual) == 1:
                rounds.append({})
            rounds[-1][take.word] = take
        return [list(each.values()) for each in rounds] or [[]]


def find_takes(
    attempt: Hearing, transcript: Transcript, inventory: Sequence[str], *, repeats: bool = True
) -> Found:
    frames, frame_rate = len(attempt.likeliest), attempt.inversion.frame_rate
    is_passage = sum(len(way) for word in transcript for way in word) > _MOST_LISTED_SOUNDS
    graph = TargetGraph(transcript, repeats=repeats and not is_passage)
    fewest = sum(min(map(len, transcript[source])) for source in set(graph.sources))
    if fewest > frames and (len(graph.usual) == 1 or frames < frame_rate):
        raise too_short(frames / frame_rate, fewest)
    band = band_of(graph, attempt.log_posteriors, inventory, frame_rate) if is_passage else None
    scores, columns = frame_scores(attempt, inventory), np.array(graph.columns(inventory))
    path = best_path(graph.lattice(), scores, columns, band)
    edges = [*run_starts(path).tolist(), frames]
    runs = [(graph.states[path[start]], range(start, stop)) for start, stop in pairwise(edges)]
    takes = [
        _take(word, list(own), attempt, inventory)
        for word, own in groupby(runs, lambda run: run[0].word if run[0].kind >= Kind.EXTRA else None)
        if word is not None
    ]
    return Found(graph, takes, float(scores[np.arange(frames), columns[path]].sum()))


def _take(word: int, runs: list[tuple[State, range]], attempt: Hearing, inventory: Sequence[str]) -> Take:
    slots: list[Slot] = []
    for state, frames in runs:
        if state.kind == Kind.EXTRA:
            slots += _extra_sounds(frames, attempt)
        elif state.kind == Kind.HELD:
            slots[-1] = _through(slots[-1], frames)
        else:
            slots.append(Slot(state.symbol, frames, state.variants))

    def is_vowel_beside(extra: Slot, sound: Slot) -> bool:
        heard = inventory[attempt.likeliest[extra.frames.start]]
        return (
            extra.symbol == SILENCE
            and {heard, sound.symbol} <= VOWELS
            and not (heard in _ENDINGS and extra.frames.start > sound.frames.start)
        )

    # A vowel that drifts is heard as two, but is one sound to be judged whole.
    joined = slots[:1]
    for slot in slots[1:]:
        last = joined[-1]
        if is_vowel_beside(slot, last):
            joined[-1] = _through(last, slot.frames)
        elif is_vowel_beside(last, slot):
            joined[-1] = _through(slot, last.frames)
        else:
            joined.append(slot)
    return Take(word, joined)


def _through(slot: Slot, frames: range) -> Slot:
    return slot._replace(
        frames=range(min(slot.frames.start, frames.start), max(slot.frames.stop, frames.stop))
    )


def _extra_sounds(frames: range, attempt: Hearing) -> Iterator[Slot]:
    heard = attempt.likeliest[frames.start : frames.stop]
    for start, stop in pairwise([*run_starts(heard).tolist(), len(heard)]):
        if heard[start] and stop - start > 1:
            yield Slot(SILENCE, frames[start:stop])
