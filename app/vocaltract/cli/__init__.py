"""The `vocaltract` command. Heavy modules are imported inside the commands, so that `--help` is quick."""

import io
import sys
from typing import Annotated

import typer

from vocaltract.cli.classify_vcv import classify_vcv
from vocaltract.cli.compare import compare
from vocaltract.cli.invert import invert
from vocaltract.cli.terminal import reporting_errors

app = typer.Typer(
    help="Shows what the mouth does during speech.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(version("vocaltract"))
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", help="Show the version and exit.", callback=_print_version)
    ] = False,
) -> None:
    # Windows would else write IPA to a pipe in a code page that lacks it.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")


def serve(
    host: Annotated[
        str | None, typer.Option(help="The address to listen on.", show_default="127.0.0.1")
    ] = None,
    port: Annotated[int | None, typer.Option(min=0, max=65535, help="The port.", show_default="8000")] = None,
) -> None:
    """Run the HTTP service and its demo page. Further settings are VOCALTRACT_* environment variables."""
    from vocaltract.http import server

    server.serve(host=host, port=port)


app.command()(reporting_errors(serve))
app.command(short_help="Contours for recordings, text or phonemes.")(reporting_errors(invert))
app.command()(reporting_errors(compare))
app.command(short_help="VCV labels for a real-time MRI clip.")(reporting_errors(classify_vcv))
