"""`vocaltract classify-vcv`."""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from vocaltract.cli.batch import TEXTGRID_SUFFIX, refuse_input_as_output, whole_file
from vocaltract.cli.terminal import ModelOption, ModelsDirOption


def classify_vcv(
    video: Annotated[
        Path,
        typer.Argument(
            exists=True, dir_okay=False, help="MP4, AVI, WebM, GIF, DICOM, a zip of frames, or .npy."
        ),
    ],
    output: Annotated[Path | None, typer.Option("--output", "-o", help="The result's file.")] = None,
    form: Annotated[
        Literal["json", "textgrid"] | None,
        typer.Option("--format", "-f", help="Unset: as the output's name ends, or json."),
    ] = None,
    fps: Annotated[
        float | None, typer.Option(help="Frames a second, if the file's rate is wrong or missing.")
    ] = None,
    split: Annotated[
        bool | None, typer.Option(help="Look for several tokens, or take the video as one. Unset: by length.")
    ] = None,
    use_sound: Annotated[
        bool, typer.Option("--use-sound", help="Settle voicing (p/b, t/d, k/g) from the sound track.")
    ] = False,
    model: ModelOption = None,
    models_dir: ModelsDirOption = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace a result that exists.")] = False,
) -> None:
    """Labels for the vowel-consonant-vowel tokens in a real-time MRI clip or a whole recording."""
    import orjson

    from vocaltract import library
    from vocaltract.errors import InputError
    from vocaltract.limits import Limits

    if output is not None:
        refuse_input_as_output(output, video)
        # A TextGrid beside a recording may hold hours of corrections.
        if output.is_file() and output.stat().st_size and not overwrite:
            raise InputError(f"{output} exists. Name another file, or add --overwrite.")
    result = library.classify_vcv(
        video,
        fps=fps,
        split=split,
        use_sound=use_sound,
        model=model,
        models_dir=models_dir,
        limits=Limits.from_environment(),
    )
    if form == "textgrid" or (form is None and output and output.suffix.lower() == TEXTGRID_SUFFIX):
        content = result.as_textgrid().encode()
    else:
        content = orjson.dumps(result.as_dict(), option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)
    if output is None:
        sys.stdout.buffer.write(content)
    else:
        with whole_file(output) as file:
            file.write(content)
