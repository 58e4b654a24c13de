"""What the commands share: options, and how a failure is told."""

import functools
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, ParamSpec

import typer

from vocaltract.cli.output import plan_output
from vocaltract.cli.terminal import reporting_errors
from vocaltract.errors import VocalTractError

_Arguments = ParamSpec("_Arguments")
# fmt: off
_EXTRA = (
    "torch", "accelerate", "librosa", "matplotlib", "onnx", "pocketsphinx", "roifile", "safetensors",
    "scipy", "soundfile", "transformers",
)
# fmt: on

Data = Annotated[Path, typer.Option(envvar="VOCALTRACT_DATA", exists=True, help="The folder of public data.")]
Work = Annotated[Path, typer.Option(help="Where prepared corpora and training runs are kept.")]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace what is there.")]
Picture = Annotated[str | None, typer.Option(help="Draw the results in this PNG, SVG, PDF or JPEG file.")]
NewModel = Annotated[Path, typer.Argument(help="The model folder to write; its name is the model's.")]


def training_command(command: Callable[_Arguments, None]) -> Callable[_Arguments, None]:
    """A missing extra is told before any work is done, like any other error that the user can fix."""

    @functools.wraps(command)
    def run(*arguments: _Arguments.args, **options: _Arguments.kwargs) -> None:
        if missing := [name for name in _EXTRA if find_spec(name) is None]:
            raise VocalTractError(
                f"Training needs {', '.join(missing)}. "
                'Install the extra: in a clone of the project, pip install ".[train]"'
            )
        command(*arguments, **options)

    return reporting_errors(run)


def plan_picture(picture: str | None, overwrite: bool) -> Path | None:
    formats = ["png", "svg", "pdf", "jpg", "jpeg"]
    return plan_output(picture, formats, stem="evaluation", overwrite=overwrite)[0] if picture else None
