"""`vocaltract compare`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from vocaltract.cli.output import plan_output, whole_file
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
    say_remarks,
)

if TYPE_CHECKING:
    from vocaltract.practice.comparison import SoundComparison


def compare(
    attempt: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="The attempt's recording.")],
    target: Annotated[
        str | None, typer.Argument(help="English text, /phonemes/ between slashes, or a model recording.")
    ] = None,
    text: TextOption = None,
    phonemes: PhonemesOption = None,
    choices: Annotated[
        str | None, typer.Option(help="Words with commas between, of which the nearest becomes the target.")
    ] = None,
    focus: Annotated[
        str | None, typer.Option(help="The sounds being practised, such as r or s,z. Only they decide.")
    ] = None,
    output: OutputOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the JSON in place of the table.")] = False,
    strictness: Annotated[
        Literal["lenient", "normal", "strict"], typer.Option(help="How near to the target a sound must be.")
    ] = "normal",
    alphabet: AlphabetOption = None,
    dialect: DialectOption = None,
    model: ModelOption = None,
    models_dir: ModelsDirOption = None,
    outlines: OutlinesOption = False,
    overwrite: OverwriteOption = False,
) -> None:
    """Compare an attempt with its target, sound by sound. The output is JSON, with both shapes."""
    from vocaltract.cli.formats import write_json
    from vocaltract.library import speech
    from vocaltract.limits import Limits

    path = None
    if output:
        path, _ = plan_output(
            output, ["json"], stem=attempt.stem, inputs=[attempt, target], overwrite=overwrite
        )
    comparison = speech.compare(
        attempt,
        target,
        text=text,
        phonemes=phonemes,
        choices=choices,
        focus=focus,
        alphabet=alphabet,
        dialect=dialect,
        strictness=strictness,
        model=model,
        models_dir=models_dir,
        limits=Limits.from_environment(),
    )
    say_remarks(comparison, None)
    if path:
        with whole_file(path) as file:
            write_json(comparison.as_dict(outlines=outlines), file)
    if as_json:
        write_json(comparison.as_dict(outlines=outlines), sys.stdout.buffer)
    else:
        _print_table(comparison.sounds)
        print(f"Overall: {comparison.verdict.replace('_', ' ')}")


def _print_table(sounds: list["SoundComparison"]) -> None:
    from rich.console import Console
    from rich.table import Table

    table = Table("Time", "Target", "Heard", "Verdict", "Score", "Cue", box=None)
    for sound in sounds:
        cells = (
            f"{sound.start:.2f}",
            sound.symbol,
            sound.heard,
            sound.verdict,
            f"{sound.score:.2f}",
            sound.cue,
        )
        table.add_row(*cells, style={"wrong": "bold", "unsure": "dim"}.get(sound.verdict))
    Console(markup=False, emoji=False).print(table)
