"""What the commands share: options, and how a failure is told."""

import functools
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, ParamSpec

import typer

from vocaltract.errors import VocalTractError

if TYPE_CHECKING:
    from vocaltract import Comparison, Inversion

_Arguments = ParamSpec("_Arguments")

TextOption = Annotated[
    str | None, typer.Option("--text", help="English text, and /phonemes/ between slashes.")
]
PhonemesOption = Annotated[str | None, typer.Option("--phonemes", help="Phonemes in IPA, ARPAbet or SAMPA.")]
AlphabetOption = Annotated[
    Literal["ipa", "arpabet", "sampa"] | None,
    typer.Option(help="How to read phonemes that the symbols leave open."),
]
DialectOption = Annotated[
    Literal["en-US", "en-GB"] | None, typer.Option(help="Whose conventions the phonemes follow.")
]
ModelOption = Annotated[str | None, typer.Option(help="A model's name, or its folder's path.")]
ModelsDirOption = Annotated[
    Path | None, typer.Option(envvar="VOCALTRACT_MODELS_DIR", help="A further folder of model folders.")
]
OutputOption = Annotated[
    str | None, typer.Option("--output", "-o", metavar="PATH", help="The result's file, or a folder/ for it.")
]
OverwriteOption = Annotated[bool, typer.Option("--overwrite", help="Replace any file in a result's place.")]
OutlinesOption = Annotated[bool, typer.Option("--outlines", help="Add the jaw and the other moving parts.")]


def say(message: str) -> None:
    """To standard error, with any control character in a file's name made harmless."""
    print("".join(each if each.isprintable() else repr(each)[1:-1] for each in message), file=sys.stderr)


def say_remarks(result: "Inversion | Comparison", subject: Path | None) -> None:
    """A table, a CSV file or a picture has no place for them."""
    start = f"{subject}: " if subject else ""
    for guess in result.guessed:
        say(f"{start}Guessed {guess.text!r} as /{' '.join(guess.phonemes)}/.")
    for mismatch in result.mismatches:
        words = f": {mismatch.text!r}" if mismatch.text else "."
        say(f"{start}At {mismatch.start:.1f} s, {mismatch.kind.replace('_', ' ')}{words}")


def describe(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}."
    return str(error)


def reporting_errors(command: Callable[_Arguments, None]) -> Callable[_Arguments, None]:
    """An error that the user can fix ends the command with its message and status 1."""

    @functools.wraps(command)
    def run(*arguments: _Arguments.args, **options: _Arguments.kwargs) -> None:
        try:
            command(*arguments, **options)
        except BrokenPipeError:
            raise
        except (VocalTractError, OSError) as error:
            say(f"Error: {describe(error)}")
            raise typer.Exit(1) from error

    return run
