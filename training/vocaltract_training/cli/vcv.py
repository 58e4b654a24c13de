"""`vocaltract-train vcv`: from MRI clips to a classifier's model folder."""

from pathlib import Path
from typing import Annotated

import rich
import typer

from vocaltract.cli.output import plan_output
from vocaltract.cli.terminal import say
from vocaltract.errors import InputError
from vocaltract_training.cli.terminal import (
    Data,
    NewModel,
    Overwrite,
    Picture,
    Work,
    plan_picture,
    training_command,
)

app = typer.Typer(
    help="Train and evaluate the classifier of VCV tokens in real-time MRI.", no_args_is_help=True
)

Clips = Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="A CSV manifest of clips.")]
NewClips = Annotated[str, typer.Argument(help="The CSV manifest of clips to write.")]
Model = Annotated[str | None, typer.Option(help="A model's name or folder.", show_default="vcv")]


def _folder(model: str | None) -> Path:
    from vocaltract.model_folder.catalogue import DEFAULT_VCV_MODEL, find_model

    return find_model(model or DEFAULT_VCV_MODEL, "vcv")


def _new_table(clips: str, overwrite: bool) -> Path:
    """Unlike a result, a table of clips may be someone's own work."""
    path, _ = plan_output(clips, ["csv"], stem="clips", overwrite=overwrite)
    if path.is_file() and not overwrite:
        raise InputError(f"{path} exists. Name another file, or add --overwrite.")
    return path


@app.command("import-usc75")
@training_command
def import_usc75(
    corpus: Annotated[Path, typer.Argument(exists=True, help="The folder that holds sub001 and the rest.")],
    clips: NewClips,
    model: Model = None,
    overwrite: Overwrite = False,
) -> None:
    """Find and label the tokens of the USC 75-speaker corpus, and split its speakers."""
    from vocaltract.mri.classifier import VcvModel
    from vocaltract_training.corpus.clips import write_clips
    from vocaltract_training.corpus.importers import usc75

    table = _new_table(clips, overwrite)
    found, problems = usc75.import_usc75(corpus, VcvModel(_folder(model)))
    for problem in problems:
        say(problem)
    if not found:
        raise InputError("No recording could be labelled.")
    write_clips(table, found)
    typer.echo(f"{table}: {len(found)} tokens of {len({clip.speaker for clip in found})} speakers")


@app.command("import-sample")
@training_command
def import_sample(clips: NewClips, data: Data, overwrite: Overwrite = False) -> None:
    """List the data folder's training speaker and test speaker."""
    from vocaltract_training.corpus.clips import write_clips
    from vocaltract_training.public_data.vcv_speakers import training_clips, unseen_clips

    table = _new_table(clips, overwrite)
    write_clips(table, [*training_clips(data), *unseen_clips(data)])


@app.command()
@training_command
def train(
    clips: Clips,
    model: NewModel,
    start_from: Model = None,
    fresh: Annotated[bool, typer.Option("--fresh", help="Take only its locator, not its weights.")] = False,
    steps: Annotated[int, typer.Option(min=1, help="Each step reads 16 clips.")] = 4000,
    overwrite: Overwrite = False,
) -> None:
    """Train the shipped design on a corpus, calibrate it on the validation speakers, and export it."""
    from vocaltract_training.common.model_writer import check_destination
    from vocaltract_training.corpus.clips import read_clips
    from vocaltract_training.mri.lrcn_training import train_on_corpus

    check_destination(model, overwrite)
    train_on_corpus(read_clips(clips, say), clips.name, _folder(start_from), model, steps, fresh)


@app.command()
@training_command
def paper(
    clips: Clips,
    models: Annotated[Path, typer.Argument(help="Where a model folder paper-TASK is written for each task.")],
    tasks: Annotated[
        list[str] | None,
        typer.Option("--task", help="vcv (the default), consonant, vowel, subset-a, subset-i or subset-u."),
    ] = None,
    frozen: Annotated[bool, typer.Option("--frozen", help="Leave the ResNet as it was pretrained.")] = False,
    steps: Annotated[int | None, typer.Option(min=1, show_default="140 epochs of 500")] = None,
    batch: Annotated[int | None, typer.Option(min=1, show_default="64")] = None,
    size: Annotated[int | None, typer.Option(min=32, help="The ResNet's input.", show_default="224")] = None,
    rate: Annotated[float | None, typer.Option(help="The learning rate.", show_default="0.0001")] = None,
    backbone: Annotated[str | None, typer.Option(show_default="microsoft/resnet-50")] = None,
    overwrite: Overwrite = False,
) -> None:
    """Train, score and export the paper's ResNet-50 LRCN, with the paper's settings unless changed."""
    from vocaltract_training.common.model_writer import check_destination, record_scores
    from vocaltract_training.corpus.clips import read_clips
    from vocaltract_training.evaluation.vcv_predictions import AS_RECORDED
    from vocaltract_training.evaluation.vcv_scores import accuracy_table, score
    from vocaltract_training.mri.paper import PaperSettings, export_paper, train_paper

    tasks = list(dict.fromkeys(tasks or ["vcv"]))
    for task in tasks:
        check_destination(models / f"paper-{task}", overwrite)
    given = {"steps": steps, "batch": batch, "size": size, "rate": rate, "backbone": backbone}
    settings = PaperSettings(frozen=frozen).model_copy(
        update={k: v for k, v in given.items() if v is not None}
    )
    for trained in train_paper(read_clips(clips, say), tasks, settings):
        folder = models / f"paper-{trained.task}"
        export_paper(trained, folder, [clips.name, settings.backbone])
        if trained.truths:
            measured = {AS_RECORDED: score(trained.truths, trained.predictions)}
            record_scores(folder, measured)
            rich.print(accuracy_table({folder.name: measured[AS_RECORDED]}))


@app.command()
@training_command
def evaluate(
    clips: Clips,
    models: Annotated[list[str] | None, typer.Option("--model", help="A name or folder. Repeatable.")] = None,
    picture: Picture = None,
    conditions: Annotated[
        bool, typer.Option("--conditions", help="Also at other sizes, rates and poses.")
    ] = False,
    overwrite: Overwrite = False,
) -> None:
    """Score models side by side on the manifest's test speakers."""
    from vocaltract.mri.classification import Token
    from vocaltract.mri.classifier import VcvModel
    from vocaltract_training.corpus.clips import read_clips
    from vocaltract_training.evaluation.vcv_predictions import (
        AS_RECORDED,
        CONDITIONS,
        outside_labels,
        predict,
    )
    from vocaltract_training.evaluation.vcv_scores import accuracy_table, draw_confusions, score

    drawn = plan_picture(picture, overwrite)
    tests = [clip for clip in read_clips(clips, say) if clip.split == "test"]
    rows = {}
    results: dict[str, tuple[list[str], list[Token]]] = {}
    for model in (VcvModel(_folder(each)) for each in models or [""]):
        for condition in CONDITIONS if conditions else [AS_RECORDED]:
            result = predict(model, tests, condition)
            results.setdefault(model.name, result)
            rows[f"{model.name}, {condition}"] = score(*result)
        if others := outside_labels(model, tests):
            marked = sum(not token.match for token in others)
            typer.echo(f"{model.name} has no label for {len(others)} clips, and marks {marked} as no match.")
    rich.print(accuracy_table(rows))
    if drawn:
        draw_confusions(results, drawn)


@app.command()
@training_command
def rebuild(data: Data, work: Work = Path("runs"), models: Path = Path("models")) -> None:
    """Rebuild the shipped classifier from the public data. It resumes at its last finished stage."""
    from vocaltract_training.rebuild.vcv import rebuild_vcv

    rebuild_vcv(data, work, models)
