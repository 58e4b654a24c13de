"""`vocaltract invert`."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, BinaryIO, Literal, get_args

import typer

from vocaltract.cli.folders import TEXTGRID_SUFFIX, plan
from vocaltract.cli.output import plan_output, suffix_of, whole_file
from vocaltract.cli.terminal import (
    AlphabetOption,
    DialectOption,
    ModelOption,
    ModelsDirOption,
    OutlinesOption,
    OutputOption,
    OverwriteOption,
    PhonemesOption,
    TextOption,
    describe,
    say,
    say_remarks,
)
from vocaltract.errors import InputError

Format = Literal["json", "csv", "png", "mp4"]
Job = Callable[[Path | None, BinaryIO], None]


def invert(
    source: Annotated[
        Path | None, typer.Argument(exists=True, help="A recording, a TextGrid, or a folder of them.")
    ] = None,
    output: OutputOption = None,
    form: Annotated[
        Format | None, typer.Option("--format", "-f", help="Unset: as the output's name ends, or json.")
    ] = None,
    text: TextOption = None,
    phonemes: PhonemesOption = None,
    textgrid: Annotated[Path | None, typer.Option(exists=True, help="The recording's TextGrid.")] = None,
    tier: Annotated[str | None, typer.Option(help="The TextGrid's phone tier.")] = None,
    alphabet: AlphabetOption = None,
    dialect: DialectOption = None,
    model: ModelOption = None,
    models_dir: ModelsDirOption = None,
    outlines: OutlinesOption = False,
    at: Annotated[float | None, typer.Option(help="Draw this second alone, not every phone.")] = None,
    overwrite: OverwriteOption = False,
) -> None:
    """Contours for recordings, text, phonemes or TextGrids: as JSON, CSV, a picture or a video."""
    from vocaltract.cli import formats
    from vocaltract.library.speech import inverter_for
    from vocaltract.limits import Limits
    from vocaltract.media.audio import decode_audio
    from vocaltract.media.files import read_file

    if source is None and text is None and phonemes is None and textgrid is None:
        raise InputError("There is nothing to invert. Give a file, a folder, --text or --phonemes.")
    many = source is not None and source.is_dir()
    chosen: Format = form or "json"
    piped = output is None and chosen in ("json", "csv") and not sys.stdout.isatty()
    result = None
    if not (many or piped):
        stem = (source or textgrid or Path("contours")).stem
        result, chosen = plan_output(
            output, get_args(Format), form, stem=stem, inputs=[source, textgrid], overwrite=overwrite
        )
    limits = Limits.from_environment()
    inverter, name = inverter_for(model, models_dir, limits)

    def job(path: Path | None, file: BinaryIO) -> None:
        is_textgrid = path is not None and path.suffix.lower() == TEXTGRID_SUFFIX
        grid = path if is_textgrid else textgrid
        samples = None if path is None or is_textgrid else decode_audio(read_file(path, limits), limits)
        grid_bytes = None if grid is None else read_file(grid, limits)
        inversion = inverter.invert(
            samples,
            text=text,
            phonemes=phonemes,
            textgrid=grid_bytes,
            tier=tier,
            alphabet=alphabet,
            dialect=dialect,
            model=name,
        )
        say_remarks(inversion, path)
        if chosen == "json":
            formats.write_json(inversion.as_dict(outlines=outlines), file)
        elif chosen == "csv":
            formats.write_csv(inversion, file, outlines=outlines)
        elif chosen == "png":
            formats.write_picture(inversion, file, at)
        else:
            from vocaltract.drawing.video import write_video

            write_video(inversion, file, samples)

    if source is not None and many:
        if name is not None:
            inverter.model(name)
        folder = Path(output or f"{source.resolve().name}-contours")
        if folder.is_file():
            raise InputError(f"{folder} is a file, but a folder's results need a folder.")
        _run_folder(job, plan(source, folder, suffix_of(chosen)), source.resolve(), folder, overwrite)
    elif result is None:
        job(source, sys.stdout.buffer)
    else:
        with whole_file(result) as file:
            job(source, file)
        say(f"Wrote {result}")


def _run_folder(job: Job, planned: dict[Path, Path], source: Path, folder: Path, overwrite: bool) -> None:
    from rich.console import Console
    from rich.progress import track

    console = Console(stderr=True)
    written = existing = 0
    for path, result in track(planned.items(), "Inverting", console=console, disable=not console.is_terminal):
        try:
            if result in planned:
                raise InputError(
                    f"Its result would replace the recording {result.name}. Choose another --output."
                )
            if result.exists() and not overwrite:
                existing += 1
                continue
            with whole_file(result) as file:
                job(path, file)
            written += 1
        except (InputError, OSError) as error:
            say(f"{path.relative_to(source)}: {describe(error)}")
    if existing:
        say(f"{existing} of the results exist, and were left as they are. Add --overwrite to replace them.")
    say(f"Wrote {written} of {len(planned)} results to {folder}")
    if written < len(planned):
        raise typer.Exit(1)
