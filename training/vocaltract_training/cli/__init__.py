"""`vocaltract-train`: from a corpus to a model folder.

The commands import what they need, so that `--help` is quick and works without the `train` extra.
"""

import typer

from vocaltract_training.cli import evaluate, importing, inversion, measure, vcv

app = typer.Typer(
    help="Train, evaluate and export the models that vocaltract serves.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.add_typer(inversion.app)
app.add_typer(evaluate.app)
app.add_typer(measure.app)
app.add_typer(importing.app, name="import")
app.add_typer(vcv.app, name="vcv")
