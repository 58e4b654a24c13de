import csv
import json
from pathlib import Path

import numpy as np
import pytest
from typer.testing import CliRunner

from vocaltract.cli import app
from vocaltract_training.corpus.format import Corpus


def rows_of(name, **wanted):
    with Path(name).open(encoding="utf-8", newline="") as file:
        return [row for row in csv.DictReader(file) if wanted.items() <= row.items()]


def test_contours_are_measured_at_their_own_frames_without_audio(here, cli, take):
    recording = take(sentences=1, frame_rate=100)
    np.savez(here / "a.npz", **recording.pixels())
    recording.write_textgrid(here / "a.TextGrid")
    (here / "list.csv").write_text("Contours;Speaker;Frame rate\na.npz;=S1;100")

    cli("measure a.npz --frame-rate 100 --mm-per-pixel 1.6176 --language fr -o a.csv")
    cli("measure list.csv --frame-rate 50 --mm-per-pixel 1.6176 -o listed.csv")

    rows, listed = (rows_of(name, variable="lip_aperture") for name in ("a.csv", "listed.csv"))
    lips = {row["phone"]: float(row["value"]) for row in rows}
    assert lips["a"] - lips["ʁ"] == pytest.approx(2, abs=0.2)
    assert [row["time"] for row in rows[:2]] == ["0.0", "0.01"]
    assert [(row["time"], row["value"]) for row in listed] == [(row["time"], row["value"]) for row in rows]
    assert (listed[0]["speaker"], listed[0]["phone"]) == ("'=S1", "")
    assert "the input itself" in cli("measure list.csv -o list.csv", fails=True)


def test_the_services_own_contours_measure_as_it_does(here, cli, inverter):
    CliRunner().invoke(app, ["invert", "--text", "tack", "-f", "long", "--outlines", "-o", "long.csv"])
    cli("measure long.csv --frame-rate 50 --mm-per-pixel 1 -o back.csv")
    for name, values in inverter.invert(text="tack").tract_variables.items():
        measured = [float(row["value"]) for row in rows_of("back.csv", variable=name)]
        assert np.abs(measured - values).mean() < 0.3, name


def test_a_prepared_corpus_is_measured(here, cli, french):
    cli("measure -o all.csv", french)
    assert len(rows_of("all.csv")) == 8 * sum(each.frames for each in Corpus(french).index.utterances)


def test_a_real_still_needs_no_frame_rate(here, cli, data):
    cli("measure --mm-per-pixel 0.4583 -o still.csv", data / "artspeech-stills/1638_P6_S8_F0138.zip")
    assert [(row["frame"], row["time"]) for row in rows_of("still.csv")] == [("138", "")] * 8


def test_errors_by_phone_and_utterance_add_up_to_the_table(here, cli, french):
    small = "--set dense_units=8 --set lstm_units=8 --set epochs=1"
    cli(f"train --preset paper --set input=phonemes {small} --export model", french, "run")

    cli("evaluate ./model --record --by-phone phones.csv --by-utterance ./ --corpus", french)

    phones, utterances = (rows_of(name, part="tongue") for name in ("phones.csv", "errors-by-utterance.csv"))
    assert [row["text"] for row in utterances] == [each.text for each in Corpus(french).split("test")]
    baseline = {row["phone"]: float(row["mean_shape_rmse_mm"]) for row in phones}
    assert baseline["a"] > 3 > 1 > baseline["sil"]
    scores = json.loads((here / "model/manifest.json").read_bytes())["scores"]["contours"]
    for rows in (phones, utterances):
        mean = np.average(
            [float(row["rmse_mm"]) for row in rows], weights=[int(row["frames"]) for row in rows]
        )
        assert mean == pytest.approx(scores["rmse_mm_by_articulator"]["tongue"], abs=0.002)
