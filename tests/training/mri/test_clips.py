import pytest

from vocaltract.errors import InputError
from vocaltract.mri.classification import Token
from vocaltract_training.vcv.clips import read_clips
from vocaltract_training.vcv.scores import score
from vocaltract_training.vcv.usc75 import labels_in_order


def read(tmp_path, text):
    (tmp_path / "clips.csv").write_bytes(text.encode())
    return read_clips(tmp_path / "clips.csv")


@pytest.mark.parametrize(
    "text",
    [
        "video,label,speaker,start\na b.mp4,asha,F1,\n",
        "\ufeffVideo;Label;Speaker;Notes\r\na b.mp4; ASHA ;F1;good, clear\r\n;;;\r\n",
        'speaker\tlabel\tvideo\nF1\tasha\t"a b.mp4"',
    ],
)
def test_manifests_as_spreadsheets_save_them(tmp_path, text):
    [clip] = read(tmp_path, text)
    assert (clip.video, clip.label, clip.speaker, clip.start) == (tmp_path / "a b.mp4", "asha", "F1", None)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("", "no clips"),
        ("a.mp4,aza,F1", "line 2, label"),
        ("a.mp4,aSa,F1", "SAMPA"),
        ("a.mp4,asa,", "line 2, speaker"),
        ("a.mp4,asa,F1,2,1", "after start"),
        ("a.mp4,asa,F1,1,5,2,5", "more cells"),
        ("a.mp4,asa,F1,,,train\nb.mp4,asa,F1,,,test", "F1 is in two splits"),
    ],
)
def test_faults_in_a_manifest_are_named(tmp_path, rows, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, f"video,label,speaker,start,end,split\n{rows}")


def test_splits_are_by_speaker(tmp_path):
    rows = [
        f"{speaker}{label}.mp4,{label},S{speaker:02}" for label in ("apa", "iti") for speaker in range(17)
    ]
    pairs = {(clip.speaker, clip.split) for clip in read(tmp_path, "\n".join(["video,label,speaker", *rows]))}
    splits = [split for _, split in pairs]
    assert [splits.count(name) for name in ("train", "valid", "test")] == [11, 3, 3]


def test_a_lost_and_an_added_token_do_not_shift_the_labels():
    tokens = [Token(0, 1, {f"{vowel}p{vowel}": 1.0}) for vowel in "aui" * 6]
    assert labels_in_order(tokens, "3")[2:5] == ["ifi", "ava", "uvu"]
    with pytest.raises(InputError, match="17 tokens"):
        labels_in_order(tokens[1:], "3")
    with pytest.raises(InputError, match="order"):
        labels_in_order([*tokens[:4], *tokens[5:], tokens[0]], "3")


def test_scores_count_a_refusal_as_wrong():
    scores = score(["apa", "iti", "uku", "ama"], [{"apa": 1}, {"idi": 0.6, "iti": 0.4}, {"uku": 1}, {}])
    assert scores["top_1"] == [0.5, 0.15, 0.85]
    assert [scores[name][0] for name in ("top_5", "consonant", "vowel", "place")] == [0.75, 0.5, 0.75, 0.75]
