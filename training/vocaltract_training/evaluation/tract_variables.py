"""Tract variables of a user's own contours, as the service measures them on its own. No model takes part."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from vocaltract.errors import InputError
from vocaltract.export.frames import VARIABLE_COLUMNS, labelled_frames, variable_rows
from vocaltract.tract.parts import ARTICULATORS
from vocaltract.tract.variables import TractVariables
from vocaltract.units import Floats
from vocaltract_training.common.naming import naming
from vocaltract_training.corpus.format import Corpus
from vocaltract_training.corpus.importers.annotation import read_annotation
from vocaltract_training.corpus.importers.contour_files import OUTLINES
from vocaltract_training.corpus.importers.contours import load_contours
from vocaltract_training.corpus.importers.recording import Recording

COLUMNS = ("recording", "speaker", *VARIABLE_COLUMNS)

Rows = Iterator[tuple[object, ...]]


def _measured(
    shapes: Floats, articulators: Sequence[str], outlines: Sequence[str], fixed: Mapping[str, ArrayLike]
) -> dict[str, Floats]:
    lines = list(np.ascontiguousarray(shapes.swapaxes(0, 1)))
    contours = dict(zip(articulators, lines[: len(articulators)], strict=True))
    return TractVariables(fixed)(contours, dict(zip(outlines, lines[len(articulators) :], strict=True)))


def recording_rows(recording: Recording, language: str, note: Callable[[str], None]) -> Rows:
    """At the recording's own frames, against its own palate."""
    with naming(recording.contours):
        contours = load_contours(recording, None, stills=True)
    parts, fixed = contours.anatomy.parts, contours.anatomy.fixed
    if contours.unused:
        note(f"{recording.contours}: unused parts: {', '.join(sorted(contours.unused)[:30])}.")
    if "hard_palate" not in fixed:
        note(
            f"{recording.contours} has no hard_palate, which the tongue's tip and body are measured against."
        )
    series = _measured(
        contours.shapes,
        [name for name in parts if name in ARTICULATORS],
        [OUTLINES[name] for name in parts if name in OUTLINES],
        fixed,
    )
    textgrid = recording.corrected_textgrid or recording.textgrid
    timed = not math.isnan(contours.frame_rate)
    phones = read_annotation(textgrid, language, recording.tier).phones if textgrid and timed else []
    for number, time, *rest in variable_rows(
        labelled_frames(contours.numbers, contours.times.tolist(), phones), series
    ):
        yield recording.contours.as_posix(), recording.speaker, number, time if timed else None, *rest


def corpus_rows(corpus: Corpus) -> Rows:
    """Frames and times count from each utterance's start."""
    index = corpus.index
    if not index.articulators:
        raise InputError(f"{corpus.folder} has no contours to measure.")
    for utterance in index.utterances:
        series = _measured(corpus.shapes(utterance), index.articulators, index.outlines, index.fixed)
        rows = variable_rows(utterance.labelled_frames(), series)
        yield from ((utterance.id, utterance.speaker, *row) for row in rows)
