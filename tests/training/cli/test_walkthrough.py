"""Follows docs/own-corpus.md, command by command."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
import torch

from vocaltract.model_folder.catalogue import DEFAULT_AUDIO_MODEL, DEFAULT_PHONEME_MODEL, Catalogue
from vocaltract_training.corpus.format import Corpus
from vocaltract_training.inversion.corpus_recipe import recipe_for
from vocaltract_training.inversion.run import Trained
from vocaltract_training.recipe import PRESETS

PAGE = (Path(__file__).parents[3] / "docs/own-corpus.md").read_text("utf-8")
ENVIRONMENT = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
SMALL = "--set dense_units=32 --set lstm_units=16 --set lstm_layers=1 --set batch_size=4"


def blocks(language):
    return "".join(re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)).splitlines()


@contextmanager
def serving(command):
    """Gives the address, since the page's own port may be taken."""
    arguments = ["env", *shlex.split(command), "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(arguments, env=ENVIRONMENT, text=True, **pipes) as server:
        try:
            yield next(line for line in server.stdout if "Serving on" in line)
        finally:
            server.kill()


@pytest.mark.skipif(not shutil.which("curl"), reason="the page's requests need curl")
def test_from_a_corpus_to_a_served_model(here, cli, take):
    takes = [take(seed, sentences=8) for seed in (1, 2)]
    for number, recording in enumerate(takes, 1):
        recording.write(here, f"s{number}")
    (here / "recordings.csv").write_text("\n".join(blocks("csv")))
    commands = blocks("sh")
    while commands[0].startswith("vocaltract-train"):
        command = commands.pop(0).removeprefix("vocaltract-train ")
        cli(
            f"{command} {SMALL} --set epochs=25 --set learning_rate=0.02"
            if command.startswith("train")
            else command
        )

    with serving(commands.pop(0)) as announcement:
        address = re.search(r"127\.0\.0\.1:\d+", announcement)[0]
        requests = (shlex.split(command.replace("127.0.0.1:8000", address)) for command in commands)
        heard, drawn, aligned = (
            json.loads(subprocess.check_output([*request, "-sS", "--noproxy", "*"])) for request in requests
        )

    scores = json.loads((here / "my-models/french-audio/manifest.json").read_bytes())["scores"]["contours"]
    assert scores["rmse_mm"] < 0.8 * scores["mean_shape_rmse_mm"]
    assert (here / "shapes.png").exists()
    truth = takes[0].lines["tongue"][..., 1].mean(axis=1)
    for reply in (heard, drawn):
        assert np.corrcoef(np.array(reply["contours"]["tongue"])[..., 1].mean(axis=1), truth)[0, 1] > 0.7
        assert len(reply["tract_variables"]) == 8
    assert {"ʁ", "ɔ̃", "e̞", "p_cl", "p"} <= {phone["symbol"] for phone in drawn["phones"]}
    closures = [round((start + end) * 25) for start, end, label in takes[0].phones if label == "p_cl"]
    assert np.median(np.take(drawn["tract_variables"]["lip_aperture"], closures)) < 0.5
    spoken = [phone["symbol"] for phone in aligned["phones"] if phone["symbol"] != "sil"]
    assert "?" in spoken, "the recording says far more than the request names"
    assert [symbol for symbol in spoken if symbol != "?"] == ["p_cl", "p", "a", "t_cl", "t", "i"]


def test_two_processes_under_torchrun(here, french):
    (command,) = (line[2:] for line in blocks("console") if "torchrun" in line)
    (here / "corpus").symlink_to(french)
    arguments = shlex.split(f"{command} {SMALL} --set epochs=3 --set augment=false --export model")
    arguments += ["--preset", "phonemes"]

    done = subprocess.run(
        arguments, env=ENVIRONMENT, capture_output=True, text=True, check=False, timeout=300
    )

    assert done.returncode == 0, done.stderr
    losses = [float(loss) for loss in re.findall(r"validation loss ([\d.]+)", done.stdout)]
    assert len(losses) == 3, "one process reports"
    assert losses[-1] < losses[0]
    frames = sum(each.frames for each in Corpus(french).split("train")) + 1
    state = torch.load(here / "runs/audio/checkpoint.pt")["optimizer"]["state"]
    steps = max(each["step"] for each in state.values())
    assert steps == 3 * -(-(frames // 100) // 8), "the two processes share each epoch"
    assert (here / "model/model.onnx").exists()


@pytest.mark.parametrize("name", [DEFAULT_AUDIO_MODEL, DEFAULT_PHONEME_MODEL])
def test_starting_from_a_shipped_model(here, cli, french, name):
    cli(
        f"train --start-from {name} --set epochs=1 --set batch_size=4 --set learning_rate=1e-7", french, "run"
    )

    parent, child = Trained.load(Catalogue().folder(name, "inversion")), Trained.load(here / "run")
    assert "ʁ" in child.info.inventory
    assert torch.allclose(
        child.network.lstms[0].weight_hh_l0, parent.network.lstms[0].weight_hh_l0, atol=1e-4
    )
    if name == DEFAULT_PHONEME_MODEL:
        columns = (
            each.network.dense[0].weight[:, each.info.inventory.index("i")] for each in (parent, child)
        )
        assert torch.allclose(*columns, atol=1e-4)


def test_a_start_of_other_sizes_is_refused(here, cli, french):
    assert "other sizes" in cli("train --start-from english-audio --preset paper", french, "run", fails=True)


def test_a_small_corpus_gets_enough_steps_unless_the_recipe_is_the_papers(french):
    stretches = sum(each.frames for each in Corpus(french).split("train")) // 100
    assert recipe_for(Corpus(french), None, None, []).epochs * -(-stretches // 8) in range(200, 204)
    assert recipe_for(Corpus(french), None, None, ["epochs=3"]).epochs == 3
    assert recipe_for(Corpus(french), "paper", None, []) == PRESETS["paper"]


@pytest.mark.parametrize("column", ["audio,a.wav", "textgrid,a.TextGrid"])
def test_the_least_corpus_trains_by_default_and_is_drawn(here, cli, take, column):
    import vocaltract
    from vocaltract.drawing.picture import draw_frame

    recording = take(sentences=12)
    recording.lines = {name: recording.lines[name] for name in ("tongue", "upper-lip", "lower-lip")}
    recording.lines["velum_outline"] = recording.lines["upper-lip"] + [70, 0]
    recording.write(here, "a")
    name, file = column.split(",")
    (here / "list.csv").write_text(f"contours,{name}\na.npz,{file}")
    cli("import manifest list.csv corpus --language fr --frame-rate 50 --mm-per-pixel 1.6")
    printed = cli(f"train corpus run {SMALL} --set epochs=1 --set augment=false --export model")

    inversion = vocaltract.invert(**{name: here / file}, model="./model")

    assert list(inversion.contours) == ["lower_lip", "tongue", "upper_lip"]
    assert list(inversion.outlines) == ["velum"]
    assert "Contact is off" in printed
    assert np.isfinite(inversion.tract_variables["lip_aperture"]).all()
    assert np.asarray(draw_frame(inversion, 0, height=100)).std() > 0


def test_a_model_and_an_edited_card_are_not_lost(here, cli, french):
    cli(f"train --preset phonemes {SMALL} --set epochs=1 --export model", french, "run")
    card = here / "model/README.md"
    assert "ʁ" in card.read_text("utf-8")
    assert "--overwrite" in cli("export run model", fails=True)
    assert "holds a model, not a run" in cli("train --set epochs=1", french, "model", fails=True)

    cli("export run model --overwrite --description Second.")
    assert "Second." in card.read_text("utf-8")
    card.write_text("Mine")
    cli("export run model --overwrite")
    assert card.read_text() == "Mine"


def test_the_classifiers_commands_are_reached(cli):
    assert "import-usc75" in cli("vcv --help")
