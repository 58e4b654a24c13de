"""What the judge learns from: real sounds against their own targets, and against wrong ones."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import count, groupby, product
from pathlib import Path
from typing import NamedTuple

import numpy as np

from vocaltract.errors import InputError
from vocaltract.inversion.encoder import Encoder
from vocaltract.model_folder.catalogue import DEFAULT_AUDIO_MODEL
from vocaltract.model_folder.graphs import open_session
from vocaltract.phonemes.substitutions import substitution_odds
from vocaltract.phonemes.symbols import ENGLISH, SILENCE
from vocaltract.practice.evidence import Place, accepted, clues, places_in
from vocaltract.practice.hearing import Hearing
from vocaltract.practice.search.takes import find_takes
from vocaltract.units import Floats
from vocaltract_training.common.geometry import Array
from vocaltract_training.listening.editing import Editor
from vocaltract_training.listening.examples import generator_for
from vocaltract_training.listening.pieces import Piece, inverter, pieces_of
from vocaltract_training.listening.rooms import Rooms
from vocaltract_training.public_data.practice_speech import (
    GOOD_MARK,
    LEARNER_SOURCES,
    RIGHT_MARK,
    WORD_SOURCES,
    Attempt,
)

UNCHANGED = -1
_SPACING, _SENTENCE_SOUNDS = 3, 10
# How a target is changed: a sound for another; a sound more or fewer than was said.
_SWAPS, _LENGTHS = ("other",), ("more", "fewer")
_OFTEN_LEFT_OUT = "t t d d s s z k k p l l ɹ ɹ n n m ə"
# The errors that therapists treat most are this much likelier than other usual ones.
_TREATED = "θ/s ð/z θ/f s/ʃ z/ʒ k/t ɡ/d ɹ/w l/w l/j s/t z/d ʃ/tʃ f/p v/b d/n b/m ɝ/ʌ ɝ/ə ɚ/ə"
_TREATED_ODDS = 6
# Single words are the most like therapy. Learners get full marks with an accent.
_WORD_WEIGHT, _LEARNER_WEIGHT = 1.5, 0.4


class Case(NamedTuple):
    clues: Array  # float16
    target: int
    said: int  # where the target or the sound was changed on purpose, else UNCHANGED
    mark: float
    weight: float
    morphed: bool = False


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
    source = own[0].source
    cases: list[Case] = []
    for samples, words in _takes(own, 2 if source in WORD_SOURCES else 1, rooms, random):
        hearing = Hearing.of(model.from_samples(samples), samples, hear(samples))
        if hearing.has_speech:
            with suppress(InputError):  # The recording is too short for the target.
                cases += _cases(hearing, words, source, random)
    return cases


def _takes(
    own: Sequence[Attempt], uses: int, rooms: Rooms, random: np.random.Generator
) -> Iterator[tuple[Floats, list[list[Piece]]]]:
    """Samples, and the pieces of each word in them."""
    utterances = list(filter(None, map(pieces_of, own)))
    editor = Editor(utterances, random)

    def take(pieces: list[Piece], degraded: bool) -> tuple[Floats, list[list[Piece]]]:
        samples = np.concatenate([each.samples for each in pieces])
        sounds = (each for each in pieces if each.symbol != SILENCE)
        words = [list(each) for _, each in groupby(sounds, lambda each: each.word)]
        return rooms.recorded(samples, 12) if degraded else samples, words

    for pieces in utterances:
        for use in range(uses):
            yield take(pieces, use > 0 or (uses == 1 and random.random() < 0.25))
        morphed = editor.with_morphs(pieces, 0.9 if uses > 1 else 0.4)
        if any(each.share for each in morphed) and not (uses == 1 and random.random() < 0.6):
            only = [each if each.rival != SILENCE else each._replace(mark=np.nan) for each in morphed]
            yield take(only, random.random() < 0.4)
    for _ in range(min(len(own), 40)):
        for piece in editor.lone_sound():
            yield take([editor.pause(0.6), piece, editor.pause(0.6)], True)


def _cases(
    hearing: Hearing, words: list[list[Piece]], source: str, random: np.random.Generator
) -> Iterator[Case]:
    weight = _WORD_WEIGHT if source in WORD_SOURCES else _LEARNER_WEIGHT if source in LEARNER_SOURCES else 1

    def case(place: Place, said: int, mark: float) -> Case:
        table = clues(hearing, place, ENGLISH, "en").astype(np.float16)
        return Case(table, ENGLISH.index(place.slot.symbol), said, mark, weight)

    pieces = [piece for word in words for piece in word]
    places, extras = _placed(hearing, [[each.symbol for each in word] for word in words])
    if len(places) != len(pieces):
        return
    for place, piece in zip(places, pieces, strict=True):
        if piece.share:
            yield case(place, ENGLISH.index(piece.rival), RIGHT_MARK * (1 - piece.share))._replace(
                morphed=True
            )
        elif piece.mark >= 0:
            yield case(place, UNCHANGED, piece.mark)
    good = [piece.mark >= GOOD_MARK and not piece.share for piece in pieces]
    starts = [place.slot.start for place in places]
    # Learners do add sounds, and the marks do not say where.
    for extra in () if source in LEARNER_SOURCES else extras:
        after = bisect(starts, extra.slot.start)
        if all(good[max(after - 2, 0) : after + 2]):
            yield case(extra, UNCHANGED, RIGHT_MARK)
    for first in random.permutation(_SPACING)[: _SPACING if len(pieces) < _SENTENCE_SOUNDS else 1]:
        chosen = {number for number in range(first, len(pieces), _SPACING) if good[number]}
        for kinds in (_SWAPS, _LENGTHS) if chosen else ():
            yield from (case(*each, 0) for each in _changed(hearing, words, places, chosen, kinds, random))


def _changed(
    hearing: Hearing,
    words: list[list[Piece]],
    places: list[Place],
    chosen: set[int],
    kinds: Sequence[str],
    random: np.random.Generator,
) -> Iterator[tuple[Place, int]]:
    """With the chosen sounds of the target changed: each place that is now wrong, and what is in it."""
    spelt: list[list[str]] = []
    truths, dropped, numbers = {}, [], count()
    for word in words:
        spelt.append([])
        for piece, number in zip(word, numbers, strict=False):
            place, position = places[number], sum(map(len, spelt))
            kind = random.choice(kinds) if number in chosen else "same"
            if kind == "other":
                spelt[-1].append(_other_than(place, random))
                truths[position] = ENGLISH.index(piece.symbol)
            elif kind == "fewer" and len(word) > 1 and (spelt[-1] or piece is not word[-1]):
                dropped.append(place.slot)
            elif kind == "more":
                after = int(random.random() < (0.8 if piece is word[-1] else 0.3))
                added = _added_to(place, bool(after), random)
                spelt[-1] += [piece.symbol, added] if after else [added, piece.symbol]
                truths[position + after] = 0
            else:
                spelt[-1].append(piece.symbol)
    moved, extras = _placed(hearing, spelt)
    if len(moved) != sum(map(len, spelt)):
        return
    yield from (
        (moved[at], said) for at, said in truths.items() if not accepted(moved[at], ENGLISH, "en")[said]
    )
    for extra, slot in product(extras, dropped):
        if slot.start < (extra.slot.start + extra.slot.end) / 2 < slot.end:
            yield extra, ENGLISH.index(slot.symbol)


def _placed(hearing: Hearing, words: list[list[str]]) -> tuple[list[Place], list[Place]]:
    """The places of the target's sounds, and those of the sounds heard besides."""
    takes = find_takes(hearing, [(tuple(word),) for word in words], ENGLISH, repeats=False).takes
    places = [place for each in places_in(takes, hearing, ENGLISH) for place in each]
    sounds = [each for each in places if each.slot.symbol != SILENCE]
    return sounds, [each for each in places if each.slot.symbol == SILENCE]


def _added_to(place: Place, after: bool, random: np.random.Generator) -> str:
    """A sound for the speaker to have left out."""
    beside = (place.slot.symbol, place.after if after else place.before)
    often = [each for each in _OFTEN_LEFT_OUT.split() if each not in beside]
    return str(
        random.choice(
            often if random.random() < 0.7 else [each for each in ENGLISH[1:] if each not in beside]
        )
    )


def _other_than(place: Place, random: np.random.Generator) -> str:
    odds = error_odds()[ENGLISH.index(place.slot.symbol)].astype(float) ** 1.3
    odds[[ENGLISH.index(each) for each in (SILENCE, place.before, place.slot.symbol, place.after)]] = 0
    return str(random.choice(ENGLISH, p=odds / odds.sum()))
