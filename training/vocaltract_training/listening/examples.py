"""The listener's training examples: one speaker's pieces, edited and put in rooms, anew each time."""

import zlib
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import torch
from scipy.signal import resample_poly

from vocaltract.inversion.encoder import LONGEST_PIECE
from vocaltract.phonemes.sounds import AFFRICATES, STOPS
from vocaltract.phonemes.symbols import ENGLISH, SILENCE
from vocaltract.units import SAMPLE_RATE
from vocaltract_training.common.geometry import Array
from vocaltract_training.corpus.format import HOP
from vocaltract_training.listening.editing import Editor
from vocaltract_training.listening.networks import Spectrum
from vocaltract_training.listening.pieces import Piece, Voice
from vocaltract_training.listening.rooms import Rooms

_SHORTEST_SECONDS, _LONGEST_SECONDS = 0.7, 3.5
_PAUSE_EDGE, _LEAST_PAUSE, _KEPT_PAUSE = 2 * HOP, 10 * HOP, 6 * HOP
# How often a recording is used. Careful single words are few, and the most like therapy.
_USES = {"librispeech": 0.5, "speech-commands": 3, "british": 4, "vowels": 3, "home": 0.5, "an4": 0.8}
# In twentieths. A quicker voice is more like a child's, once it is slowed down again.
_SPEEDS = (18, 19, 20, 20, 20, 21, 22, 23, 25, 27)
_CHILDRENS_SPEEDS = (19, 20, 20, 21)

_spectrum = cache(Spectrum)


class Example(NamedTuple):
    """Besides the spectrum, [frame] arrays that say of each frame what a `Piece` does."""

    spectrum: Array  # [band, half frame], float16
    symbol: Array
    mark: Array
    rival: Array
    share: Array


def generator_for(name: str) -> np.random.Generator:
    return np.random.default_rng(zlib.crc32(name.encode()))


def examples_of(voice: Voice, rooms: Rooms, random: np.random.Generator) -> Iterator[Example]:
    editor = Editor(voice.utterances, random)
    for pieces in _edited(voice, editor, random):
        samples = np.concatenate([piece.samples for piece in pieces] or [np.zeros(0, np.float32)])
        speed = random.choice(_CHILDRENS_SPEEDS if voice.source == "children" else _SPEEDS) / 20
        samples = resample_poly(samples, 20, round(20 * speed))
        if not len(samples):
            pieces, speed = [Piece(samples := rooms.empty())], 1
        elif all(piece.symbol == SILENCE for piece in pieces):
            samples = samples * min(10 ** random.uniform(-0.5, 1), 1 / (np.abs(samples).max() + 1e-6))
        elif random.random() < 0.85:
            samples = rooms.recorded(samples, 10)
        spectrum = _spectrum()(torch.from_numpy(samples[None].astype(np.float32)))[0].numpy()
        yield _retimed(spectrum, pieces, speed, random)


def _retimed(spectrum: Array, pieces: Sequence[Piece], speed: float, random: np.random.Generator) -> Example:
    """Practice is slower than reading, and a sound that is being practised is drawn out."""
    lengths = np.array([len(piece.samples) for piece in pieces]) / speed / (HOP / 2)
    stretches = np.ones(len(pieces))
    if random.random() < (0.7 if speed > 1.1 else 0.3):
        stretches = max(speed, 1) * random.uniform(1, 1.5) * random.lognormal(0, 0.2, len(pieces))
        stretches[random.random(len(pieces)) < 0.03] *= 3
        stretches[[piece.symbol in {SILENCE, *STOPS, *AFFRICATES} for piece in pieces]] = 1
    edges, moved = np.cumsum([0, *lengths]), np.cumsum([0, *(lengths * stretches)])
    frames = np.clip(round(moved[-1] / 2), 1, LONGEST_PIECE)
    sources = (
        np.interp(np.arange(2 * frames), moved, edges).round().astype(int).clip(max=spectrum.shape[1] - 1)
    )
    owners = np.searchsorted(moved[1:], np.arange(frames) * 2, "right").clip(max=len(pieces) - 1)
    truths = [
        (ENGLISH.index(each.symbol), each.mark, ENGLISH.index(each.rival), each.share) for each in pieces
    ]
    return Example(
        spectrum[:, sources].astype(np.float16),
        *(np.array(each)[owners] for each in zip(*truths, strict=True)),
    )


def _edited(voice: Voice, editor: Editor, random: np.random.Generator) -> Iterator[list[Piece]]:
    """No pieces at all stand for an empty room."""
    uses, waiting = _USES.get(voice.source, 1), list[Piece]()
    for utterance in voice.utterances:
        # Real pauses hold breaths, clicks and rustles.
        for pause in utterance:
            is_long = pause.symbol == SILENCE and len(pause.samples) > 2 * _PAUSE_EDGE + _LEAST_PAUSE
            if is_long and pause.mark > 0 and random.random() < 0.25 * uses:
                yield [Piece(pause.samples[_PAUSE_EDGE:-_PAUSE_EDGE][: 2 * SAMPLE_RATE])]
        for _ in range(int(uses + random.random())):
            for stretch in _stretches(_trimmed(utterance, random), random):
                said = [editor.pause(0.2), *_maybe_wrong(stretch, editor, random), editor.pause(0.2)]
                if random.random() < 0.15:
                    # A drill, or a child who answers from further away.
                    gain = 10 ** -random.random()
                    waiting += [
                        piece._replace(samples=piece.samples * gain) for piece in [*said, editor.pause(0.5)]
                    ]
                else:
                    yield [*waiting, *said] if random.random() < 0.5 else [*said, *waiting]
                    waiting = []
                chance = random.random()
                if chance < 0.25:
                    made = editor.lone_sound() if chance < 0.15 else editor.syllables(stretch)
                    yield [editor.pause(0.4), *made, editor.pause(0.4)]
                elif chance < 0.285:
                    yield []
                elif chance < 0.295:
                    yield [editor.pause(2), editor.pause(1)]


def _trimmed(pieces: Sequence[Piece], random: np.random.Generator) -> list[Piece]:
    """Most of the silence at either end teaches nothing, and costs as much as speech."""
    first, *middle, last = pieces if len(pieces) > 1 else (pieces[0], Piece(np.zeros(1, np.float32)))
    lead, tail = (1 + round(_KEPT_PAUSE * random.exponential()) for _ in range(2))
    return [
        first._replace(samples=first.samples[-lead:]) if first.symbol == SILENCE else first,
        *middle,
        last._replace(samples=last.samples[:tail]) if last.symbol == SILENCE else last,
    ]


def _maybe_wrong(pieces: list[Piece], editor: Editor, random: np.random.Generator) -> list[Piece]:
    return editor.with_morphs(editor.with_errors(pieces) if random.random() < 0.45 else pieces, 0.22)


def _stretches(pieces: Sequence[Piece], random: np.random.Generator) -> Iterator[list[Piece]]:
    stretch: list[Piece] = []
    room = 0.0
    for piece in pieces:
        if not stretch:
            room = random.uniform(_SHORTEST_SECONDS, _LONGEST_SECONDS) * SAMPLE_RATE
        stretch.append(piece)
        room -= len(piece.samples)
        if room < 0:
            yield stretch
            stretch = []
    if any(piece.symbol != SILENCE for piece in stretch):
        yield stretch
