"""Cuts a recording into the utterances that are trained on, and deals them into splits."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from vocaltract.phonemes.symbols import SILENCE, Phone
from vocaltract.phonemes.timing import first_frame
from vocaltract.units import FRAME_RATE
from vocaltract_training.common.geometry import Array
from vocaltract_training.corpus.format import Split, Utterance, split_of
from vocaltract_training.corpus.importers.annotation import Annotation
from vocaltract_training.corpus.importers.recording import Session

# Seconds. A little silence is kept around a sentence, so that a model learns a resting shape.
_MARGIN, _PAUSE, _BRIDGED = 0.2, 0.4, 0.07
_SHORTEST_FRAMES, _LONGEST_FRAMES = 15, 500


class Span(NamedTuple):
    """Frames of the corpus's rate, on the clock of the recording's audio."""

    start: int
    stop: int
    text: str


def _between_pauses(phones: Sequence[Phone]) -> list[Phone]:
    runs: list[Phone] = []
    for phone in (each for each in phones if each.symbol != SILENCE):
        start = runs.pop().start if runs and phone.start - runs[-1].end < _PAUSE else phone.start
        runs.append(Phone("", start, phone.end))
    return runs


def _with_margins(sentences: Sequence[Phone]) -> list[Phone]:
    """Neighbours share a short pause, so that no frame can be in two splits."""
    middles = [-np.inf, *((before.end + after.start) / 2 for before, after in pairwise(sentences)), np.inf]
    return [
        Phone(sentence.symbol, max(sentence.start - _MARGIN, earliest), min(sentence.end + _MARGIN, latest))
        for sentence, (earliest, latest) in zip(sentences, pairwise(middles), strict=False)
    ]


def _traced_stretches(times: Array, period: float) -> list[tuple[float, float]]:
    """A missing frame, or a few at a high rate, is bridged. Across more, a movement would be made up."""
    breaks = np.flatnonzero(np.diff(times) > max(_BRIDGED, 2.5 * period)) + 1
    return [(run[0], run[-1] + min(period, 1 / FRAME_RATE)) for run in np.split(times, breaks)]


def spans_of(times: Array, period: float, annotation: Annotation | None, seconds: float) -> Iterator[Span]:
    """Each sentence, as far as frames cover it and it lies within the `seconds` of its audio."""
    sentences = [Phone("", 0, seconds)]
    if annotation:
        sentences = _with_margins(annotation.sentences or _between_pauses(annotation.phones))
    stretches = _traced_stretches(times, period)
    for sentence in sentences:
        for first, last in stretches:
            start = first_frame(max(sentence.start, first, 0), FRAME_RATE)
            stop = first_frame(min(sentence.end, last, seconds), FRAME_RATE)
            if stop - start >= _SHORTEST_FRAMES:
                edges = np.linspace(start, stop, -((start - stop) // _LONGEST_FRAMES) + 1).astype(int)
                yield from (Span(*pair, sentence.symbol.strip()) for pair in pairwise(edges.tolist()))


def _phones_within(annotation: Annotation | None, span: Span) -> list[Phone]:
    if annotation is None:
        return []
    zero, length = span.start / FRAME_RATE, (span.stop - span.start) / FRAME_RATE
    moved = (
        Phone(phone.symbol, round(max(phone.start - zero, 0), 6), round(min(phone.end - zero, length), 6))
        for phone in annotation.phones
        if phone.start < zero + length and phone.end > zero
    )
    return [phone for phone in moved if phone.end > phone.start] or [Phone(SILENCE, 0, length)]


def utterances_of(
    name: str,
    session: Session,
    spans: Iterable[Span],
    aligned: Annotation | None,
    corrected: Annotation | None = None,
) -> Iterator[tuple[Span, Utterance]]:
    for number, span in enumerate(spans, 1):
        utterance = Utterance(
            id=f"{name}_{number}",
            speaker=session.speaker,
            split=session.split or "train",
            frames=span.stop - span.start,
            phones=_phones_within(aligned, span),
            corrected_phones=_phones_within(corrected, span),
            text=span.text,
        )
        yield span, utterance


def names_after(files: Iterable[Path]) -> list[str]:
    """After the files, not the rows, so that an utterance keeps its split when a manifest is sorted."""
    names: dict[str, None] = {}
    for file in files:
        name = re.sub(r"[^\w.-]+|^\W", "_", file.stem)
        while name in names:
            name = f"{name}-{len(names)}"
        names[name] = None
    return list(names)


def deal(utterances: Sequence[Utterance], undecided: Sequence[Utterance]) -> None:
    """80, 10 and 10%. All readings of a sentence go to one split, and no split is left empty."""
    groups: dict[str, list[Utterance]] = {}
    for utterance in undecided:
        key = " ".join(utterance.text.lower().split()) or utterance.id
        utterance.split = split_of(key)
        groups.setdefault(key, []).append(utterance)
    names: tuple[Split, ...] = ("train", "valid", "test")
    for name in names:
        if all(utterance.split != name for utterance in utterances):
            dealt = ([group for group in groups.values() if group[0].split == other] for other in names)
            spare = max(dealt, key=len)[1:]
            for utterance in spare[-1] if spare else ():
                utterance.split = name
