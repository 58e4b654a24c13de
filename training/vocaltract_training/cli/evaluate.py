"""`vocaltract-train evaluate`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import rich
import typer

from vocaltract.cli.output import plan_output, whole_file
from vocaltract.cli.terminal import say
from vocaltract.errors import InputError
from vocaltract_training.cli.terminal import (
    Overwrite,
    Picture,
    Work,
    plan_picture,
    training_command,
)

if TYPE_CHECKING:
    from vocaltract_training.corpus.format import Corpus
    from vocaltract_training.evaluation.contours import ContourErrors
    from vocaltract_training.evaluation.sensors import SensorErrors

app = typer.Typer()


def _errors(
    model: Path, corpus: "Corpus", every_split: bool, picture: bool
) -> "ContourErrors | SensorErrors":
    from vocaltract_training.evaluation.contours import contour_errors
    from vocaltract_training.evaluation.sensors import sensor_errors

    if not corpus.index.sensors:
        if every_split:
            raise InputError("--all is for a corpus of sensors. Contours are scored on the test split.")
        return contour_errors(model, corpus)
    if picture:
        raise InputError("--picture draws over traced contours, and this corpus has sensors.")
    scored = corpus.index.utterances if every_split else corpus.split("test")
    if not scored:
        say(
            "The corpus has no test split, so all of it is scored. That flatters a model that learnt from it."
        )
    elif unscored := corpus.by_speaker().keys() - {each.speaker for each in scored}:
        say(f"The test split has nothing of {', '.join(sorted(unscored))}. --all scores every utterance.")
    return sensor_errors(model, corpus, scored or corpus.index.utterances)


@app.command()
@training_command
def evaluate(
    model: Annotated[str, typer.Argument(help="A model's name or folder.")],
    corpus: Annotated[Path | None, typer.Option(help="Score against this corpus's test split.")] = None,
    every_split: Annotated[
        bool, typer.Option("--all", help="Score every split of a corpus of sensors.")
    ] = False,
    picture: Picture = None,
    by_phone: Annotated[str | None, typer.Option(help="Write each phone's errors to this CSV file.")] = None,
    by_utterance: Annotated[str | None, typer.Option(help="Write each utterance's to this one.")] = None,
    data: Annotated[Path | None, typer.Option(exists=True, help="Take the measures on real voices.")] = None,
    work: Work = Path("runs"),
    record: Annotated[bool, typer.Option(help="Write the scores into the model's manifest.")] = False,
    overwrite: Overwrite = False,
) -> None:
    """Score a model on a corpus's contours or sensors, or on real voices; or a listener's verdicts."""
    from vocaltract.export.table import write_rows
    from vocaltract.model_folder.catalogue import Catalogue, find_model, read_manifest
    from vocaltract.model_folder.manifest import ListenerManifest, Manifest
    from vocaltract_training.common.model_writer import record_scores
    from vocaltract_training.corpus.format import Corpus
    from vocaltract_training.evaluation.contours import draw_predictions
    from vocaltract_training.evaluation.report import english_scores, score_table

    if not corpus and (picture or every_split or by_phone or by_utterance or not data):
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
        errors = _errors(folder, own := Corpus(corpus), every_split, bool(drawn))
        scores["sensors" if own.index.sensors else "contours"] = errors.scores()
        rich.print(errors.table())
        for path, rows in ((phones, errors.by_phone), (utterances, errors.by_utterance)):
            if path:
                with whole_file(path) as file:
                    write_rows(file, rows())
        if drawn:
            draw_predictions(folder, own, drawn)
    if record:
        record_scores(folder, scores)
