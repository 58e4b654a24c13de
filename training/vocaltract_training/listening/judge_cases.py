"""What the judge learns from: real sounds against their own targets, and against wrong ones."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from vocaltract.errors import InputError
from vocaltract.inversion.encoder import Encoder
from vocaltract.model_folder.catalogue import DEFAULT_AUDIO_MODEL
from vocaltract.model_folder.graphs import open_session
from vocaltract.phonemes.alignment.aligner import align
from vocaltract.phonemes.substitutions import substitution_odds
from vocaltract.phonemes.symbols import ENGLISH, SILENCE
from vocaltract.phonemes.transcript import Script
from vocaltract.practice.evidence import Place, accepted, clues, places_of
from vocaltract.practice.hearing import Hearing
from vocaltract.units import FRAME_RATE, Floats
from vocaltract_training.common.geometry import Array
from vocaltract_training.listening.editing import BAD_MARK, GOOD_MARK, Editor
from vocaltract_training.listening.examples import generator_for
from vocaltract_training.listening.pieces import inverter, marks_of, pieces_of, script_of
from vocaltract_training.listening.rooms import Rooms
from vocaltract_training.public_data.practice_speech import RIGHT_MARK, WORD_SOURCES, Attempt

UNCHANGED = -1
_SPACING = 3
# The errors that therapists treat most are this much likelier than other usual ones.
_TREATED = "θ/s ð/z θ/f s/ʃ z/ʒ k/t ɡ/d ɹ/w l/w l/j s/t z/d ʃ/tʃ f/p v/b d/n b/m ɝ/ʌ"
_TREATED_ODDS = 6
# Taught with learners' good marks for these, the judge passes an s or a z in their place.
_MARKED_KINDLY = ("θ", "ð")
# Single words are the most like therapy. Learners get full marks with an accent.
_WORD_WEIGHT, _LEARNER_WEIGHT = 1.5, 0.4


class Case(NamedTuple):
    clues: Array  # float16
    target: int
    said: int  # where the target was changed on purpose, else UNCHANGED
    mark: float
    weight: float


@cache
def error_odds() -> Floats:
    """[said, meant]."""
    odds = np.sqrt(substitution_odds(ENGLISH))
    for pair in _TREATED.split():
        one, other = map(ENGLISH.index, pair.split("/"))
        odds[one, other] = odds[other, one] = _TREATED_ODDS
    return odds


def speaker_cases(
    own: Sequence[Attempt], listener: Path, real_rooms: tuple[list[Floats], list[Floats]]
) -> list[Case]:
    """Each sound against its own target, and against wrong ones. The listener must not know the speaker."""
    random, hear = generator_for(own[0].speaker), Encoder(open_session(listener))
    rooms, model = Rooms(*real_rooms, random), inverter().model(DEFAULT_AUDIO_MODEL)
    is_word = own[0].source in WORD_SOURCES
    weight = _WORD_WEIGHT if is_word else _LEARNER_WEIGHT if own[0].words else 1
    cases: list[Case] = []
    for samples, script, marks in _takes(own, 3 if is_word else 1, rooms, random):
        hearing = Hearing.of(model.from_samples(samples), samples, hear(samples))
        if not hearing.has_speech:
            continue
        try:
            cases += _cases(hearing, script, marks, weight, random)
        except InputError:  # The recording is too short for the target.
            continue
    return cases


def _takes(
    own: Sequence[Attempt], uses: int, rooms: Rooms, random: np.random.Generator
) -> Iterator[tuple[Floats, Script, list[float]]]:
    for attempt in own:
        samples = attempt.samples()
        for use in range(uses):
            degraded = use > 0 or (uses == 1 and random.random() < 0.25)
            yield (
                rooms.recorded(samples, 12) if degraded else samples,
                script_of(attempt.target),
                marks_of(attempt),
            )
    editor = Editor(list(map(pieces_of, own[:40])), random)
    for _ in range(min(len(own), 40)):
        for piece in editor.lone_sound():
            samples = np.concatenate([editor.pause(0.6).samples, piece.samples, editor.pause(0.6).samples])
            yield (
                rooms.recorded(samples, 15),
                Script.of_symbols([piece.symbol]),
                [RIGHT_MARK * (1 - piece.share)],
            )


def _cases(
    hearing: Hearing, script: Script, marks: list[float], weight: float, random: np.random.Generator
) -> Iterator[Case]:
    def case(place: Place, said: int, mark: float) -> Case:
        table = clues(hearing.ears, place, ENGLISH, "en", FRAME_RATE).astype(np.float16)
        return Case(table, ENGLISH.index(place.slot.symbol), said, mark, weight)

    aligned = align(hearing.log_posteriors, script, ENGLISH, FRAME_RATE, judged=True)
    places = places_of(aligned.slots, ENGLISH)
    if (aligned.mismatches and not marks) or any(place.slot.end == place.slot.start for place in places):
        return
    marks = marks or [RIGHT_MARK] * len(places)
    if weight == _LEARNER_WEIGHT:
        kindly = (place.slot.symbol in _MARKED_KINDLY for place in places)
        marks = [
            np.nan if each and mark > BAD_MARK else mark for each, mark in zip(kindly, marks, strict=True)
        ]
    yield from (case(place, UNCHANGED, mark) for place, mark in zip(places, marks, strict=True) if mark >= 0)
    words = [word for slot, word in zip(aligned.slots, aligned.words, strict=True) if slot.symbol != SILENCE]
    for first in random.permutation(min(_SPACING, len(places))):
        spelt: dict[int, list[str]] = {word: [] for word in words}
        truths = {}
        for number, (place, word) in enumerate(zip(places, words, strict=True)):
            symbol, position = place.slot.symbol, sum(map(len, spelt.values()))
            if number % _SPACING != first or not marks[number] >= GOOD_MARK:
                spelt[word].append(symbol)
            elif random.random() < 0.15:
                extra, after = _other_than(place, random), int(random.random() < 0.5)
                spelt[word] += [symbol, extra] if after else [extra, symbol]
                truths[position + after] = 0
            else:
                spelt[word].append(_other_than(place, random))
                truths[position] = ENGLISH.index(symbol)
        changed = Script.of_symbols([SILENCE] * len(spelt))
        changed = replace(changed, transcript=[(tuple(symbols),) for symbols in spelt.values()])
        moved = places_of(
            align(hearing.log_posteriors, changed, ENGLISH, FRAME_RATE, judged=True).slots, ENGLISH
        )
        for position, said in truths.items():
            place = moved[position]
            if place.slot.end > place.slot.start and not accepted(place, ENGLISH, "en")[said]:
                yield case(place, said, 0)


def _other_than(place: Place, random: np.random.Generator) -> str:
    odds = error_odds()[ENGLISH.index(place.slot.symbol)].astype(float) ** 1.3
    odds[[ENGLISH.index(each) for each in (SILENCE, place.before, place.slot.symbol, place.after)]] = 0
    return str(random.choice(ENGLISH, p=odds / odds.sum()))
