"""Writes recordings as a corpus."""

from collections.abc import Callable, Sequence
from pathlib import Path

from rich import get_console
from rich.progress import track

from vocaltract.errors import InputError
from vocaltract.media.audio import decode_audio
from vocaltract.phonemes.symbols import SILENCE
from vocaltract.tract.parts import ARTICULATORS
from vocaltract.units import FRAME_RATE, SAMPLE_RATE, Floats
from vocaltract_training.common.geometry import as_line, at_frame_rate
from vocaltract_training.common.naming import naming
from vocaltract_training.corpus.format import HOP, Corpus, CorpusIndex, Utterance, write_arrays, write_index
from vocaltract_training.corpus.importers.annotation import Annotation, read_annotation
from vocaltract_training.corpus.importers.contour_files import OUTLINES
from vocaltract_training.corpus.importers.contours import Anatomy, Contours, load_contours
from vocaltract_training.corpus.importers.preview import draw_preview
from vocaltract_training.corpus.importers.recording import OWN_FILES, AnySession, Recording
from vocaltract_training.corpus.importers.staging import PREVIEW_FILE, staged_corpus
from vocaltract_training.corpus.importers.utterances import deal, names_after, spans_of, utterances_of

Annotations = tuple[Annotation | None, Annotation | None]

_OVERHANG_SECONDS, _OVERHANG_SHARE = 0.5, 0.03
LEAST_COVERED_SHARE = 0.8


def of_speakers(recordings: Sequence[AnySession], speakers: Sequence[str]) -> list[AnySession]:
    present = sorted({recording.speaker for recording in recordings})
    if unknown := set(speakers) - set(present):
        raise InputError(f"There is no speaker {min(unknown)}. Choose from: {', '.join(present)}.")
    if not speakers and len(present) > 1 and isinstance(recordings[0], Recording):
        raise InputError(f"A model shows one anatomy. Choose a --speaker from: {', '.join(present)}.")
    return [recording for recording in recordings if not speakers or recording.speaker in speakers]


def _annotations(recording: Recording, language: str) -> Annotations:
    """The aligned and the corrected one. The corrected stands in where it is the only one."""
    aligned, corrected = (
        read_annotation(path, language, recording.tier) if path else None
        for path in (recording.textgrid, recording.corrected_textgrid)
    )
    if not (aligned or corrected or recording.audio):
        raise InputError(
            f"{recording.contours} has neither audio nor phoneme times to learn from. "
            "For its tract variables alone, use `vocaltract-train measure`."
        )
    return aligned or corrected, corrected


def check_length(samples: Floats, moves_until: float, what: str, annotation: Annotation | None) -> None:
    """Movements or phones that go on long after the sound show a wrong rate, offset or file."""
    seconds = len(samples) / SAMPLE_RATE
    if moves_until > seconds * (1 + _OVERHANG_SHARE) + _OVERHANG_SECONDS:
        raise InputError(
            f"The audio lasts {seconds:.1f} s, but its {what} end at {moves_until:.1f} s. "
            "Check the frame rate and the offset."
        )
    spoken = [phone.end for phone in (annotation.phones if annotation else ()) if phone.symbol != SILENCE]
    if max(spoken, default=0) > seconds + _OVERHANG_SECONDS:
        raise InputError(f"The audio lasts {seconds:.1f} s, but its phones end at {max(spoken):.1f} s.")


def _audio(path: Path, contours: Contours, annotation: Annotation | None) -> Floats:
    with naming(path):
        samples = decode_audio(path.read_bytes(), OWN_FILES)
        check_length(samples, contours.times[-1], "contours", annotation)
        return samples


def _write_utterances(
    folder: Path, name: str, recording: Recording, contours: Contours, annotations: Annotations
) -> list[Utterance]:
    aligned, corrected = annotations
    samples = _audio(recording.audio, contours, aligned) if recording.audio else None
    seconds = contours.times[-1] + 1 if samples is None else len(samples) / SAMPLE_RATE
    utterances = []
    spans = spans_of(contours.times, 1 / contours.frame_rate, corrected or aligned, seconds)
    for span, utterance in utterances_of(name, recording, spans, aligned, corrected):
        times = contours.times - span.start / FRAME_RATE
        first, last = times.searchsorted([0, utterance.frames / FRAME_RATE])
        near = slice(max(0, first - 2), last + 2)
        shapes = at_frame_rate(contours.shapes[near], times[near], utterance.frames)
        write_arrays(folder, utterance, None if samples is None else samples[span.start * HOP :], shapes)
        utterances.append(utterance)
    return utterances


def _spoken_seconds(utterances: Sequence[Utterance | Annotation]) -> float:
    return sum(one.end - one.start for each in utterances for one in each.phones if one.symbol != SILENCE)


def _build(
    recordings: Sequence[Recording], folder: Path, index: CorpusIndex, note: Callable[[str], None]
) -> None:
    # Labels are quick to read and contours slow, so a bad TextGrid is found at once.
    annotations = [_annotations(recording, index.language or "") for recording in recordings]
    anatomy: Anatomy | None = None
    undecided: list[Utterance] = []
    unused: set[str] = set()
    names = names_after(each.audio or each.textgrid or each.contours for each in recordings)
    work = list(zip(names, recordings, annotations, strict=True))
    for name, recording, own in track(
        work, "Importing", transient=True, disable=not get_console().is_terminal
    ):
        with naming(recording.contours):
            contours = load_contours(recording, anatomy)
        anatomy = contours.anatomy
        utterances = _write_utterances(folder, name, recording, contours, own)
        kept, spoken = _spoken_seconds(utterances), _spoken_seconds([own[0]] if own[0] else [])
        if not utterances or kept < LEAST_COVERED_SHARE * spoken:
            note(f"{recording.contours} covers only {kept:.1f} s of speech. Are frame rate and offset right?")
        unused |= contours.unused
        index.utterances += utterances
        index.derived = sorted({*index.derived, *contours.derived})
        undecided += [] if recording.split else utterances
    if anatomy is None or not index.utterances:
        raise InputError("No recording has speech and contours at the same time.")
    if unused:
        note(f"Unused parts, unknown or not in all recordings: {', '.join(sorted(unused)[:30])}.")
    deal(index.utterances, undecided)
    index.articulators = [name for name in anatomy.parts if name in ARTICULATORS]
    index.outlines = [OUTLINES[name] for name in anatomy.parts if name in OUTLINES]
    index.fixed = {name: as_line(line) for name, line in anatomy.fixed.items()}
    draw_preview(write_index(folder, index), folder / PREVIEW_FILE)


def import_corpus(
    recordings: Sequence[Recording], folder: Path, language: str, source: str, note: Callable[[str], None]
) -> Corpus:
    with staged_corpus(folder) as staged:
        _build(recordings, staged, CorpusIndex(language=language, data_sources=[source]), note)
    return Corpus(folder)
