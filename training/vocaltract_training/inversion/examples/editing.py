"""Cuts training stretches from a corpus, in the forms that therapy brings as well as running speech.

Syllables alone and spliced out of order also keep a network from learning words, with which it would
draw the sound that was meant over the one that was said.
"""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from vocaltract.phonemes.sounds import VOWELS
from vocaltract.phonemes.symbols import SILENCE
from vocaltract.phonemes.timing import frames_of
from vocaltract.units import FRAME_RATE
from vocaltract_training.common.geometry import Array
from vocaltract_training.corpus.format import Indices
from vocaltract_training.inversion.examples.frames import REST, Frames
from vocaltract_training.inversion.gestures import can_be_held
from vocaltract_training.recipe import Recipe

_MARGIN = 12
# Frames. A longer token has mostly swallowed a pause.
_SHORTEST_HELD, _LONGEST_CONSONANT, _LONGEST_VOWEL = 5, 10, 22


class Stretch(NamedTuple):
    """`frames` are joined into a signal; `clock` is where in it each half frame of the result lies."""

    frames: Indices
    clock: Array


def _steady(length: int, speed: float = 1.0) -> Array:
    return (np.arange(2 * length) + 0.5) / 2 * speed


def whole_utterances(frames: Frames, numbers: Indices) -> list[Stretch]:
    length = max(frames.utterances[number].frames for number in numbers)
    rows = (np.arange(frames.starts[number], frames.starts[number + 1]) for number in numbers)
    return [
        Stretch(np.pad(row, (0, length - len(row)), constant_values=REST), _steady(length)) for row in rows
    ]


class Editor:
    def __init__(self, frames: Frames, recipe: Recipe) -> None:
        self._frames, self._recipe = frames, recipe
        sizes = [found.frames * recipe.source_weights.get(found.source, 1) for found in frames.utterances]
        self._shares = np.cumsum(sizes) / np.sum(sizes)
        self._by_speaker = defaultdict(list)
        self._spoken: list[Indices] = []
        held = defaultdict(list)
        for number, (utterance, phones) in enumerate(zip(frames.utterances, frames.phones, strict=True)):
            self._by_speaker[utterance.speaker].append(number)
            spans = []
            for phone in phones:
                start, stop, _ = frames_of(phone, FRAME_RATE).indices(utterance.frames)
                if phone.symbol != SILENCE and stop > start:
                    spans.append((frames.starts[number] + start, frames.starts[number] + stop))
                    longest = _LONGEST_VOWEL if phone.symbol in VOWELS else _LONGEST_CONSONANT
                    if can_be_held(phone.symbol) and _SHORTEST_HELD <= stop - start <= longest:
                        held[phone.symbol].append(spans[-1])
            self._spoken.append(np.array(spans or [tuple(frames.starts[number : number + 2])]))
        # Long tokens are the ones that reach their target, so they are held most often.
        self._held = [
            (np.array(spans), np.cumsum(np.minimum(np.diff(spans)[:, 0], 14) ** 3.0))
            for spans in held.values()
        ]
        self._random = np.random.default_rng()

    def stretches(self, count: int, length: int, random: np.random.Generator) -> list[Stretch]:
        self._random = random
        edits: list[Callable[[int], Stretch]] = [
            self._syllables,
            self._spliced,
            self._sustained,
            self._silent,
        ]
        shares = np.array([0.42, 0.25, 0.28 * bool(self._held), 0.05])
        return [
            edits[random.choice(len(edits), p=shares / shares.sum())](length)
            if random.random() < self._recipe.edited_share
            else self._running(length)
            for _ in range(count)
        ]

    def _joined(self, length: int, speeds: tuple[float, float], piece: Callable[[int], Indices]) -> Stretch:
        """Pieces of one speaker's utterances, until the stretch is full."""
        speed = np.exp(self._random.uniform(*np.log(speeds))) if self._recipe.augment else 1.0
        number = int(np.searchsorted(self._shares, self._random.random()))
        others = self._by_speaker[self._frames.utterances[number].speaker]
        pieces = [piece(number)]
        while sum(map(len, pieces)) < source_length(length):
            pieces.append(piece(others[self._random.integers(len(others))]))
        return Stretch(np.concatenate(pieces)[: source_length(length)], _steady(length, speed))

    def _running(self, length: int) -> Stretch:
        def passage(number: int) -> Indices:
            spans, (first, last) = self._spoken[number], self._frames.starts[number : number + 2]
            start, stop = max(first, spans[0, 0] - _MARGIN), min(last, spans[-1, 1] + _MARGIN)
            return np.arange(max(start, self._random.integers(start - length // 2, stop - 1)), stop)

        return self._joined(length, (0.75, 1.15), passage)

    def _fragment(self, number: int) -> Indices:
        spans = self._spoken[number]
        first = int(self._random.integers(len(spans)))
        return np.arange(
            spans[first, 0], spans[min(first + int(self._random.integers(1, 4)), len(spans) - 1), 1]
        )

    def _pause(self, longest: int) -> Indices:
        return np.full(self._random.integers(longest), REST)

    def _syllables(self, length: int) -> Stretch:
        def syllable(number: int) -> Indices:
            return np.concatenate([self._pause(12), self._fragment(number), [REST] * 6])

        return self._joined(length, (0.5, 1.0), syllable)

    def _spliced(self, length: int) -> Stretch:
        return self._joined(length, (0.6, 1.1), self._fragment)

    def _silent(self, length: int) -> Stretch:
        return Stretch(np.full(source_length(length), REST), _steady(length))

    def _sustained(self, length: int) -> Stretch:
        """One sound, held by wandering to and fro in its middle."""
        spans, weights = self._held[self._random.integers(len(self._held))]
        start, stop = spans[np.searchsorted(weights, self._random.random() * weights[-1])]
        lead, size = len(self._pause(length // 4)), min(stop - start, length // 2)
        frames = np.full(source_length(length), REST)
        frames[lead : lead + size] = np.arange(start, start + size)
        steps = self._random.choice([-1, -0.5, 0.5, 1], self._random.integers(length // 4, 2 * length))
        wander = np.abs((steps.cumsum() / (0.4 * size) - 0.5) % 2 - 1) - 0.5
        clock, middle = _steady(length), 2 * lead + size
        held = np.concatenate([clock[:middle], clock[middle] + wander * 0.4 * size, clock[middle:]])
        return Stretch(frames, held[: 2 * length])


def source_length(length: int) -> int:
    """Enough frames for the fastest tempo."""
    return length + length // 6 + 1
