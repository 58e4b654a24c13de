"""The commands that make and score inversion models."""

from pathlib import Path
from typing import Annotated

import rich
import typer

from vocaltract.cli.output import plan_output, whole_file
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
) -> None:
    """Prepare the public speech and one speaker's MRI contours as corpora."""
    from vocaltract_training.rebuild import english

    for corpus in english.prepare(data, work, speaker or english.REFERENCE_SPEAKER):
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
    """Train an inversion model on a corpus's own contours."""
    from vocaltract.model_folder.catalogue import find_model
    from vocaltract_training.common.loop import is_first_process
    from vocaltract_training.common.model_writer import check_destination
    from vocaltract_training.corpus.format import Corpus
    from vocaltract_training.inversion import trainer
    from vocaltract_training.inversion.corpus_recipe import recipe_for

    if model:
        check_destination(model, overwrite)
    own, parent = Corpus(corpus), find_model(start_from, "inversion") if start_from else None
    trainer.train(own, recipe_for(own, preset, parent, settings or []), run, start_from=parent)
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
def evaluate(
    model: Annotated[str, typer.Argument(help="A model's name or folder.")],
    corpus: Annotated[Path | None, typer.Option(help="Score against this corpus's test contours.")] = None,
    picture: Picture = None,
    by_phone: Annotated[str | None, typer.Option(help="Write each phone's errors to this CSV file.")] = None,
    by_utterance: Annotated[str | None, typer.Option(help="Write each utterance's to this one.")] = None,
    data: Annotated[Path | None, typer.Option(exists=True, help="Take the measures on real voices.")] = None,
    work: Work = Path("runs"),
    record: Annotated[bool, typer.Option(help="Write the scores into the model's manifest.")] = False,
    overwrite: Overwrite = False,
) -> None:
    """Print the paper's table for a corpus, and the measures on real voices, or a listener's verdicts."""
    from vocaltract.export.table import write_rows
    from vocaltract.model_folder.catalogue import Catalogue, find_model, read_manifest
    from vocaltract.model_folder.manifest import ListenerManifest, Manifest
    from vocaltract_training.common.model_writer import record_scores
    from vocaltract_training.corpus.format import Corpus
    from vocaltract_training.evaluation.contours import contour_errors, draw_predictions
    from vocaltract_training.evaluation.report import english_scores, score_table

    if not corpus and (picture or by_phone or by_utterance or not data):
        raise InputError(
            "Give --corpus for the tables and the picture, or --data for the measures on voices."
        )
    drawn = plan_picture(picture, overwrite)
    phones, utterances = (
        plan_output(name, ["csv"], stem=stem, overwrite=overwrite)[0] if name else None
        for name, stem in ((by_phone, "errors-by-phone"), (by_utterance, "errors-by-utterance"))
    )
    if phones and utterances and phones.resolve() == utterances.resolve():
        raise InputError("--by-phone and --by-utterance need a file each.")
    folder, scores = find_model(model, ("inversion", "listening")), {}
    if isinstance(read_manifest(folder, Manifest), ListenerManifest):
        from vocaltract.inverter import Inverter
        from vocaltract_training.evaluation.practice import practice_scores

        if corpus or not data:
            raise InputError("A listener has no contours. Give --data alone.")
        scores = practice_scores(Inverter(Catalogue(folder)), data)
        rich.print(score_table(scores))
    elif data:
        from vocaltract_training.rebuild import english

        speech, _ = english.prepare(data, work)
        scores = english_scores(folder, data, speech)
        rich.print(score_table(scores))
    if corpus:
        errors = contour_errors(folder, Corpus(corpus))
        scores["contours"] = errors.scores()
        rich.print(errors.table())
        for path, rows in ((phones, errors.by_phone), (utterances, errors.by_utterance)):
            if path:
                with whole_file(path) as file:
                    write_rows(file, rows())
        if drawn:
            draw_predictions(folder, Corpus(corpus), drawn)
    if record:
        record_scores(folder, scores)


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
