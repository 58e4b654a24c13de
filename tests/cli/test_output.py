import json
import shutil
import stat

import pytest

COMMANDS = [["invert", "ah.wav"], ["compare", "ah.wav", "--text", "ah"]]


@pytest.mark.parametrize("source", ["ah.wav", "."])
def test_an_older_result_stays_unless_asked(run, tmp_path, source):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/ah.json").write_text("older")
    assert "--overwrite" in run("invert", source, "-o", "out", status=1).stderr
    assert (tmp_path / "out/ah.json").read_text() == "older"
    run("invert", source, "-o", "out", "--overwrite")
    assert json.loads((tmp_path / "out/ah.json").read_bytes())["units"] == "mm"


@pytest.mark.parametrize("arguments", [["ah.mp4"], ["ah.mp4", "-o", "./ah.mp4"], [".", "-o", "."]])
def test_a_recording_is_never_replaced(run, tmp_path, arguments):
    recording = (tmp_path / "ah.wav").rename(tmp_path / "ah.mp4")
    before = recording.read_bytes()
    run("invert", *arguments, "-f", "mp4", "--overwrite", status=1)
    assert recording.read_bytes() == before


@pytest.mark.parametrize(
    "arguments",
    [
        ["compare", "ah.wav", "--text", "head", "-o", "mine.wav"],
        ["compare", "ah.wav", "--text", "head", "-o", "mine.png"],
        ["invert", "ah.wav", "-o", "mine.wav"],
        ["invert", "ah.wav", "-f", "json", "-o", "mine.wav"],
        ["invert", "ah.wav", "-f", "json", "-o", "mine.png"],
        ["classify-vcv", "ah.wav", "-o", "mine.png"],
        ["classify-vcv", "ah.wav", "-f", "json", "-o", "mine.TextGrid"],
    ],
)
def test_a_suffix_that_is_not_the_format_is_refused(run, tmp_path, arguments):
    (tmp_path / arguments[-1]).write_text("mine")
    assert ".json" in run(*arguments, "--overwrite", status=1).stderr
    assert (tmp_path / arguments[-1]).read_text() == "mine"


@pytest.mark.parametrize(
    ("name", "form"), [("session.mp4", "mp4"), ("IM0001", "json"), ("link.json", "json")]
)
def test_what_may_be_a_recording_needs_overwrite(run, tmp_path, name, form):
    if name == "link.json":
        (tmp_path / name).symlink_to("other.wav")
    shutil.copy(tmp_path / "ah.wav", tmp_path / name)
    assert "--overwrite" in run("invert", "ah.wav", "-f", form, "-o", name, status=1).stderr
    assert (tmp_path / name).read_bytes() == (tmp_path / "ah.wav").read_bytes()


def test_a_drawn_video_is_replaced_but_a_filmed_one_is_not(run, tmp_path, voice, encode):
    for _ in range(2):
        run("invert", "ah.wav", "-o", "drawn.mp4")
    (tmp_path / "filmed.mp4").write_bytes(encode(voice(), 16_000, "mp4", "aac"))
    assert "--overwrite" in run("invert", "ah.wav", "-o", "filmed.mp4", status=1).stderr


@pytest.mark.parametrize("command", COMMANDS)
def test_a_slash_makes_a_folder(run, tmp_path, command):
    run(*command, "-o", "results/")
    assert json.loads((tmp_path / "results/ah.json").read_bytes())
    assert "--overwrite" in run(*command, "-o", "results/", status=1).stderr


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_a_named_result_is_replaced_and_keeps_its_mode(run, tmp_path, command, mode):
    result = tmp_path / "result.json"
    result.write_text("older")
    result.chmod(mode)
    run(*command, "-o", result)
    assert json.loads(result.read_bytes())
    assert stat.S_IMODE(result.stat().st_mode) == mode


def test_links_that_are_not_followed_are_reported(run, tmp_path):
    (tmp_path / "in").mkdir()
    shutil.copy(tmp_path / "ah.wav", tmp_path / "in")
    (tmp_path / "in/day 2").symlink_to(tmp_path)
    (tmp_path / "in/lost.wav").symlink_to("nowhere.wav")
    report = run("invert", "in", status=1).stderr
    assert "Skipped day 2: it is a link" in report
    assert "lost.wav: Cannot read" in report
    assert "Wrote 1 of 2" in report
