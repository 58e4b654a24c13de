"""Forced alignment: the likeliest path of a transcript through a model's phoneme posteriors."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, pairwise

import numpy as np
from numpy.typing import NDArray

from vocaltract.errors import InputError
from vocaltract.phonemes.alignment.band import band_of
from vocaltract.phonemes.alignment.departures import Departure, find_departures, stray_scores
from vocaltract.phonemes.alignment.graph import STRAY, Graph
from vocaltract.phonemes.remarks import Mismatch
from vocaltract.phonemes.substitutions import substitution_odds
from vocaltract.phonemes.symbols import UNKNOWN, Phone
from vocaltract.phonemes.timing import edge_seconds, phones_of_runs, run_starts
from vocaltract.phonemes.transcript import PAUSE, Script
from vocaltract.phonemes.viterbi import best_path
from vocaltract.units import Floats

# A frame of a usual error counts this much, so that a wrong sound keeps its own stretch of time.
_ERROR_WEIGHT = 0.135
# Up to a sentence, every sound can be given a place, and be judged there, whatever was said.
_SHORT_PHONEMES = 40


@dataclass(frozen=True)
class Alignment:
    """`slots` run end to end over all the frames. A sound that was not said has a slot of no length."""

    slots: list[Phone]
    words: list[int]  # of each slot: its word in the transcript, or for a pause the next one
    mismatches: list[Mismatch]

    @property
    def phones(self) -> list[Phone]:
        return [slot for slot in self.slots if slot.end > slot.start]


def align(
    log_posteriors: Floats, script: Script, inventory: Sequence[str], frame_rate: int, *, judged: bool = False
) -> Alignment:
    """With silence wherever there is some between words, and `?` for speech that the script lacks.

    A short script that is to be `judged` has its mismatches reported, but every sound placed all the same.
    """
    frames = len(log_posteriors)
    fewest = sum(min(map(len, word)) for word in script.transcript if word != PAUSE)
    short = fewest <= _SHORT_PHONEMES
    graph = Graph(script.transcript, frames_a_phone=1 if short and 3 * fewest > frames else 2)
    emissions = np.log(np.exp(log_posteriors) @ _weights(tuple(inventory)))
    likeliest = log_posteriors.argmax(axis=1)
    emissions = np.column_stack([emissions, *stray_scores(emissions, likeliest, frame_rate)])
    column_of = {UNKNOWN: len(inventory), STRAY: len(inventory) + 1}
    column_of |= {symbol: index for index, symbol in enumerate(inventory)}
    expected = [column_of[symbol] for symbol in graph.symbols]
    phone_of = np.array(graph.phones)
    columns = np.array(expected)[phone_of]
    band = None if short else band_of(graph, log_posteriors, inventory, frame_rate)

    states = best_path(graph.lattice(), emissions, columns, band)
    path = phone_of[states]
    leads = emissions[np.arange(frames), columns[states]] - emissions[:, -1]
    departures = find_departures(graph, path, likeliest, leads)
    said = fewest - sum(graph.length(each.words) for each in departures)
    if fewest > frames and (short or said <= _SHORT_PHONEMES):
        raise too_short(frames / frame_rate, fewest)
    mismatches = [mismatch_of(each, graph.sources, script, frame_rate) for each in departures]
    if short and (judged or not departures) and (departures or graph.frames_with(STRAY, path).any()):
        path, departures = phone_of[best_path(graph.lattice(forced=True), emissions, columns)], []
    _widen_wrong_sounds(path, [each if each < len(inventory) else 0 for each in expected], likeliest.tolist())
    return Alignment(*_slots(graph, path, departures, frame_rate), mismatches)


def too_short(seconds: float, phonemes: int) -> InputError:
    return InputError(
        f"The audio lasts {seconds:g} s, too short for its {phonemes} phonemes. Is this the right text?"
    )


@lru_cache(maxsize=16)
def _weights(inventory: tuple[str, ...]) -> Floats:
    weights = substitution_odds(inventory) * _ERROR_WEIGHT
    np.fill_diagonal(weights, 1)
    return weights


def mismatch_of(departure: Departure, sources: Sequence[int], script: Script, frame_rate: int) -> Mismatch:
    """`sources` has the transcript's index of each word that the departure counts."""
    places = [script.places[sources[word]] for word in departure.words]
    if places:
        first, text = places[0].start, " ".join(script.written[places[0].start : places[-1].stop])
    else:
        before = departure.words.start - 1
        first, text = script.places[sources[before]].stop if before >= 0 else 0, ""
    start, end = (edge_seconds(each, frame_rate) for each in (departure.speech.start, departure.speech.stop))
    if not places:
        return Mismatch("not_in_text", text, first, start, end)
    return Mismatch("other_words" if departure.speech else "not_said", text, first, start, end)


def _slots(
    graph: Graph, path: NDArray[np.intp], departures: list[Departure], frame_rate: int
) -> tuple[list[Phone], list[int]]:
    symbols, words = list(graph.symbols), list(graph.words)
    # Frames off the transcript become one pause with those beside them, but for their speech.
    pauses = [graph.phones[edge] for edge in graph.edges]
    path = np.array([pauses[words[at]] if each == STRAY else at for at, each in enumerate(symbols)])[path]
    for departure in departures:
        path[departure.frames.start : departure.frames.stop] = pauses[departure.words.stop]
        path[departure.speech.start : departure.speech.stop] = len(symbols)
        symbols.append(UNKNOWN)
        words.append(departure.words.stop)
    phones = phones_of_runs(path, symbols, frame_rate)
    slots = [(phone, words[at]) for phone, (at, _) in zip(phones, groupby(path.tolist()), strict=True)]
    for departure in departures:
        due = edge_seconds(departure.frames.start, frame_rate)
        slots += [(Phone(each, due, due), word) for word in departure.words for each in graph.usual[word]]
    slots.sort(key=lambda slot: (slot[0].start, slot[0].end))
    sources = [*graph.sources, graph.sources[-1]] if graph.sources else [0]
    return [phone for phone, _ in slots], [sources[word] for _, word in slots]


def _widen_wrong_sounds(path: NDArray[np.intp], expected: list[int], likeliest: list[int]) -> None:
    """A wrong sound fits a like neighbour as well as its own place, as /t/ does in "sty" for "sky"."""
    phones = path.tolist()
    for start, stop in pairwise([*run_starts(path).tolist(), len(path)]):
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
