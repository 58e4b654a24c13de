"""`vocaltract-train measure`."""

import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from vocaltract.cli.output import plan_output, whole_file
from vocaltract.cli.terminal import OutputOption, say
from vocaltract.errors import InputError
from vocaltract_training.cli.importing import FrameRate, Language, Offset, PixelSize, Tier, language_code
from vocaltract_training.cli.terminal import Overwrite, training_command

app = typer.Typer()


@app.command()
@training_command
def measure(
    sources: Annotated[
        list[Path], typer.Argument(exists=True, help="Contours, a manifest of them, or a prepared corpus.")
    ],
    output: OutputOption = None,
    textgrid: Annotated[
        Path | None, typer.Option(exists=True, help="Names the phones.", show_default="the one beside them")
    ] = None,
    language: Language = "und",
    frame_rate: FrameRate = None,
    mm_per_pixel: PixelSize = None,
    offset: Offset = None,
    tier: Tier = None,
    overwrite: Overwrite = False,
) -> None:
    """Write the tract variables of your own contours as CSV. It needs no audio and no model."""
    from vocaltract.export.table import write_rows
    from vocaltract_training.corpus.format import INDEX_FILE, Corpus
    from vocaltract_training.corpus.importers.layouts import file_in
    from vocaltract_training.corpus.importers.manifest import is_manifest, read_recordings, with_defaults
    from vocaltract_training.corpus.importers.recording import Recording
    from vocaltract_training.evaluation.tract_variables import COLUMNS, corpus_rows, recording_rows

    def listed(source: Path) -> list[Corpus] | list[Recording]:
        if (source / INDEX_FILE).is_file():
            return [Corpus(source)]
        if is_manifest(source):
            return read_recordings(source, say)
        beside = textgrid or file_in(source.parent, f"{source.stem}.textgrid")
        return [Recording(contours=source, textgrid=beside, speaker="")]

    if textgrid and (len(sources) > 1 or (sources[0] / INDEX_FILE).is_file() or is_manifest(sources[0])):
        raise InputError("--textgrid is for one recording's contours. List several in a manifest.")
    found, code, path = [each for source in sources for each in listed(source)], language_code(language), None
    if output:
        inputs = [*sources, *(each.contours for each in found if isinstance(each, Recording))]
        path, _ = plan_output(output, ["csv"], stem="tract-variables", inputs=inputs, overwrite=overwrite)
    options = {"frame_rate": frame_rate, "mm_per_pixel": mm_per_pixel, "offset": offset, "tier": tier}
    with whole_file(path) if path else nullcontext(sys.stdout.buffer) as file:
        write_rows(file, [COLUMNS])
        for each in found:
            if isinstance(each, Corpus):
                write_rows(file, corpus_rows(each))
            else:
                write_rows(file, recording_rows(with_defaults(each, options), code, say))
