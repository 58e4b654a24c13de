import csv
import io
import json
import shutil
from xml.etree import ElementTree

import numpy as np
import pytest

from vocaltract.phonemes.alphabets.textgrid import interval_tiers
from vocaltract_training.mri.phantom import encode_video

SVG = "{http://www.w3.org/2000/svg}"


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


def test_a_textgrid_marks_phones_and_closures_and_reads_back(run, tmp_path):
    run("invert", "--phonemes", "ɑ p ɑ", "-o", "apa.TextGrid")
    tiers = {
        name: [each for each in intervals if each.symbol]
        for name, intervals in interval_tiers((tmp_path / "apa.TextGrid").read_bytes())
    }
    [closure], stop = tiers["lips"], tiers["phones"][1]
    assert stop.start < (closure.start + closure.end) / 2 < stop.end
    assert (len(tiers["voicing"]), tiers["tongue_tip"]) == (2, [])
    assert [each["symbol"] for each in json.loads(run("invert", "apa.TextGrid").stdout)["phones"]] == list(
        "ɑpɑ"
    )
    assert "--overwrite" in run("invert", "ah.wav", "-o", "apa.TextGrid", status=1).stderr


def test_a_textgrid_ends_with_its_recording(run, tmp_path, voice, encode):
    (tmp_path / "ah.wav").write_bytes(encode(voice(seconds=0.411)))
    run("invert", "ah.wav", "-f", "textgrid")
    assert {each[-1].end for _, each in interval_tiers((tmp_path / "ah.TextGrid").read_bytes())} == {0.411}


def test_long_tables(run, inverter, tmp_path):
    expected = inverter.invert((tmp_path / "ah.wav").read_bytes())
    (tmp_path / "ah.wav").rename(tmp_path / "=a,b.wav")
    run("invert", "=a,b.wav", "-f", "long", "--outlines", "-o", "long.csv")
    points = rows_of((tmp_path / "long.csv").read_text("utf-8"))
    assert {row["recording"] for row in points} == {"'=a,b.wav"}
    tongue = np.array([[row["x"], row["y"]] for row in points if row["articulator"] == "tongue"], float)
    assert tongue == pytest.approx(expected.contours["tongue"].reshape(-1, 2), abs=0.006)
    assert [row["frame"] for row in points if row["articulator"] == "hard_palate"] == [""] * 50

    values = rows_of(run("invert", "=a,b.wav", "-f", "variables").stdout)
    lips = [float(row["value"]) for row in values if row["variable"] == "lip_aperture"]
    assert lips == pytest.approx(expected.tract_variables["lip_aperture"], abs=0.006)


def test_an_svg_is_to_scale(run, inverter, tmp_path):
    run("invert", "--text", "cap", "-o", "sheet.svg")
    run("invert", "--text", "cap", "-o", "one.svg", "--at", "0.1")
    sheet, one = (ElementTree.parse(tmp_path / f"{name}.svg").getroot() for name in ("sheet", "one"))
    assert [text.text for text in sheet.iter(f"{SVG}text")][::3] == list("kæp")
    assert one.get("width") == one.get("viewBox").split()[2] + "mm"
    assert one.find(".//*[@class='scale']").get("width") == "10"
    drawn = np.loadtxt(one.find(f".//*[@class='tongue']/{SVG}polyline").get("points").split(), delimiter=",")
    tongue = inverter.invert(text="cap").contours["tongue"][5]
    assert drawn - drawn[0] == pytest.approx((tongue - tongue[0]) * [1, -1], abs=0.02)


def test_a_folder_uses_the_textgrid_beside_each_recording(run, tmp_path, textgrid):
    (tmp_path / "in").mkdir()
    for name in ("a", "b", "c"):
        shutil.copy(tmp_path / "ah.wav", tmp_path / f"in/{name}.wav")
    grid = textgrid({"phones": [(0, 0.2, "ʃ")]})
    for name, text in {"a.textgrid": grid, "c.TextGrid": "not one", "d.TextGrid": grid}.items():
        (tmp_path / "in" / name).write_text(text, "utf-8")

    def symbols(path):
        return [each["symbol"] for each in json.loads((tmp_path / path).read_bytes())["phones"]]

    said = run("invert", "in", "-o", "out", status=1).stderr
    assert symbols("out/a.json") == ["ʃ"] != symbols("out/b.json")
    assert "Skipped d.TextGrid" in said and "--no-textgrids leaves c.TextGrid out" in said
    run("invert", "in", "-o", "heard", "--no-textgrids")
    assert symbols("heard/a.json") == symbols("out/b.json")
    assert "overrule" in run("invert", "in", "-o", "typed", "--phonemes", "ɑ").stderr
    run("invert", "in", "-o", "in", "-f", "textgrid", "--no-textgrids", "--overwrite", status=1)
    assert (tmp_path / "in/c.TextGrid").read_text() == "not one"


def test_a_folder_of_clips_gives_one_table(run, tmp_path, head, model):
    (tmp_path / "in/day 2").mkdir(parents=True)
    (tmp_path / "in/day 2/a.MP4").write_bytes(clip := encode_video(head, 25))
    (tmp_path / "in/@bad.mp4").write_bytes(b"no video")

    assert "Labelled 1 of 2" in run("classify-vcv", "in", "-o", "labels.csv", status=1).stderr

    rows = rows_of((tmp_path / "labels.csv").read_text("utf-8"))
    label = model.classify(clip).label
    assert [(row["video"], row["label"]) for row in rows] == [("'@bad.mp4", ""), ("day 2/a.MP4", label)]
    run("classify-vcv", "in", "-f", "json", status=1)
    assert json.loads((tmp_path / "in-labels/day 2/a.json").read_bytes())["label"] == label
