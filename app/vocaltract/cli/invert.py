"""`vocaltract invert`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, BinaryIO, Literal, get_args

import typer

from vocaltract.cli import folders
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
    say,
    say_remarks,
)
from vocaltract.errors import InputError

if TYPE_CHECKING:
    from vocaltract.inversion.result import Inversion
    from vocaltract.units import Floats

Format = Literal["json", "csv", "long", "variables", "textgrid", "png", "svg", "mp4"]
_PIPED = ("json", "csv", "long", "variables")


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
    textgrids: Annotated[
        bool, typer.Option(help="In a folder, read the TextGrid beside each recording.")
    ] = True,
    tier: Annotated[str | None, typer.Option(help="The TextGrid's phone tier.")] = None,
    alphabet: AlphabetOption = None,
    dialect: DialectOption = None,
    model: ModelOption = None,
    models_dir: ModelsDirOption = None,
    outlines: OutlinesOption = False,
    at: Annotated[float | None, typer.Option(help="Draw this second alone, not every phone.")] = None,
    overwrite: OverwriteOption = False,
) -> None:
    """Contours for recordings, text, phonemes or TextGrids: as JSON, CSV, a TextGrid or pictures."""
    from vocaltract.library.speech import inverter_for
    from vocaltract.limits import Limits
    from vocaltract.media.audio import decode_audio
    from vocaltract.media.files import read_file

    if source is None and text is None and phonemes is None and textgrid is None:
        raise InputError("There is nothing to invert. Give a file, a folder, --text or --phonemes.")
    many = source is not None and source.is_dir()
    chosen: Format = form or "json"
    piped = output is None and chosen in _PIPED and not sys.stdout.isatty()
    result, stem = None, (source or textgrid or Path("contours")).stem
    if not (many or piped):
        result, chosen = plan_output(
            output, get_args(Format), form, stem=stem, inputs=[source, textgrid], overwrite=overwrite
        )
    limits = Limits.from_environment()
    inverter, name = inverter_for(model, models_dir, limits)

    def job(
        path: Path | None, file: BinaryIO, grid: Path | None = textgrid, root: Path | None = None
    ) -> None:
        is_textgrid = path is not None and path.suffix.lower() == folders.TEXTGRID_SUFFIX
        grid = path if is_textgrid else grid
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
        recording = path.relative_to(root or path.parent).as_posix() if path else text or phonemes or stem
        _write(inversion, file, chosen, recording, samples, outlines, at)

    if source is not None and many:
        if name is not None:
            inverter.model(name)
        overruled = text is not None or phonemes is not None or textgrid is not None
        root = source.resolve()
        results = folders.results_folder(root, output, "contours")
        beside = folders.speech_in(root, results)
        if textgrids and (count := sum(map(bool, beside.values()))):
            done = "Your text, phonemes or --textgrid overrule" if overruled else "The phones come from"
            say(f"{done} the TextGrids beside {count} of {len(beside)} recordings.")

        def with_textgrid(path: Path, file: BinaryIO) -> None:
            own = beside[path] if textgrids and not overruled else []
            if len(own) > 1:
                raise InputError(f"Both {own[0].name} and {own[1].name} could be its TextGrid. Move one.")
            try:
                job(path, file, own[0] if own else textgrid, root)
            except InputError as error:
                way_out = f" (--no-textgrids leaves {own[0].name} out.)" if own else ""
                raise InputError(f"{error}{way_out}") from error

        folders.run_folder(with_textgrid, beside, root, results, suffix_of(chosen), overwrite)
    elif result is None:
        job(source, sys.stdout.buffer)
    else:
        with whole_file(result) as file:
            job(source, file)
        say(f"Wrote {result}")


def _write(
    inversion: "Inversion",
    file: BinaryIO,
    form: Format,
    recording: str,
    samples: "Floats | None",
    outlines: bool,
    at: float | None,
) -> None:
    from vocaltract.cli import formats
    from vocaltract.units import SAMPLE_RATE

    match form:
        case "json":
            formats.write_json(inversion.as_dict(outlines=outlines), file)
        case "csv":
            formats.write_csv(inversion, file, outlines=outlines)
        case "long":
            formats.write_long(inversion, file, recording, outlines=outlines)
        case "variables":
            formats.write_variables(inversion, file, recording)
        case "textgrid":
            file.write(
                inversion.as_textgrid(None if samples is None else len(samples) / SAMPLE_RATE).encode()
            )
        case "png":
            formats.write_picture(inversion, file, at)
        case "svg":
            formats.write_svg(inversion, file, at)
        case "mp4":
            from vocaltract.drawing.video import write_video

            write_video(inversion, file, samples)
