"""Prepares the corpus of real voices: audio with phoneme times, and no contours."""

from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path

import soundfile
from rich.progress import track
from scipy.signal import resample_poly

from vocaltract.phonemes.symbols import Phone
from vocaltract.units import SAMPLE_RATE, Floats
from vocaltract_training.corpus.format import HOP, Corpus, CorpusIndex, Utterance, write_arrays, write_index
from vocaltract_training.public_data import speech_sources as sources
from vocaltract_training.public_data.aligner import Aligner, variants_of, words_of

_H_ONSET = 0.03
_D_CLOSURE = 0.11

_aligner = cache(Aligner)


def read_audio(path: Path) -> Floats:
    samples, rate = soundfile.read(path, dtype="float32", always_2d=True)
    resampled: Floats = resample_poly(samples.mean(axis=1), SAMPLE_RATE, rate)
    return resampled


def _aligned(folder: Path, recording: sources.SpokenText) -> Utterance | None:
    samples = read_audio(recording.path)
    phones = _aligner().align(samples, recording.text, recording.child)
    if phones is None:
        return None
    utterance = Utterance(
        id=recording.path.stem,
        speaker=recording.speaker,
        split=recording.split,
        frames=len(samples) // HOP,
        phones=phones,
        text=recording.text,
        source=recording.source,
        child=recording.child,
        verified=recording.verified and all(map(variants_of, words_of(recording.text))),
    )
    write_arrays(folder, utterance, samples)
    return utterance


def _hvd_word(folder: Path, token: sources.VowelToken) -> Utterance:
    samples = read_audio(token.path)
    release = min(token.end + _D_CLOSURE, len(samples) / SAMPLE_RATE)
    utterance = Utterance(
        id=token.path.stem,
        speaker=f"hillenbrand-{token.talker}",
        split="train",
        frames=len(samples) // HOP,
        phones=[
            Phone("h", min(_H_ONSET, token.start), token.start),
            Phone(token.vowel, token.start, token.end),
            Phone("d", token.end, release),
        ],
        source="hillenbrand",
        child=token.group == "children",
    )
    write_arrays(folder, utterance, samples)
    return utterance


def prepare_speech(data: Path, folder: Path) -> Corpus:
    """Aligns every recording, dropping those that do not fit their text."""
    readers = (sources.usc_timit, sources.librispeech, sources.speechocean, sources.an4)
    recordings = [recording for read in readers for recording in read(data)]
    with ProcessPoolExecutor() as pool:
        results = pool.map(partial(_aligned, folder), recordings, chunksize=16)
        aligned = [found for found in track(results, "Aligning speech", len(recordings)) if found]
    words = [_hvd_word(folder, token) for token in sources.hillenbrand(data) if not token.held_out]
    index = CorpusIndex(
        language="en", data_sources=sources.SPEECH_SOURCES, articulators=[], utterances=aligned + words
    )
    return write_index(folder, index)
