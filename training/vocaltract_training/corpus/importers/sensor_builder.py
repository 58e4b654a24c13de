"""Writes articulography as a corpus: each speaker's sensors in the side view, at 50 frames a second."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import numpy as np
from rich import get_console
from rich.progress import track

from vocaltract.errors import InputError
from vocaltract.media.audio import decode_audio
from vocaltract.units import FRAME_RATE, SAMPLE_RATE, Floats
from vocaltract_training.common.geometry import Array
from vocaltract_training.common.naming import naming
from vocaltract_training.corpus.format import HOP, Corpus, CorpusIndex, Utterance, write_arrays, write_index
from vocaltract_training.corpus.importers.annotation import in_ipa, read_annotation
from vocaltract_training.corpus.importers.builder import LEAST_COVERED_SHARE, check_length
from vocaltract_training.corpus.importers.preview import draw_sensors
from vocaltract_training.corpus.importers.recording import OWN_FILES
from vocaltract_training.corpus.importers.sensor_files import Tracks, read_tracks
from vocaltract_training.corpus.importers.sensor_lists import SensorRecording
from vocaltract_training.corpus.importers.staging import PREVIEW_FILE, staged_corpus
from vocaltract_training.corpus.importers.utterances import deal, names_after, spans_of, utterances_of
from vocaltract_training.corpus.sensors import LOWER_LIP, SENSORS, TONGUE, UPPER_LIP

_LIPS_TO_TONGUE_MM = (12, 120)


def side_view(positions: Mapping[str, Array]) -> Array:
    """The [axis, xy] matrix that gives x to the back and y up. Corpora order their axes differently."""
    centres = {
        name: np.median(each[np.isfinite(each).all(axis=1)], axis=0) for name, each in positions.items()
    }
    tongue = [centres[name] for name in TONGUE if name in centres]
    if not (tongue and UPPER_LIP in centres and LOWER_LIP in centres):
        raise InputError(f"It needs {UPPER_LIP}, {LOWER_LIP} and one of {', '.join(TONGUE)}.")
    backward = np.mean(tongue, axis=0) - (centres[UPPER_LIP] + centres[LOWER_LIP]) / 2
    upward = centres[UPPER_LIP] - centres[LOWER_LIP]
    x, y = np.abs(backward).argmax(), np.abs(upward).argmax()
    if x == y:
        raise InputError("The tongue does not lie behind the lips. Check the sensors' names and columns.")
    if not _LIPS_TO_TONGUE_MM[0] <= abs(backward[x]) <= _LIPS_TO_TONGUE_MM[1]:
        raise InputError(
            f"The tongue would lie {abs(backward[x]):.3g} mm behind the lips. Check --mm-per-unit."
        )
    view: Array = np.eye(len(upward))[:, [x, y]] * np.sign([backward[x], upward[y]])
    return view


def _at(wanted: Array, times: Array, points: Array) -> Floats:
    """A missing sample stays missing."""
    return np.column_stack([np.interp(wanted, times, axis) for axis in points.T]).astype(np.float32)


def _write_utterances(
    folder: Path,
    name: str,
    recording: SensorRecording,
    tracks: Tracks,
    views: dict[str, Array],
    language: str,
    note: Callable[[str], None],
) -> tuple[list[Utterance], set[str]]:
    """The utterances, and the sensors that were measured. `views` keeps one for each speaker."""
    positions = {
        sensor: np.where(np.isfinite(each), each, np.nan) * recording.mm_per_unit
        for sensor, each in tracks.positions.items()
        if np.isfinite(each).all(axis=1).any()
    }
    if recording.speaker not in views:
        views[recording.speaker] = side_view(positions)
    view = views[recording.speaker]
    if not positions or any(each.shape[1] != len(view) for each in positions.values()):
        raise InputError("Its sensors are missing, or have other axes than in the speaker's first recording.")
    samples = decode_audio(recording.audio.read_bytes(), OWN_FILES) if recording.audio else tracks.samples
    if samples is None:
        raise InputError("It has no audio. List it in a manifest, with a column named audio.")
    annotation = in_ipa(tracks.labels, language) if tracks.labels.phones else None
    if recording.textgrid:
        annotation = read_annotation(recording.textgrid, language, recording.tier)
    clocks = {sensor: tracks.times[sensor] + recording.offset for sensor in positions}
    times = min(clocks.values(), key=lambda clock: clock[-1])
    check_length(samples, times[-1], "sensors", annotation)
    seconds = len(samples) / SAMPLE_RATE
    if times[-1] < LEAST_COVERED_SHARE * seconds:
        note(f"{recording.sensors} covers {times[-1]:.1f} s of {seconds:.1f} s. Is its rate right?")
    spans = spans_of(times, float(np.median(np.diff(times))), annotation, seconds)
    sideways = {sensor: each @ view for sensor, each in positions.items()}
    utterances = []
    for span, utterance in utterances_of(name, recording, spans, annotation):
        wanted = np.arange(span.start, span.stop) / FRAME_RATE
        sensors = {sensor: _at(wanted, clocks[sensor], each) for sensor, each in sideways.items()}
        write_arrays(folder, utterance, samples[span.start * HOP :], sensors=sensors)
        utterances.append(utterance)
    return utterances, set(positions)


def import_sensors(
    recordings: Sequence[SensorRecording],
    folder: Path,
    language: str,
    source: str,
    note: Callable[[str], None],
    *,
    skip_faulty: bool = False,
) -> Corpus:
    """`skip_faulty` is for files that were found, not listed: a corpus has palate traces and the like."""
    index = CorpusIndex(language=language, data_sources=[source], articulators=[])
    views: dict[str, Array] = {}
    undecided: list[Utterance] = []
    present, unused = set[str](), set[str]()
    work = list(zip(names_after(each.sensors for each in recordings), recordings, strict=True))
    with staged_corpus(folder) as staged:
        for name, recording in track(
            work, "Importing", transient=True, disable=not get_console().is_terminal
        ):
            try:
                with naming(recording.sensors):
                    tracks = read_tracks(recording.sensors, recording.frame_rate)
                    utterances, measured = _write_utterances(
                        staged, name, recording, tracks, views, language, note
                    )
                    if not utterances:
                        raise InputError("It has no speech and sensors at the same time.")
            except InputError as error:
                if not skip_faulty:
                    raise
                note(f"Left out {error}")
                continue
            present, unused = present | measured, unused | tracks.unknown
            index.utterances += utterances
            undecided += [] if recording.split else utterances
        if not index.utterances:
            raise InputError("No recording could be imported.")
        if unused:
            note(f"Unused signals: {', '.join(sorted(unused)[:30])}. Sensors' names: {', '.join(SENSORS)}.")
        deal(index.utterances, undecided)
        index.sensors = [name for name in SENSORS if name in present]
        draw_sensors(write_index(staged, index), staged / PREVIEW_FILE)
    return Corpus(folder)
