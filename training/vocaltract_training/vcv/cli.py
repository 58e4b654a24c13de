"""`vocaltract-train vcv`: from MRI clips to a classifier's model folder."""

from pathlib import Path
from typing import Annotated

import rich
import typer

from vocaltract.cli.terminal import reporting_errors, say
from vocaltract.errors import InputError
from vocaltract.model_folder.catalogue import DEFAULT_VCV_MODEL, Catalogue
from vocaltract.mri.classifier import VcvModel
from vocaltract_training.vcv import evaluation, recipe, scores, usc75, usc_sample
from vocaltract_training.vcv.clips import read_clips, write_clips
from vocaltract_training.vcv.export import record_scores

app = typer.Typer(
    help="Train and evaluate the classifier of VCV tokens in real-time MRI.", no_args_is_help=True
)

Data = Annotated[Path, typer.Option(envvar="VOCALTRACT_DATA", exists=True, help="The folder of public data.")]
Clips = Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="A CSV manifest of clips.")]
NewClips = Annotated[Path, typer.Argument(help="The CSV manifest of clips to write.")]
Model = Annotated[str, typer.Option(help="A model's name or folder.")]


def _folder(model: str) -> Path:
    return Catalogue().folder(model, "vcv") if Path(model).name == model else Path(model)


def _refuse_existing(path: Path) -> None:
    if path.is_file() or any(path.glob("*")):
        raise InputError(f"{path} exists. Remove it, or name another.")


@app.command("import-usc75")
@reporting_errors
def import_usc75(
    corpus: Annotated[Path, typer.Argument(exists=True, help="The folder that holds sub001 and the rest.")],
    clips: NewClips,
    model: Model = DEFAULT_VCV_MODEL,
) -> None:
    """Find and label the tokens of the USC 75-speaker corpus, and split its speakers."""
    _refuse_existing(clips)
    found, problems = usc75.import_usc75(corpus, VcvModel(_folder(model)))
    for problem in problems:
        say(problem)
    if not found:
        raise InputError("No recording could be labelled.")
    write_clips(clips, found)
    typer.echo(f"{clips}: {len(found)} tokens of {len({clip.speaker for clip in found})} speakers")


@app.command("import-sample")
@reporting_errors
def import_sample(clips: NewClips, data: Data) -> None:
    """List the data folder's training speaker and test speaker."""
    _refuse_existing(clips)
    write_clips(clips, [*usc_sample.training_clips(data), *usc_sample.unseen_clips(data)])


@app.command()
@reporting_errors
def train(
    clips: Clips,
    model: Annotated[Path, typer.Argument(help="The model folder to write; its name is the model's.")],
    start_from: Model = DEFAULT_VCV_MODEL,
    fresh: Annotated[bool, typer.Option("--fresh", help="Take only its locator, not its weights.")] = False,
    steps: Annotated[int, typer.Option(min=1, help="Each step reads 16 clips.")] = 4000,
) -> None:
    """Train the shipped design on a corpus, calibrate it on the validation speakers, and export it."""
    _refuse_existing(model)
    recipe.train_on_corpus(read_clips(clips), clips.name, _folder(start_from), model, steps, fresh)


@app.command()
@reporting_errors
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
) -> None:
    """Train, score and export the paper's ResNet-50 LRCN, with the paper's settings unless changed."""
    from vocaltract_training.vcv.paper import PaperSettings, export_paper, train_paper  # Slow to import.

    tasks = list(dict.fromkeys(tasks or ["vcv"]))
    for task in tasks:
        _refuse_existing(models / f"paper-{task}")
    given = {"steps": steps, "batch": batch, "size": size, "rate": rate, "backbone": backbone}
    settings = PaperSettings(frozen=frozen).model_copy(
        update={k: v for k, v in given.items() if v is not None}
    )
    for trained in train_paper(read_clips(clips), tasks, settings):
        folder = models / f"paper-{trained.task}"
        export_paper(trained, folder, [clips.name, settings.backbone])
        if trained.truths:
            measured = {evaluation.AS_RECORDED: scores.score(trained.truths, trained.predictions)}
            record_scores(folder, measured)
            rich.print(scores.score_table({folder.name: measured[evaluation.AS_RECORDED]}))


@app.command()
@reporting_errors
def evaluate(
    clips: Clips,
    models: Annotated[list[str] | None, typer.Option("--model", help="A name or folder. Repeatable.")] = None,
    picture: Annotated[Path | None, typer.Option(help="Draw the confusions here.")] = None,
    conditions: Annotated[
        bool, typer.Option("--conditions", help="Also at other sizes, rates and poses.")
    ] = False,
) -> None:
    """Score models side by side on the manifest's test speakers."""
    tests = [clip for clip in read_clips(clips) if clip.split == "test"]
    rows = {}
    results: dict[str, tuple[list[str], list[scores.Prediction]]] = {}
    for model in (VcvModel(_folder(each)) for each in models or [DEFAULT_VCV_MODEL]):
        for condition in evaluation.CONDITIONS if conditions else [evaluation.AS_RECORDED]:
            result = evaluation.predict(model, tests, condition)
            results.setdefault(model.name, result)
            rows[f"{model.name}, {condition}"] = scores.score(*result)
    rich.print(scores.score_table(rows))
    if picture:
        scores.draw_confusions(results, picture)


@app.command()
@reporting_errors
def rebuild(data: Data, work: Path = Path("runs"), models: Path = Path("models")) -> None:
    """Rebuild the shipped classifier from the public data. It resumes at its last finished stage."""
    recipe.rebuild(data, work, models)
