"""`vocaltract-train`: from a corpus to a model folder."""

from pathlib import Path
from typing import Annotated

import rich
import typer

from vocaltract.errors import InputError
from vocaltract.model_folder import Catalogue
from vocaltract_training import export as exporting
from vocaltract_training import trainer
from vocaltract_training.corpus import Corpus
from vocaltract_training.evaluation.contours import contour_errors, draw_predictions
from vocaltract_training.evaluation.report import english_scores, record_scores, score_table
from vocaltract_training.recipe import PRESETS, with_assignments
from vocaltract_training.reference import rebuild as reference
from vocaltract_training.run import Trained

app = typer.Typer(help="Train, evaluate and export the models that vocaltract serves.", no_args_is_help=True)

Data = Annotated[Path, typer.Option(envvar="VOCALTRACT_DATA", exists=True, help="The folder of public data.")]
Work = Annotated[Path, typer.Option(help="Where prepared corpora and training runs are kept.")]
Settings = Annotated[
    list[str] | None, typer.Option("--set", help="Change a setting: name=value. Repeatable.")
]


def _model_folder(model: str) -> Path:
    return Path(model) if Path(model).is_dir() else Catalogue().folder(model, "inversion")


@app.command()
def prepare(
    data: Data,
    work: Work = Path("runs"),
    speaker: Annotated[str, typer.Option(help="The MRI speaker: F1 or F5.")] = reference.REFERENCE_SPEAKER,
) -> None:
    """Prepare the public speech and one speaker's MRI contours as corpora."""
    for corpus in reference.prepare(data, work, speaker):
        typer.echo(f"{corpus.folder}: {len(corpus.index.utterances)} utterances")


@app.command()
def train(
    corpus: Annotated[Path, typer.Argument(help="A prepared corpus.")],
    run: Annotated[Path, typer.Argument(help="The folder for this run. An unfinished run is resumed.")],
    preset: Annotated[str | None, typer.Option(help=f"One of {', '.join(PRESETS)}. Default: audio.")] = None,
    start_from: Annotated[
        str | None, typer.Option(help="A model's name or folder; gives the recipe too.")
    ] = None,
    settings: Settings = None,
) -> None:
    """Train an inversion model on a corpus's own contours."""
    if preset and preset not in PRESETS:
        raise InputError(f"There is no preset {preset!r}. Choose from: {', '.join(PRESETS)}.")
    parent = _model_folder(start_from) if start_from else None
    recipe = Trained.load(parent).info.recipe if parent and not preset else PRESETS[preset or "audio"]
    trainer.train(Corpus(corpus), with_assignments(recipe, settings or []), run, start_from=parent)


@app.command()
def export(
    run: Annotated[Path, typer.Argument(help="A training run.")],
    model: Annotated[Path, typer.Argument(help="The model folder to write; its name is the model's.")],
    description: str = "A vocal tract inversion model.",
) -> None:
    """Write a run's best weights as a model folder, after checking ONNX against PyTorch."""
    exporting.export(run, model, description)


@app.command()
def evaluate(
    model: Annotated[str, typer.Argument(help="A model's name or folder.")],
    corpus: Annotated[Path | None, typer.Option(help="Score against this corpus's test contours.")] = None,
    picture: Annotated[Path | None, typer.Option(help="Draw predicted over true contours here.")] = None,
    data: Annotated[Path | None, typer.Option(exists=True, help="Take the measures on real voices.")] = None,
    work: Work = Path("runs"),
    record: Annotated[bool, typer.Option(help="Write the scores into the model's manifest.")] = False,
) -> None:
    """Print the paper's table for a corpus, and the measures on real voices for the public data."""
    if not corpus and (picture or not data):
        raise InputError("Give --corpus for the table and the picture, or --data for the measures on voices.")
    folder, scores = _model_folder(model), {}
    if data:
        scores = english_scores(folder, data, reference.prepare(data, work)[0])
        rich.print(score_table(scores))
    if corpus:
        errors = contour_errors(folder, Corpus(corpus))
        scores["contours"] = errors.scores()
        rich.print(errors.table())
        if picture:
            draw_predictions(folder, Corpus(corpus), picture)
    if record:
        record_scores(folder, scores)


@app.command()
def rebuild(data: Data, work: Work = Path("runs"), models: Path = Path("models")) -> None:
    """Rebuild the shipped models from the public data. It takes hours, and resumes if stopped."""
    reference.rebuild_inversion(data, work, models)
