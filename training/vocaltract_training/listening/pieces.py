"""Recordings cut into their sounds, at the times that the audio model gives the transcript."""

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
from vocaltract.phonemes.symbols import ENGLISH, SILENCE
from vocaltract.phonemes.text.english import read_text
from vocaltract.phonemes.transcript import Script
from vocaltract.units import FRAME_RATE, SAMPLE_RATE, Floats
from vocaltract_training.public_data.practice_speech import RIGHT_MARK, Attempt

_READER = PhonemeReader(Notation(ENGLISH, "en"))
inverter = cache(Inverter)


class Piece(NamedTuple):
    """A stretch with one sound. A blend is `share` of the way to its `rival`."""

    samples: Floats
    symbol: str = SILENCE
    mark: float = RIGHT_MARK  # NaN where it is not known
    rival: str = SILENCE
    share: float = 0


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
    try:
        aligned = align(audio_posteriors(samples), script_of(attempt.target), ENGLISH, FRAME_RATE)
    except InputError:
        return []
    if aligned.mismatches:
        return []
    marks = iter(marks_of(attempt))
    return [
        Piece(
            samples[round(phone.start * SAMPLE_RATE) : round(phone.end * SAMPLE_RATE)],
            phone.symbol,
            RIGHT_MARK if phone.symbol == SILENCE else next(marks, RIGHT_MARK),
        )
        for phone in aligned.phones
    ]
