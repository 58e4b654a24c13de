import json
import shutil

import numpy as np
import pytest

from vocaltract.model_folder.catalogue import SHIPPED
from vocaltract_training.corpus.format import Corpus
from vocaltract_training.evaluation.sensors import sensor_errors
from vocaltract_training.inversion.examples.sensor_targets import sensor_targets
from vocaltract_training.inversion.predictions import before_contact, predict, shapes_of
from vocaltract_training.inversion.sensor_points import place_sensors

PARENT = SHIPPED / "english-audio"


@pytest.fixture(scope="module")
def corpus(tmp_path_factory, cli, take):
    """Two speakers with their own origins, and no phoneme times. Now and then a sensor drops out."""
    folder, rows = tmp_path_factory.mktemp("sensors"), ["sensors,audio,speaker,split"]
    for seed, (speaker, split) in enumerate(
        zip("ABAAB", ["train", "train", "valid", "test", "test"], strict=True)
    ):
        recording = take(seed, sentences=2)
        recording.write_audio(folder / f"{seed}.wav")
        tracks = recording.sensors()
        tracks["TD"][50:60] = np.nan
        header = ",".join(f"{name}_{axis}" for name in tracks for axis in "xy")
        table = np.hstack(list(tracks.values())) + 40 * (speaker == "B")
        np.savetxt(folder / f"{seed}.csv", table, delimiter=",", header=header, comments="")
        rows.append(f"{seed}.csv,{seed}.wav,{speaker},{split}")
    (folder / "list.csv").write_text("\n".join(rows))
    cli("import sensors --language fr --frame-rate 50", folder / "list.csv", folder / "corpus")
    return folder / "corpus"


def test_targets_follow_the_sensors_and_leave_the_velum_alone(corpus):
    own = Corpus(corpus)
    targets = sensor_targets(own, PARENT)
    [utterance] = own.split("valid")
    shapes = targets.codec.decode(targets.coefficients(utterance))
    points = place_sensors(own, targets.start)["A"]
    measured = own.sensors(utterance)[:, points.sensors] @ points.turn
    before = shapes_of(predict(before_contact(PARENT), own, utterance, []), utterance)
    missed, now = (np.nanstd(points.on(each) - measured, axis=0).max(axis=1) for each in (before, shapes))
    assert (now < 0.5 * missed).all()
    velum = targets.anatomy.part_names.index("velum")
    assert np.abs(shapes - before)[:, velum].mean() < 0.5


def test_a_shipped_model_learns_from_sensors(here, cli, corpus):
    assert "--start-from" in cli("train", corpus, "run", fails=True)
    assert "cannot be set" in cli(
        "train --start-from english-audio --set lstm_units=8", corpus, "run", fails=True
    )
    quick = (
        "--set epochs=12 --set batch_size=4 --set learning_rate=0.005 --set augment=false --set int8=false"
    )

    cli(f"train --start-from english-audio {quick} --export model", corpus, "run")

    cli("evaluate ./model --record --by-utterance errors.csv --corpus", corpus)
    manifest = json.loads((here / "model/manifest.json").read_bytes())
    before = sensor_errors(PARENT, Corpus(corpus), Corpus(corpus).split("test")).correlations
    for speaker, after in manifest["scores"]["sensors"]["r_by_speaker"].items():
        assert after["TD_y"] > max(0.7, before[speaker]["TD_y"] + 0.3)
        assert "TD_x" not in after, "it never moves"
    assert manifest["contact"] and manifest["language"] == "en"


def test_real_articulography_follows_the_shipped_model(here, cli, data):
    shutil.copytree(PARENT, here / "model")
    cli("import mview", data / "measured/haskins", "corpus")
    assert "no test split" in cli("evaluate ./model --record --corpus corpus")
    scores = json.loads((here / "model/manifest.json").read_bytes())["scores"]["sensors"]["r_by_speaker"]
    assert list(scores) == ["F01", "M01"]
    assert all(own[name] > 0.4 for own in scores.values() for name in ("TT_x", "TB_y", "lip_gap"))
