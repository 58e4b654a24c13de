"""`vocaltract classify-vcv`."""

import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Literal, get_args

import typer

from vocaltract.cli.output import plan_output, whole_file
from vocaltract.cli.terminal import ModelOption, ModelsDirOption, OutputOption, OverwriteOption

Format = Literal["json", "textgrid"]


def classify_vcv(
    video: Annotated[
        Path,
        typer.Argument(
            exists=True, dir_okay=False, help="MP4, AVI, WebM, GIF, DICOM, a zip of frames, or .npy."
        ),
    ],
    output: OutputOption = None,
    form: Annotated[
        Format | None,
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
    overwrite: OverwriteOption = False,
) -> None:
    """Labels for the vowel-consonant-vowel tokens in a real-time MRI clip or a whole recording."""
    from vocaltract.cli.formats import write_json
    from vocaltract.library import vcv
    from vocaltract.limits import Limits

    path = None
    if output:
        path, form = plan_output(
            output, get_args(Format), form, stem=video.stem, inputs=[video], overwrite=overwrite
        )
    result = vcv.classify_vcv(
        video,
        fps=fps,
        split=split,
        use_sound=use_sound,
        model=model,
        models_dir=models_dir,
        limits=Limits.from_environment(),
    )
    with whole_file(path) if path else nullcontext(sys.stdout.buffer) as file:
        if form == "textgrid":
            file.write(result.as_textgrid().encode())
        else:
            write_json(result.as_dict(), file, indented=True)
