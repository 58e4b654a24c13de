import csv
import io
import json
from typing import get_args

import av
import numpy as np
import pytest
from PIL import Image

from vocaltract.cli.terminal import AlphabetOption, DialectOption
from vocaltract.inverter import Alphabet, Dialect
from vocaltract.media.audio import decode_audio


def test_json_goes_to_a_pipe(run, inverter, tmp_path):
    reply = json.loads(run("invert", "ah.wav", "--outlines").stdout)
    expected = inverter.invert((tmp_path / "ah.wav").read_bytes())
    assert np.array(reply["contours"]["tongue"]) == pytest.approx(expected.contours["tongue"], abs=0.006)
    assert {"velum", "jaw"} <= reply["outlines"].keys()


def test_csv_has_a_row_a_frame(run, inverter, tmp_path):
    run("invert", "--phonemes", "ɑ p ɑ", "-o", "deep/apa.CSV")
    rows = list(csv.DictReader(io.StringIO((tmp_path / "deep/apa.CSV").read_text("utf-8-sig"))))
    expected = inverter.invert(phonemes="ɑ p ɑ")
    assert [row["time"] for row in rows[:2]] == ["0.0", "0.02"]
    assert rows[len(rows) // 2]["phone"] == "p"
    assert [float(row["tongue_7_y"]) for row in rows] == pytest.approx(
        expected.contours["tongue"][:, 7, 1], abs=0.006
    )


def test_a_symbol_is_no_formula_in_a_spreadsheet(run, french_model):
    table = run("invert", "--phonemes", "@", "--model", french_model, "-f", "csv").stdout
    assert table.splitlines()[1].startswith("0,0.0,'@,")


def test_pictures(run, tmp_path):
    run("invert", "--text", "cap", "-o", "sheet.png")
    run("invert", "--text", "cap", "-o", "one.png", "--at", "0.1")
    with Image.open(tmp_path / "sheet.png") as sheet, Image.open(tmp_path / "one.png") as one:
        assert sheet.width // one.width == 3
    assert "no frame at 9 s" in run("invert", "--text", "cap", "-o", "late.png", "--at", 9, status=1).stderr
    assert sorted(path.name for path in tmp_path.iterdir()) == ["ah.wav", "one.png", "sheet.png"]


def test_a_video_has_every_frame_and_the_sound_in_step(run, tmp_path, voice):
    run("invert", "ah.wav", "-f", "mp4")
    with av.open(tmp_path / "ah.mp4") as video:
        assert [frame.time for frame in video.decode(video=0)] == pytest.approx(np.arange(20) / 50)
    sound, clean = decode_audio((tmp_path / "ah.mp4").read_bytes()), voice(seconds=0.4)
    assert np.corrcoef(sound[: len(clean)], clean)[0, 1] > 0.95


def test_a_textgrid_is_a_source(run, tmp_path, textgrid):
    (tmp_path / "a.TextGrid").write_text(textgrid({"phones": [(0, 0.2, "ʃ")]}), "utf-16")
    alone = json.loads(run("invert", "a.TextGrid").stdout)
    beside = json.loads(run("invert", "ah.wav", "--textgrid", "a.TextGrid").stdout)
    assert alone["phones"] == beside["phones"] == [{"symbol": "ʃ", "start": 0, "end": 0.2}]
    assert (alone["source"], beside["source"]) == ("phonemes", "audio")


def test_a_folder_keeps_every_good_result_apart(run, tmp_path, voice, encode):
    frames = {"a.wav": 5, "A.flac": 6, "a.wav.wav": 7, "day 2/a.WAV": 8, "take.1.wav": 9, "take.2.wav": 10}
    (tmp_path / "in/day 2").mkdir(parents=True)
    for name, count in frames.items():
        (tmp_path / "in" / name).write_bytes(encode(voice(seconds=count / 50)))
    for name in ("broken.wav", "._a.wav", "notes.txt"):
        (tmp_path / "in" / name).write_bytes(b"not sound")

    result = run("invert", "in", "-o", "out", status=1)
    assert "broken.wav: The file is not audio" in result.stderr
    assert "Wrote 6 of 7" in result.stderr
    written = {
        path.relative_to(tmp_path / "out").as_posix(): len(json.loads(path.read_bytes())["voicing"])
        for path in (tmp_path / "out").rglob("*.*")
    }
    names = ["a.wav.json", "A.flac.json", "a.wav.wav.json", "day 2/a.json", "take.1.json", "take.2.json"]
    assert written == dict(zip(names, frames.values(), strict=True))


def test_errors_are_one_line(run, monkeypatch):
    assert run("invert", "--phonemes", "ɑ ʘ", status=1).stderr.startswith("Error: Unknown phoneme 'ʘ'")
    monkeypatch.setenv("VOCALTRACT_MAX_SECONDS", "0.1")
    assert "limit of 0.1 seconds" in run("invert", "ah.wav", status=1).stderr


@pytest.mark.parametrize("target", [["ma"], ["/mɑ/"], ["--phonemes", "M AA"], ["ah.wav", "--text", "Ma!"]])
def test_compare(run, tmp_path, target):
    table = run("compare", "ah.wav", *target, "-o", "result.json").stdout
    sounds = json.loads((tmp_path / "result.json").read_bytes())["sounds"]
    assert [sound["symbol"] for sound in sounds] == ["m", "ɑ"]
    assert all(sound["verdict"] in table for sound in sounds)


@pytest.mark.parametrize("name", ["model.au", "model.3gp", "take 2.backup", "./model"])
def test_a_files_name_is_never_read_as_words(run, tmp_path, name):
    (tmp_path / name).write_bytes((tmp_path / "ah.wav").read_bytes())
    assert json.loads(run("compare", "ah.wav", name, "--json").stdout)["target"]["source"] == "audio"


def test_a_target_that_may_be_either_is_refused(run, tmp_path):
    assert "Cannot read model.au" in run("compare", "ah.wav", "model.au", status=1).stderr
    (tmp_path / "key").touch()
    assert "./key" in run("compare", "ah.wav", "key", status=1).stderr


def test_serve_passes_its_options_on(run, monkeypatch):
    calls = []
    monkeypatch.setattr("vocaltract.http.server.serve", lambda **options: calls.append(options))
    run("serve", "--port", 8123)
    assert calls == [{"host": None, "port": 8123}]


def test_options_offer_what_the_library_takes():
    for option, kind in ((AlphabetOption, Alphabet), (DialectOption, Dialect)):
        assert get_args(option)[0] == kind | None


def test_a_dialect_is_passed_on_and_a_guess_is_told(run):
    result = run("invert", "--text", "roo /hed/", "--dialect", "en-GB", "-f", "csv")
    assert "Guessed 'roo' as /ɹ u/." in result.stderr
    assert ",ɛ," in result.stdout
    assert "ɛ" in run("compare", "ah.wav", "/hed/", "--dialect", "en-GB").stdout
