"""What the commands share: options, and how a failure is told."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, ParamSpec

import typer

from vocaltract.cli.terminal import reporting_errors
from vocaltract.errors import VocalTractError

_Arguments = ParamSpec("_Arguments")

Data = Annotated[Path, typer.Option(envvar="VOCALTRACT_DATA", exists=True, help="The folder of public data.")]
Work = Annotated[Path, typer.Option(help="Where prepared corpora and training runs are kept.")]
NewModel = Annotated[Path, typer.Argument(help="The model folder to write; its name is the model's.")]


def training_command(command: Callable[_Arguments, None]) -> Callable[_Arguments, None]:
    """A library that is not installed is told like any other error that the user can fix."""

    @functools.wraps(command)
    def run(*arguments: _Arguments.args, **options: _Arguments.kwargs) -> None:
        try:
            command(*arguments, **options)
        except ModuleNotFoundError as error:
            raise VocalTractError(
                f'{error}. Training needs the train extra: pip install "vocaltract[train]", '
                'or pip install ".[train]" in a checkout.'
            ) from error

    return reporting_errors(run)
