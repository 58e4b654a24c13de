"""Where a speaker left the transcript, told apart from where they only said it badly."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vocaltract.phonemes.alignment.graph import STRAY, Graph
from vocaltract.phonemes.symbols import SILENCE
from vocaltract.phonemes.timing import run_starts
from vocaltract.phonemes.viterbi import Indices
from vocaltract.units import Floats

# A frame of speech costs as much off the transcript as a usual error does on it, so errors keep their place.
_STRAY_COST = 2.0
# One wrong sound is one error, however long it is held: from this time on, straying gains nothing.
_HELD_SECONDS, _HELD_COST = 0.16, 3.6
# What a speaker's errors may cost in a frame of speech. Words that cost more, by a margin, are other words.
_ALLOWED_COST = 1.2
_TEXT_MARGIN, _PASSAGE_MARGIN = 30.0, 50.0
# Fewer sounds than this beside the text are a breath, a noise or a false start.
_FEWEST_EXTRA_SOUNDS = 10
# Among other words, a few of the text's always fit by chance.
_CHANCE_PHONEMES = 20
_MOST = 0.6


class Departure(NamedTuple):
    words: range  # of the graph, that were not said
    frames: range  # between the words that were
    speech: range = range(0)  # the frames with other speech; empty if there is none


def stray_scores(emissions: Floats, likeliest: Indices, frame_rate: int) -> tuple[Floats, Floats]:
    """For each frame, the score of any speech, and that of any speech or silence."""
    frames, starts = np.arange(len(likeliest)), run_starts(likeliest)
    held = frames - starts[starts.searchsorted(frames, "right") - 1] >= _HELD_SECONDS * frame_rate
    speech = emissions[:, 1:].max(axis=1) - np.where(held, np.float32(_HELD_COST), np.float32(_STRAY_COST))
    return speech, np.maximum(speech, emissions[:, 0])


def find_departures(graph: Graph, path: Indices, likeliest: Indices, leads: Floats) -> list[Departure]:
    """The stretches worth reporting, for a path of the graph's phones and each frame's likeliest symbol.

    `leads` is how much better the path scores in each frame than straying would.
    """
    text = range(len(graph.usual))
    # A sound or two cannot be told from other words, unless those go on: "b" is said as "buh".
    if graph.length(text) <= 2 and likeliest.any() and _sounds_in(likeliest)[0] < _FEWEST_EXTRA_SOUNDS:
        return []
    words, off_text = np.array(graph.words)[path], graph.frames_with(STRAY, path)
    excess = np.where(off_text, 0, (_STRAY_COST - _ALLOWED_COST) * (likeliest > 0) - leads)
    for passage in costly_passages(np.bincount(words, excess).tolist(), _PASSAGE_MARGIN):
        off_text[slice(*np.searchsorted(words, [passage.start, passage.stop]))] = True
    gaps = _gaps(graph, path, off_text) if off_text.any() else []
    found = [with_speech(gap, graph.length(gap.words), likeliest) for gap in gaps]

    unfit = excess[~off_text].sum() > _TEXT_MARGIN or _share_little(graph, found, likeliest)
    if unfit or not likeliest.any():
        found = [with_speech(Departure(text, range(len(path))), graph.length(text), likeliest)]
    return [each for each in found if each.words or each.speech]


def _share_little(graph: Graph, departures: list[Departure], likeliest: Indices) -> bool:
    """Whether most of the text was not said, and most of the speech is not in the text."""
    unsaid = sum(graph.length(each.words) for each in departures)
    unwritten = sum(np.count_nonzero(likeliest[each.speech.start : each.speech.stop]) for each in departures)
    text, speech = graph.length(range(len(graph.usual))), np.count_nonzero(likeliest)
    return bool(unsaid > _MOST * text and unwritten > _MOST * speech)


def costly_passages(excesses: list[float], margin: float) -> Iterator[range]:
    """Runs of words whose excess adds up past the margin, each ending where its sum is highest."""
    start, stop, total, highest = 0, 0, 0.0, 0.0
    for word, excess in enumerate([*excesses, -np.inf]):
        total += excess
        if total > highest:
            stop, highest = word + 1, total
        elif total <= max(highest - margin, 0):
            if highest > margin:
                yield range(start, stop)
            start, total, highest = word + 1, 0, 0


def _gaps(graph: Graph, path: Indices, off_text: NDArray[np.bool_]) -> list[Departure]:
    """The words passed over, and the frames, wherever the path leaves the text between two words."""
    on_word = ~(off_text | graph.frames_with(SILENCE, path))
    frames = np.concatenate([[-1], np.flatnonzero(on_word), [len(path)]])
    words = np.concatenate([[-1], np.take(graph.words, path[on_word]), [len(graph.usual)]])
    strays = np.concatenate([[0], np.cumsum(off_text)])
    gaps: list[Departure] = []
    for at in np.flatnonzero(strays[frames[1:]] > strays[frames[:-1] + 1]).tolist():
        gap = Departure(range(words[at] + 1, words[at + 1]), range(frames[at] + 1, frames[at + 1]))
        while gaps and _fits_by_chance(graph, gaps[-1], gap):
            last = gaps.pop()
            gap = Departure(
                range(last.words.start, gap.words.stop), range(last.frames.start, gap.frames.stop)
            )
        gaps.append(gap)
    return gaps


def _fits_by_chance(graph: Graph, one: Departure, other: Departure) -> bool:
    """Whether the words between two gaps are few, and the gaps hold more of both text and time."""
    island = graph.length(range(one.words.stop, other.words.start))
    is_small = island < min(graph.length(one.words) + graph.length(other.words), _CHANCE_PHONEMES)
    return is_small and other.frames.start - one.frames.stop < len(one.frames) + len(other.frames)


def _sounds_in(heard: Indices) -> tuple[int, Indices]:
    """How many sounds last two frames or more, and the frames that start such a pair."""
    steady = np.flatnonzero((heard[1:] == heard[:-1]) & (heard[1:] != 0))
    return len(run_starts(heard[steady])), steady


def with_speech(gap: Departure, unsaid: int, likeliest: Indices) -> Departure:
    """With the frames of other speech, if there is enough beside the sounds that were not said."""
    start = gap.frames.start
    sounds, steady = _sounds_in(likeliest[start : gap.frames.stop])
    due = unsaid // 3 + 1 if gap.words else _FEWEST_EXTRA_SOUNDS
    if sounds < min(due, _FEWEST_EXTRA_SOUNDS):
        return gap._replace(speech=range(start, start))
    return gap._replace(speech=range(start + int(steady[0]), start + int(steady[-1]) + 2))
