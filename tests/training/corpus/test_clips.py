import pytest

from vocaltract.errors import InputError
from vocaltract_training.corpus.clips import read_clips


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
