"""`vocaltract-train import`."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from vocaltract.cli.terminal import say
from vocaltract.errors import InputError
from vocaltract_training.cli.terminal import training_command

if TYPE_CHECKING:
    from vocaltract_training.corpus.importers.recording import Recording

app = typer.Typer(help="Turn your own recordings and contours into a corpus.", no_args_is_help=True)

Root = Annotated[
    Path, typer.Argument(exists=True, file_okay=False, help="The corpus's folder, or a speaker's.")
]
Output = Annotated[Path, typer.Argument(help="A new folder for the prepared corpus.")]
Speakers = Annotated[
    list[str] | None, typer.Option("--speaker", help="Whose recordings to take. Repeat it to pool several.")
]
Language = Annotated[str, typer.Option(help="A code such as de. With en, ARPAbet is read; with fr, SAMPA.")]
FrameRate = Annotated[float | None, typer.Option(min=5, max=1000, help="Images a second.")]
PixelSize = Annotated[float | None, typer.Option(min=1e-6, help="The size of a pixel; 1 for contours in mm.")]
Offset = Annotated[float | None, typer.Option(help="Seconds from the start of the audio to the first image.")]
Tier = Annotated[str | None, typer.Option(help="The name of the TextGrids' phone tier, if it is unclear.")]
Source = Annotated[str | None, typer.Option(help="The corpus's name and terms, for the models' cards.")]


def _import(
    found: "list[Recording]",
    folder: Path,
    speakers: list[str] | None,
    language: str,
    source: str,
    **given: Any,
) -> None:
    from vocaltract_training.corpus.importers.builder import PREVIEW_FILE, import_corpus, of_speakers
    from vocaltract_training.corpus.importers.preview import summary

    if not (code := re.fullmatch(r"([a-z]{2,3})([-_]\w+)*", language.lower())):
        raise InputError(f"--language takes a code such as en, fr or de, not {language!r}.")
    options = {name: value for name, value in given.items() if value is not None}
    recordings = [recording.model_copy(update=options) for recording in of_speakers(found, speakers or [])]
    typer.echo(summary(import_corpus(recordings, folder, code[1], source, say)))
    typer.echo(f"Look at {folder / PREVIEW_FILE} before you train.")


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
    from vocaltract_training.corpus.importers.layouts import ARTSPEECH_SOURCE, artspeech_recordings

    options = {"frame_rate": frame_rate, "mm_per_pixel": mm_per_pixel, "offset": offset, "tier": tier}
    _import(
        artspeech_recordings(root, contours, say),
        corpus,
        speakers,
        "fr",
        source or ARTSPEECH_SOURCE,
        **options,
    )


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
    _import(usc_recordings(root, say), corpus, speakers, language, source or USC_SOURCE, **options)


@app.command()
@training_command
def manifest(
    table: Annotated[
        Path, typer.Argument(exists=True, dir_okay=False, help="A CSV file, a row a recording.")
    ],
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
    from vocaltract_training.corpus.importers.manifest import read_recordings

    options = {"frame_rate": frame_rate, "mm_per_pixel": mm_per_pixel, "offset": offset, "tier": tier}
    defaults = {name: value for name, value in options.items() if value is not None}
    recordings = [
        row.model_copy(update=defaults | row.model_dump(exclude_unset=True))
        for row in read_recordings(table, say)
    ]
    _import(recordings, corpus, speakers, language, source or "A private corpus")
