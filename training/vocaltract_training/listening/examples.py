"""The listener's training examples: edited, put in rooms, and passed through the frozen encoder once."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.signal import resample_poly

from vocaltract.model_folder.graphs import open_session
from vocaltract.phonemes.symbols import ENGLISH, SILENCE
from vocaltract.units import SAMPLE_RATE, Floats
from vocaltract_training.common.geometry import Array
from vocaltract_training.corpus.format import HOP
from vocaltract_training.listening.editing import BAD_MARK, GOOD_MARK, Editor
from vocaltract_training.listening.pieces import Piece, pieces_of
from vocaltract_training.listening.rooms import Rooms
from vocaltract_training.public_data.practice_speech import Attempt

_SHORTEST_SECONDS, _LONGEST_SECONDS = 0.5, 5
_PAUSE_EDGE, _LEAST_PAUSE = 2 * HOP, 10 * HOP
# How often a recording is used. Careful single words are few, and the most like therapy.
_USES = {"librispeech": 0.8, "speech-commands": 4, "british": 5, "vowels": 5, "home": 1, "tsp": 1.3}
_SPEEDS = (18, 19, 20, 20, 20, 21, 22, 23, 25)  # in twentieths; a quicker voice is more like a child's
_OWN_SPEED_SOURCES = ("children",)


@dataclass(frozen=True)
class Example:
    features: Array  # [frame, feature], float16
    wanted: Array  # [frame, symbol], float16: what was said; all 0 where that is not known
    not_said: Array  # [frame]: the symbol that experts did not hear there, or -1


def generator_for(name: str) -> np.random.Generator:
    return np.random.default_rng(zlib.crc32(name.encode()))


def speaker_examples(
    own: Sequence[Attempt], encoder: Path, real_rooms: tuple[list[Floats], list[Floats]]
) -> list[Example]:
    random, session = generator_for(own[0].speaker), open_session(encoder)
    utterances = list(filter(None, map(pieces_of, own)))
    editor, rooms = Editor(utterances, random), Rooms(*real_rooms, random)
    examples = []
    for pieces in _edited(utterances, _USES.get(own[0].source, 1), editor, random):
        samples = np.concatenate([piece.samples for piece in pieces] or [np.zeros(0, np.float32)])
        speed = 20 if own[0].source in _OWN_SPEED_SOURCES else random.choice(_SPEEDS)
        samples = resample_poly(samples, 20, speed)
        if not len(samples):
            pieces = [Piece(samples := rooms.empty())]
        elif all(piece.symbol == SILENCE for piece in pieces):
            samples = samples * min(10 ** random.uniform(-0.5, 1), 1 / (np.abs(samples).max() + 1e-6))
        elif random.random() < 0.85:
            samples = rooms.recorded(samples)
        features = session.run(None, {"samples": samples[None].astype(np.float32)})[0][0]
        ends = np.cumsum([len(piece.samples) for piece in pieces]) * 20 / speed
        owners = np.searchsorted(ends, np.arange(len(features)) * HOP, "right").clip(max=len(pieces) - 1)
        wanted, not_said = map(np.array, zip(*map(_truth, pieces), strict=True))
        examples.append(Example(features.astype(np.float16), wanted[owners], not_said[owners]))
    return examples


def _edited(
    utterances: Sequence[list[Piece]], uses: float, editor: Editor, random: np.random.Generator
) -> Iterator[list[Piece]]:
    """No pieces at all stand for an empty room."""
    for utterance in utterances:
        # Real pauses hold breaths, clicks and rustles.
        for pause in (
            each
            for each in utterance
            if each.symbol == SILENCE and len(each.samples) > 2 * _PAUSE_EDGE + _LEAST_PAUSE
        ):
            if random.random() < 0.5 * uses:
                yield [Piece(pause.samples[_PAUSE_EDGE:-_PAUSE_EDGE][: _LONGEST_SECONDS * SAMPLE_RATE])]
        for _ in range(int(uses + random.random())):
            for stretch in _stretches(utterance, random):
                yield [editor.pause(0.3), *_maybe_wrong(stretch, editor, random), editor.pause(0.3)]
                chance = random.random()
                if chance < 0.4:
                    made = editor.lone_sound() if chance < 0.25 else editor.syllables(stretch)
                    yield [editor.pause(0.6), *made, editor.pause(0.6)]
                elif chance < 0.48:
                    yield []
                elif chance < 0.5:
                    yield [editor.pause(2), editor.pause(1)]


def _maybe_wrong(pieces: list[Piece], editor: Editor, random: np.random.Generator) -> list[Piece]:
    return editor.with_errors(pieces) if random.random() < 0.45 else pieces


def _stretches(pieces: Sequence[Piece], random: np.random.Generator) -> Iterator[list[Piece]]:
    stretch: list[Piece] = []
    room = 0.0
    for piece in pieces:
        if not stretch:
            room = random.uniform(2 * _SHORTEST_SECONDS, _LONGEST_SECONDS) * SAMPLE_RATE
        stretch.append(piece)
        room -= len(piece.samples)
        if room < 0:
            yield stretch
            stretch = []
    if any(piece.symbol != SILENCE for piece in stretch):
        yield stretch


def _truth(piece: Piece) -> tuple[Array, int]:
    wanted = np.zeros(len(ENGLISH), np.float16)
    if piece.mark >= GOOD_MARK:
        wanted[ENGLISH.index(piece.rival)] = piece.share
        wanted[ENGLISH.index(piece.symbol)] = 1 - piece.share
    return wanted, ENGLISH.index(piece.symbol) if piece.mark <= BAD_MARK else -1
