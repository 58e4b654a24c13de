import json
import subprocess
import sys

import numpy as np
import pytest
from praatio import textgrid
from scipy import ndimage
from typer.testing import CliRunner

import vocaltract
from vocaltract.cli import app
from vocaltract.errors import InputError
from vocaltract.mri.classification import Token
from vocaltract.mri.imaging import similarity
from vocaltract.mri.labels import LABELS
from vocaltract.mri.registration import find_head
from vocaltract.mri.splitting import token_spans
from vocaltract.mri.voicing import voicing_log_odds, with_voicing
from vocaltract_training.mri.phantom import encode_video, phantom_frames

Y, X = np.mgrid[:84, :84] / 42 - 1


def test_reply_is_ranked_and_its_parts_add_up(model, head):
    result = model.classify(encode_video(head, 25))
    reply = json.loads(json.dumps(result.as_dict()))
    ranked = [entry["probability"] for entry in reply["top"]]
    assert reply["label"] == reply["top"][0]["label"] == reply["tokens"][0]["label"]
    assert len(ranked) == 10 and ranked == sorted(ranked, reverse=True)
    assert sorted(result.tokens[0].probabilities) == sorted(LABELS)
    for part, count in (("vowel", 3), ("consonant", 17), ("place", 9)):
        assert len(reply[part]) == count
        assert sum(reply[part].values()) == pytest.approx(1)


@pytest.mark.parametrize(
    "changed",
    [
        lambda frames: frames[:, :, ::-1],
        lambda frames: frames * 1e-6,
        lambda frames: frames * 20.0 - 1000,
        lambda frames: frames * np.linspace(1.5, 1, 25)[:, None, None],
        lambda frames: np.pad(frames, ((0, 0), (40, 0), (10, 50)), mode="edge"),
        lambda frames: phantom_frames(25, 384),
    ],
    ids=["mirrored", "faint", "offset", "fading", "off centre", "large"],
)
def test_the_same_head_gets_the_same_answer(head, changed):
    plain, other = (
        vocaltract.classify_vcv(each, fps=25).tokens[0].probabilities for each in (head, changed(head))
    )
    assert sum(abs(plain[label] - other[label]) for label in LABELS) / 2 < 0.2


def test_registration_follows_a_tilted_head(model, head):
    picture = np.pad(head.mean(0, dtype=np.float32), 20)
    move = similarity(1.1, 18, 10, -22)
    moved = ndimage.affine_transform(picture.T, move, order=1).T
    corners = np.array([[-0.7, 0.7, 0], [-0.5, -0.5, 0.6], [1, 1, 1]])
    error = (move @ find_head(moved, model.locate) - find_head(picture, model.locate)) @ corners
    assert np.abs(error).max() < 2


@pytest.mark.parametrize(
    "frame_at",
    [
        lambda time, random: np.zeros((84, 84)),
        lambda time, random: random.random((84, 84)),
        lambda time, random: np.hypot(X - time / 2, Y) < 0.4,
        lambda time, random: np.sin(9 * X + time) > 0,
        lambda time, random: ndimage.gaussian_filter(random.random((84, 84)), 5),
        lambda time, random: (np.hypot(X / 0.7, Y / 0.9) < 1) * (2 + np.cos(12 * X) * np.sin(7 * Y + time)),
    ],
    ids=["black", "noise", "ball", "stripes", "clouds", "axial slice"],
)
def test_other_videos_are_refused(frame_at):
    random = np.random.default_rng(0)
    frames = np.array([frame_at(time, random) for time in np.linspace(0, 1, 20)], float)
    with pytest.raises(InputError, match="not a midsagittal"):
        vocaltract.classify_vcv(frames, fps=20)


@pytest.mark.parametrize(("count", "noise"), [(25, 0), (25, 4), (8, 15), (100, 4)])
def test_a_still_head_is_refused(head, count, noise):
    frames = head[0] + np.random.default_rng(0).normal(0, noise, (count, 84, 84))
    with pytest.raises(InputError, match="Nothing moves"):
        vocaltract.classify_vcv(encode_video(frames.clip(0, 255).astype(np.uint8), 25))


def test_many_gestures_are_no_match(model, head):
    once, often = (model.classify(encode_video(np.tile(head, (times, 1, 1)), 25 * times)) for times in (1, 4))
    assert (once.match, often.match, often.as_dict()["match"]) == (True, False, False)
    assert "no match" in often.tokens[0].as_row()
    assert '"no match"' in often.as_textgrid() and often.label not in often.as_textgrid()


def test_sound_option_needs_a_sound_track(model, head):
    with pytest.raises(InputError, match="no sound track"):
        model.classify(encode_video(head, 25), use_sound=True)


def test_spans_bridge_a_dip_drop_a_blip_and_cut_a_run_on():
    stretches = [(0, 10), (1, 9), (0, 2), (1, 9), (0, 10), (1, 3), (0, 7), (1, 30), (0.6, 1), (1, 29)]
    track = np.concatenate([np.full(frames, value) for value, frames in stretches])
    assert token_spans(track) == [(0.5, 1.5), (2.5, 4.0), (4.0, 5.5)]


@pytest.mark.parametrize("pitch", [100, 220, 330])
def test_voicing_is_heard_in_the_delay_after_release(pitch):
    times = np.arange(16000) / 16000
    voice = sum(np.sin(2 * np.pi * pitch * harmonic * times) / harmonic for harmonic in range(1, 9))
    breath = np.random.default_rng(0).normal(0, 0.02, len(times))
    voiced, aspirated = (breath + voice * ((times < 0.44) | (times > end)) for end in (0.55, 0.64))
    assert voicing_log_odds(voiced, 0.5) > 0.5
    assert voicing_log_odds(aspirated, 0.5) < -1
    assert [voicing_log_odds(*each) for each in ((breath, 0.5), (0 * voice, 0.5), (voice, 3))] == [None] * 3
    gap = np.where(abs(times - 0.6) < 0.03, np.nan, voiced)
    assert [voicing_log_odds(each, 0.5) for each in (gap, aspirated[:8800])] == [None] * 2


def test_voicing_moves_probability_within_pairs_only():
    settled = with_voicing(Token(0, 1, {"ata": 0.5, "atha": 0.3, "ada": 0.2}), np.log(10))
    assert settled.probabilities == pytest.approx({"ada": 0.56, "atha": 0.3, "ata": 0.14})
    assert (settled.label, settled.voicing) == ("ada", pytest.approx(0.8))


def test_a_weak_cue_settles_a_doubtful_label_but_not_a_sure_one():
    sure, doubtful = (Token(0, 1, {"aka": share, "aga": 1 - share}) for share in (0.98, 0.7))
    assert [with_voicing(token, 2.1).label for token in (sure, doubtful)] == ["aka", "aga"]
    assert with_voicing(sure, 2.1).voicing < 0.5
    assert with_voicing(sure, 0).probabilities == pytest.approx(sure.probabilities)
    assert with_voicing(Token(0, 1, {"asa": 0.9, "ata": 0.1, "ada": 0}), 2).voicing is None


def test_command_prints_json_and_writes_a_textgrid(head, tmp_path):
    clip, grid = tmp_path / "clip.mp4", tmp_path / "clip.TextGrid"
    clip.write_bytes(encode_video(head, 25))

    def run(*options):
        return CliRunner().invoke(app, ["classify-vcv", str(clip), *options])

    label = json.loads(run().stdout)["label"]
    assert run("-o", str(grid)).exit_code == 0
    assert [tuple(each) for each in textgrid.openTextgrid(str(grid), False).getTier("vcv").entries] == [
        (0, 1, label)
    ]
    assert "--overwrite" in run("-o", str(grid)).stderr
    assert "the input itself" in run("-o", str(clip), "--overwrite").stderr


def test_serving_imports_no_training_library():
    code = "import sys, vocaltract.library.vcv; print({'torch', 'scipy', 'matplotlib'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
