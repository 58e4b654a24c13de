"""`vocaltract compare`."""

import sys
from pathlib import Path
from typing import Annotated, BinaryIO, Literal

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
from vocaltract.errors import InputError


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
    accept: Annotated[
        list[str] | None, typer.Option(help="A further pronunciation that is right, such as bath=/bɑf/.")
    ] = None,
    output: OutputOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the JSON in place of the table.")] = False,
    as_csv: Annotated[
        bool, typer.Option("--csv", help="Print the results by sound and position as CSV.")
    ] = False,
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
    """Compare an attempt with its target, sound by sound. The output is JSON with both shapes, or CSV."""
    from vocaltract.cli.comparison_tables import print_comparison
    from vocaltract.cli.formats import write_json
    from vocaltract.library import speech
    from vocaltract.limits import Limits

    if as_json and as_csv:
        raise InputError("Choose one of --json and --csv.")
    path = form = None
    if output:
        # A name without a suffix is JSON.
        formats = ["json", "csv"] if Path(output).suffix else ["csv" if as_csv else "json"]
        path, form = plan_output(
            output, formats, stem=attempt.stem, inputs=[attempt, target], overwrite=overwrite
        )
    comparison = speech.compare(
        attempt,
        target,
        text=text,
        phonemes=phonemes,
        choices=choices,
        focus=focus,
        accept=",".join(accept or ()),
        alphabet=alphabet,
        dialect=dialect,
        strictness=strictness,
        model=model,
        models_dir=models_dir,
        limits=Limits.from_environment(),
    )
    say_remarks(comparison, None)

    def write(file: BinaryIO, *, csv: bool) -> None:
        if csv:
            file.write(comparison.as_csv())
        else:
            write_json(comparison.as_dict(outlines=outlines), file)

    if path:
        with whole_file(path) as file:
            write(file, csv=form == "csv")
    if as_json or as_csv:
        write(sys.stdout.buffer, csv=as_csv)
    else:
        print_comparison(comparison)
