"""The commands that make inversion models."""

from pathlib import Path
from typing import Annotated

import typer

from vocaltract.cli.terminal import say
from vocaltract_training.cli.terminal import (
    Data,
    NewModel,
    Overwrite,
    Work,
    training_command,
)

app = typer.Typer()

CorpusFolder = Annotated[Path, typer.Argument(help="A prepared corpus.")]
Settings = Annotated[
    list[str] | None, typer.Option("--set", help="Change a setting: name=value. Repeatable.")
]
Description = Annotated[str, typer.Option(help="One line on the model, for its manifest and its card.")]

_DESCRIPTION = "A vocal tract inversion model."


def _export(run: Path, model: Path, description: str) -> None:
    from vocaltract_training.inversion.model_folder import export_run
    from vocaltract_training.inversion.run import Trained
    from vocaltract_training.inversion.served_graph import why_no_contact

    export_run(run, model, description)
    if reason := why_no_contact(Trained.load(run).info):
        say(f"Contact is off, so closures will not touch: {reason}.")


@app.command()
@training_command
def prepare(
    data: Data,
    work: Work = Path("runs"),
    speaker: Annotated[str | None, typer.Option(help="The MRI speaker: F1 or F5.", show_default="F1")] = None,
    sensors: Annotated[
        bool, typer.Option("--sensors", help="Also sample sensors from the contours.")
    ] = False,
) -> None:
    """Prepare the public speech and one speaker's MRI contours as corpora."""
    from vocaltract_training.public_data.sampled_sensors import sample_sensors
    from vocaltract_training.rebuild import english

    speaker = speaker or english.REFERENCE_SPEAKER
    speech, mri = english.prepare(data, work, speaker)
    for corpus in (speech, mri, *([sample_sensors(mri, work / f"sensors-{speaker}")] if sensors else [])):
        typer.echo(f"{corpus.folder}: {len(corpus.index.utterances)} utterances")


@app.command()
@training_command
def train(
    corpus: CorpusFolder,
    run: Annotated[Path, typer.Argument(help="The folder for this run. An unfinished run is resumed.")],
    preset: Annotated[
        str | None, typer.Option(help="audio, phonemes, live or paper.", show_default="audio")
    ] = None,
    start_from: Annotated[
        str | None, typer.Option(help="A model's name or folder; gives the recipe too.")
    ] = None,
    settings: Settings = None,
    model: Annotated[Path | None, typer.Option("--export", help="Then write this model folder.")] = None,
    description: Description = _DESCRIPTION,
    overwrite: Overwrite = False,
) -> None:
    """Train an inversion model on a corpus's own contours or sensors."""
    from vocaltract.model_folder.catalogue import find_model
    from vocaltract_training.common.loop import is_first_process
    from vocaltract_training.common.model_writer import check_destination
    from vocaltract_training.corpus.format import Corpus
    from vocaltract_training.inversion import trainer
    from vocaltract_training.inversion.corpus_recipe import recipe_for
    from vocaltract_training.inversion.examples.sensor_targets import sensor_targets

    if model:
        check_destination(model, overwrite)
    own, parent = Corpus(corpus), find_model(start_from, "inversion") if start_from else None
    recipe = recipe_for(own, preset, parent, settings or [])
    targets = sensor_targets(own, parent) if own.index.sensors and parent else None
    trainer.train(own, recipe, run, targets=targets, start_from=parent)
    if model and is_first_process():
        _export(run, model, description)


@app.command()
@training_command
def export(
    run: Annotated[Path, typer.Argument(help="A training run.")],
    model: NewModel,
    description: Description = _DESCRIPTION,
    overwrite: Overwrite = False,
) -> None:
    """Write a run's best weights as a model folder, after checking ONNX against PyTorch."""
    from vocaltract_training.common.model_writer import check_destination

    check_destination(model, overwrite)
    _export(run, model, description)


@app.command()
@training_command
def experiment(
    corpus: CorpusFolder,
    folder: Annotated[Path, typer.Argument(help="For the runs, the models and the table. It is resumed.")],
    variants: Annotated[
        list[str] | None,
        typer.Option(
            "--variant", help="mfcc, wav2vec2, aligned or corrected. Repeatable.", show_default="all"
        ),
    ] = None,
    settings: Settings = None,
) -> None:
    """Train the paper's network on each of its inputs, and print its Table I."""
    from vocaltract_training.corpus.format import Corpus
    from vocaltract_training.evaluation.paper_experiment import run_experiment
    from vocaltract_training.recipe import PRESETS, with_assignments

    recipe = with_assignments(PRESETS["paper"], settings or [])
    typer.echo(run_experiment(Corpus(corpus), recipe, folder, variants or []), nl=False)


@app.command()
@training_command
def rebuild(data: Data, work: Work = Path("runs"), models: Path = Path("models")) -> None:
    """Rebuild the shipped models from the public data. It takes hours, and resumes if stopped."""
    from vocaltract_training.rebuild.english import rebuild_inversion
    from vocaltract_training.rebuild.listener import rebuild_listener
    from vocaltract_training.rebuild.vcv import rebuild_vcv

    rebuild_inversion(data, work, models)
    rebuild_listener(data, work, models)
    rebuild_vcv(data, work, models)
