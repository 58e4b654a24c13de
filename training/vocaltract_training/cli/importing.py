"""`vocaltract-train import`."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from vocaltract.cli.terminal import say
from vocaltract.errors import InputError
from vocaltract_training.cli.terminal import training_command

if TYPE_CHECKING:
    from vocaltract_training.corpus.format import Corpus
    from vocaltract_training.corpus.importers.recording import AnySession, Recording

app = typer.Typer(
    help="Turn your own recordings, with contours or sensors, into a corpus.", no_args_is_help=True
)

Root = Annotated[
    Path, typer.Argument(exists=True, file_okay=False, help="The corpus's folder, or a speaker's.")
]
Table = Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="A CSV file, a row a recording.")]
Unit = Annotated[float | None, typer.Option(min=1e-6, help="10 for centimetres.", show_default="1")]
Output = Annotated[Path, typer.Argument(help="The folder for the prepared corpus.")]
Speakers = Annotated[
    list[str] | None, typer.Option("--speaker", help="Whose recordings to take. Repeat it to pool several.")
]
Language = Annotated[str, typer.Option(help="A code such as de. With en, ARPAbet is read; with fr, SAMPA.")]
FrameRate = Annotated[
    float | None, typer.Option(min=5, max=1000, help="Images, or rows of sensors, a second.")
]
PixelSize = Annotated[float | None, typer.Option(min=1e-6, help="The size of a pixel; 1 for contours in mm.")]
Offset = Annotated[float | None, typer.Option(help="Seconds from the start of the audio to the first frame.")]
Tier = Annotated[str | None, typer.Option(help="The TextGrids' phone tier, by name or number.")]
Source = Annotated[str | None, typer.Option(help="The corpus's name and terms, for the models' cards.")]

_PRIVATE = "A private corpus"


def language_code(language: str) -> str:
    if not (code := re.fullmatch(r"([a-z]{2,3})([-_]\w+)*", language.lower())):
        raise InputError(f"--language takes a code such as en, fr or de, not {language!r}.")
    return code[1]


def _chosen(found: "list[AnySession]", speakers: Sequence[str] | None, **given: Any) -> "list[AnySession]":
    from vocaltract_training.corpus.importers.builder import of_speakers

    options = {name: value for name, value in given.items() if value is not None}
    return [recording.model_copy(update=options) for recording in of_speakers(found, speakers or [])]


def _import(recordings: "list[Recording]", folder: Path, language: str, source: str) -> None:
    from vocaltract_training.corpus.importers.builder import import_corpus

    _report(import_corpus(recordings, folder, language_code(language), source, say))


def _report(corpus: "Corpus") -> None:
    from vocaltract_training.corpus.importers.preview import summary
    from vocaltract_training.corpus.importers.staging import PREVIEW_FILE

    typer.echo(summary(corpus))
    typer.echo(f"Look at {corpus.folder / PREVIEW_FILE} before you train.")


@app.command()
@training_command
def artspeech(
    root: Root,
    corpus: Output,
    contours: Annotated[
        Path | None, typer.Option(exists=True, help="For the ten speakers: the folder of P<n>/S<k>/contours.")
    ] = None,
    speakers: Speakers = None,
    frame_rate: FrameRate = None,
    mm_per_pixel: PixelSize = None,
    offset: Offset = None,
    tier: Tier = None,
    source: Source = None,
) -> None:
    """Import Nancy's single-speaker or ten-speaker corpus."""
    from vocaltract_training.corpus.importers import artspeech as nancy

    options = {"frame_rate": frame_rate, "mm_per_pixel": mm_per_pixel, "offset": offset, "tier": tier}
    found = nancy.artspeech_recordings(root, contours, say)
    recordings = _chosen(found, nancy.with_all_sessions(found, speakers or [], say), **options)
    timed = recordings if frame_rate else nancy.with_frame_rate(recordings, say)
    _import(timed, corpus, "fr", source or nancy.ARTSPEECH_SOURCE)


@app.command()
@training_command
def usc(
    root: Root,
    corpus: Output,
    speakers: Speakers = None,
    language: Language = "en",
    frame_rate: FrameRate = None,
    mm_per_pixel: PixelSize = None,
    offset: Offset = None,
    tier: Tier = None,
    source: Source = None,
) -> None:
    """Import USC's *_track.mat files, with their .wav and their .trans or TextGrid."""
    from vocaltract_training.corpus.importers.layouts import USC_SOURCE, usc_recordings

    options = {"frame_rate": frame_rate, "mm_per_pixel": mm_per_pixel, "offset": offset, "tier": tier}
    _import(_chosen(usc_recordings(root, say), speakers, **options), corpus, language, source or USC_SOURCE)


@app.command()
@training_command
def manifest(
    table: Table,
    corpus: Output,
    language: Language,
    speakers: Speakers = None,
    frame_rate: FrameRate = None,
    mm_per_pixel: PixelSize = None,
    offset: Offset = None,
    tier: Tier = None,
    source: Source = None,
) -> None:
    """Import a table with the columns contours, audio and textgrid. Options fill its empty cells."""
    from vocaltract_training.corpus.importers.manifest import read_recordings, with_defaults

    options = {"frame_rate": frame_rate, "mm_per_pixel": mm_per_pixel, "offset": offset, "tier": tier}
    recordings = [with_defaults(row, options) for row in read_recordings(table, say)]
    _import(_chosen(recordings, speakers), corpus, language, source or _PRIVATE)


@app.command()
@training_command
def mview(
    root: Root,
    corpus: Output,
    speakers: Speakers = None,
    language: Language = "en",
    mm_per_unit: Unit = None,
    tier: Tier = None,
    source: Source = None,
) -> None:
    """Import articulography from MVIEW .mat files, such as USC-TIMIT's or Haskins's."""
    from vocaltract_training.corpus.importers.sensor_builder import import_sensors
    from vocaltract_training.corpus.importers.sensor_lists import mview_recordings

    found = _chosen(mview_recordings(root), speakers, mm_per_unit=mm_per_unit, tier=tier)
    _report(import_sensors(found, corpus, language_code(language), source or _PRIVATE, say, skip_faulty=True))


@app.command()
@training_command
def sensors(
    table: Table,
    corpus: Output,
    language: Language,
    speakers: Speakers = None,
    frame_rate: FrameRate = None,
    mm_per_unit: Unit = None,
    offset: Offset = None,
    tier: Tier = None,
    source: Source = None,
) -> None:
    """Import articulography from a table with the columns sensors and audio. Options fill its empty cells."""
    from vocaltract_training.corpus.importers.manifest import read_rows, with_defaults
    from vocaltract_training.corpus.importers.sensor_builder import import_sensors
    from vocaltract_training.corpus.importers.sensor_lists import SensorRecording

    options = {"frame_rate": frame_rate, "mm_per_unit": mm_per_unit, "offset": offset, "tier": tier}
    rows = [with_defaults(row, options) for row in read_rows(table, SensorRecording, "sensors", say)]
    _report(import_sensors(_chosen(rows, speakers), corpus, language_code(language), source or _PRIVATE, say))
