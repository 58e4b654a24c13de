"""Prepares one MRI speaker's corpus: real contours, phoneme times, and her own voice warped onto them."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.signal import correlate
from scipy.signal.windows import hann

from vocaltract.phonemes.symbols import Phone
from vocaltract.units import FRAME_RATE, SAMPLE_RATE, Floats
from vocaltract_training.common.geometry import Array, at_frame_rate
from vocaltract_training.corpus.format import (
    HOP,
    Corpus,
    CorpusIndex,
    Split,
    Utterance,
    write_arrays,
    write_index,
)
from vocaltract_training.public_data.contour_alignment import align_contours, without_edge_silence
from vocaltract_training.public_data.head import fixed_parts
from vocaltract_training.public_data.speech_sources import SPEECH_SOURCES
from vocaltract_training.public_data.tracings import (
    OUTLINES,
    TRACING_RATE,
    TRACING_SOURCE,
    read_tracings,
    shapes_of,
)

_GRAIN = 384
_SEARCH = 96


def overlap_add(samples: Floats, source_times: Array, target_times: Array, length: int) -> Floats:
    """Moves each source time to its target time and keeps the pitch (WSOLA)."""
    step, margin = _GRAIN // 2, 2 * _GRAIN
    padded = np.pad(samples, margin)
    window = hann(_GRAIN, sym=False)
    centres = np.arange(0, length + step, step)
    sources = np.interp(centres / SAMPLE_RATE, target_times, source_times) * SAMPLE_RATE
    starts = np.clip(sources, 0, len(samples)).astype(int) + margin - step
    output = np.zeros(length + 2 * _GRAIN, dtype=np.float32)
    follower = starts[0]
    for centre, start in zip(centres, starts, strict=True):
        nearby = padded[start - _SEARCH : start + _SEARCH + _GRAIN]
        likeness = correlate(nearby, padded[follower : follower + _GRAIN], "valid", "direct")
        chosen = start - _SEARCH + int(likeness.argmax())
        output[centre : centre + _GRAIN] += padded[chosen : chosen + _GRAIN] * window
        follower = chosen + step
    return output[step : step + length]


def _warped_voice(samples: Floats, reading: Sequence[Phone], phones: Sequence[Phone], frames: int) -> Floats:
    spoken = without_edge_silence(reading)
    source = [spoken[0].start, *(phone.end for phone in spoken)]
    target = [phone.end for phone in phones[:-1]]
    return overlap_add(
        samples,
        np.array([source[0] - 1, *source, source[-1] + 1]),
        np.array([target[0] - 1, *target, target[-1] + 1]),
        frames * HOP,
    )


def _sentence_split(number: int) -> Split:
    return "test" if number % 10 == 0 else "valid" if number % 10 == 5 else "train"


def prepare_mri(data: Path, speech: Corpus, speaker: str, folder: Path) -> Corpus:
    """Keeps the sentences that have both contours and an aligned reading in `speech`."""
    tracings = read_tracings(data, speaker)
    readings = {int(found.id[-3:]): found for found in speech.index.utterances if found.speaker == speaker}
    numbers = sorted(tracings.sentences.keys() & readings.keys())
    sentences = []
    for number in numbers:
        traced = shapes_of(tracings.sentences[number], tracings.mean)
        times = np.arange(len(traced)) / TRACING_RATE
        sentences.append(at_frame_rate(traced, times, int(times[-1] * FRAME_RATE) + 1))
    fixed = fixed_parts(tracings.mean)
    alignments = align_contours(
        sentences,
        [readings[number].phones for number in numbers],
        [place for place, number in enumerate(numbers) if _sentence_split(number) == "train"],
        np.array(fixed["hard_palate"]),
    )
    index = CorpusIndex(
        language="en",
        data_sources=[TRACING_SOURCE, SPEECH_SOURCES[0]],
        outlines=list(OUTLINES),
        derived=["vocal_folds"],
        fixed=fixed,
    )
    for number, shapes, phones in zip(numbers, sentences, alignments, strict=True):
        reading = readings[number]
        utterance = Utterance(
            id=reading.id,
            speaker=speaker,
            split=_sentence_split(number),
            frames=len(shapes),
            phones=[phone for phone in phones if phone.end > phone.start],
            text=reading.text,
        )
        voice = _warped_voice(speech.samples(reading), reading.phones, phones, len(shapes))
        write_arrays(folder, utterance, voice, shapes)
        index.utterances.append(utterance)
    return write_index(folder, index)
