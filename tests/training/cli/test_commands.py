"""What holds for every command: the missing extra, and the user's files."""

import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from vocaltract_training.cli.terminal import _EXTRA

WITHOUT_THE_EXTRA = """
import shlex, sys
extra = "accelerate librosa matplotlib onnx pocketsphinx safetensors scipy soundfile torch transformers"
sys.modules.update(dict.fromkeys(extra.split()))
from typer.testing import CliRunner
from vocaltract_training.cli import app
for command in sys.argv[1:]:
    for words, status, text in ((command, 1, ".[train]"), (command + " --help", 0, "Usage")):
        result = CliRunner().invoke(app, shlex.split(words), catch_exceptions=False)
        assert (result.exit_code, text in result.output) == (status, True), (words, result.output)
"""
COMMANDS = [
    "prepare --data .",
    "train corpus run",
    "export run model",
    "evaluate model --corpus corpus",
    "experiment corpus out",
    "rebuild --data .",
    "measure list.csv",
    "import manifest list.csv corpus --language fr",
    "import artspeech . corpus",
    "import usc . corpus",
    "import mview . corpus",
    "import sensors list.csv corpus --language en",
    "vcv train list.csv model",
    "vcv paper list.csv models",
    "vcv evaluate list.csv",
    "vcv rebuild --data .",
    "vcv import-usc75 . clips.csv",
    "vcv import-sample clips.csv --data .",
]


def test_without_the_extra_each_command_names_it_and_still_has_help(here):
    (here / "list.csv").touch()
    subprocess.run([sys.executable, "-c", WITHOUT_THE_EXTRA, *COMMANDS], check=True)


def test_the_libraries_that_are_looked_for_are_the_extras():
    project = tomllib.loads((Path(__file__).parents[3] / "pyproject.toml").read_text("utf-8"))["project"]
    assert {re.match(r"\w+", each)[0] for each in project["optional-dependencies"]["train"]} >= set(_EXTRA)


def test_training_leaves_an_empty_home_folder_empty(here, french):
    (here / "home").mkdir()
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("ORT_", "XDG_"))}
    small = ["--set=epochs=1", "--set=dense_units=8", "--set=lstm_units=8", "--export=model"]
    script = "from vocaltract_training.cli import app; app()"
    command = [sys.executable, "-c", script, "train", french, "run", "--preset=paper", *small]
    subprocess.run(command, env=kept | {"HOME": str(here / "home")}, check=True)
    assert (here / "model/model.onnx").exists()
    assert not list((here / "home").rglob("*"))


@pytest.mark.parametrize(
    ("command", "file", "message"),
    [
        ("evaluate english-audio --corpus corpus --picture", "child.wav", "cannot be saved as .wav"),
        ("evaluate english-audio --corpus corpus --picture", "paper.pdf", "--overwrite"),
        ("vcv evaluate list.csv --picture", "list.csv", "cannot be saved as .csv"),
        ("vcv import-usc75 .", "list.csv", "--overwrite"),
        ("vcv import-sample --data .", "scan.mp4", "cannot be saved as .mp4"),
        ("vcv train list.csv", "scan.mp4", "is a file"),
        ("export run", "child.wav", "is a file"),
    ],
)
def test_an_output_does_not_replace_a_users_file(here, cli, command, file, message):
    (here / "list.csv").touch()
    (here / file).write_text("mine")
    assert message in cli(command, file, fails=True)
    assert (here / file).read_text() == "mine"


def test_the_experiment_leaves_anothers_table_alone(here, cli, french):
    (here / "table.md").write_text("mine")
    assert "Choose a new folder" in cli("experiment", french, ".", fails=True)
    assert (here / "table.md").read_text() == "mine"
