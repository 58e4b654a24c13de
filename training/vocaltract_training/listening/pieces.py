"""Recordings cut into their sounds, at the times that the audio model gives the transcript."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from vocaltract.errors import InputError
from vocaltract.inverter import Inverter
from vocaltract.limits import DEFAULT_LIMITS
from vocaltract.model_folder.catalogue import DEFAULT_AUDIO_MODEL
from vocaltract.phonemes.alignment.aligner import align
from vocaltract.phonemes.alphabets.notation import Notation
from vocaltract.phonemes.alphabets.reader import PhonemeReader
from vocaltract.phonemes.sounds import RHOTICS
from vocaltract.phonemes.symbols import ENGLISH, SILENCE
from vocaltract.phonemes.text.english import read_text
from vocaltract.phonemes.timing import frames_of
from vocaltract.phonemes.transcript import Script
from vocaltract.units import FRAME_RATE, SAMPLE_RATE, Floats
from vocaltract_training.corpus.format import HOP
from vocaltract_training.public_data.practice_speech import BAD_MARK, RIGHT_MARK, Attempt

_READER = PhonemeReader(Notation(ENGLISH, "en"))
_R_COLUMNS = [column for column, symbol in enumerate(ENGLISH) if symbol in RHOTICS]
_CLEAR_R = 0.25
_LOUD_FRAMES = 5
inverter = cache(Inverter)


class Piece(NamedTuple):
    """A stretch with one sound. A blend is `share` of the way to its `rival`."""

    samples: Floats
    symbol: str = SILENCE
    mark: float = RIGHT_MARK  # NaN where it is not known
    rival: str = SILENCE
    share: float = 0
    word: int = 0


class Voice(NamedTuple):
    source: str
    utterances: list[list[Piece]]


def script_of(target: str) -> Script:
    return read_text(target, _READER, DEFAULT_LIMITS)


def audio_posteriors(samples: Floats) -> Floats:
    session = inverter().model(DEFAULT_AUDIO_MODEL).session
    log_posteriors: Floats = session.run(["log_posteriors"], {"samples": samples[None]})[0][0]
    return log_posteriors


def marks_of(attempt: Attempt) -> list[float]:
    """For each of our symbols, if the attempt has marks."""
    return [np.nan if sound.doubtful else sound.mark for sound in attempt.sounds for _ in sound.symbols]


def pieces_of(attempt: Attempt) -> list[Piece]:
    """None if the recording does not fit its text."""
    samples = attempt.samples()
    heard = audio_posteriors(samples)
    try:
        aligned = align(heard, script_of(attempt.target), ENGLISH, FRAME_RATE)
    except InputError:
        return []
    if aligned.mismatches:
        return []
    marks = iter(marks_of(attempt))
    insteads = (sound.instead for sound in attempt.sounds for _ in sound.symbols)
    pieces = []
    for phone, word in zip(aligned.slots, aligned.words, strict=True):
        piece = Piece(
            samples[round(phone.start * SAMPLE_RATE) : round(phone.end * SAMPLE_RATE)], phone.symbol
        )
        if phone.symbol != SILENCE:
            piece = piece._replace(word=word)
            mark, instead = next(marks, RIGHT_MARK), next(insteads, None)
            # Some speakers have no r after a vowel, whatever the dictionary says.
            r_less = np.exp(heard[frames_of(phone, FRAME_RATE), _R_COLUMNS]).sum(1).max() < _CLEAR_R
            if r_less and phone.symbol in RHOTICS and mark > BAD_MARK and attempt.source != "british":
                mark = np.nan
            piece = piece._replace(symbol=instead) if instead else piece._replace(mark=mark)
        pieces.append(piece)
    return _doubting_loud_pauses(pieces)


def _doubting_loud_pauses(pieces: list[Piece]) -> list[Piece]:
    """A pause that is long as loud as the speech may hold words that the text lacks."""
    level = np.median([np.square(each.samples).mean() for each in pieces if each.symbol != SILENCE])

    def is_loud(samples: Floats) -> bool:
        powers = np.square(samples[: len(samples) // HOP * HOP]).reshape(-1, HOP).mean(1)
        return bool(np.count_nonzero(powers > level / 4) >= _LOUD_FRAMES)

    return [
        each._replace(mark=np.nan) if each.symbol == SILENCE and is_loud(each.samples) else each
        for each in pieces
    ]


def voice_of(own: Sequence[Attempt]) -> Voice:
    return Voice(own[0].source, list(filter(None, map(pieces_of, own))))
