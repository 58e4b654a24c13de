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
        ("a.mp4,asa1,F1", "Line 2, label 'asa1'"),
        ("a.mp4,EdE,F1", "SAMPA"),
        ("a.mp4,aSa,F1", "SAMPA"),
        ("a.mp4,asa,", "Line 2, speaker"),
        ("a.mp4,asa,F1,2,1", "after start"),
        ("a.mp4,asa,F1,1,5,2,5", "more cells"),
        ("a.mp4,asa,F1\na.mp4,isi,F1", "Line 3 .* own start and end"),
        ("a.mp4,asa,F1,0:01.5", "Line 2, start '0:01.5'"),
        ("a.mp4,asa,F1,,,train\nb.mp4,asa,F1,,,test", "F1 is in two splits"),
    ],
)
def test_faults_in_a_manifest_are_named(tmp_path, rows, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, f"video,label,speaker,start,end,split\n{rows}")


@pytest.mark.parametrize(
    "text",
    [
        "video,label,speaker,Start (s),End (s)\na.mp4,apa,F1,0.5,1.25",
        "Video (file),Label,Speaker,Start time [sec],end_s,Notes,Notes\na.mp4,apa,F1,0.5,1.25,,",
        "Tokens of May;;\n\nvideo;label;speaker;start;end;fps;split\na.mp4;apa;F1;0,5;1,25;NA;Training;",
        '"","video","label","speaker","Start..s.","End..s."\n"1","a.mp4","apa","F1",0.5,1.25',
        "video,label,speaker,start,end,start_ms,End (s)\na.mp4,apa,F1,0.5,1.25,500,9",
    ],
)
def test_times_under_any_clear_heading(tmp_path, text):
    [clip] = read(tmp_path, text)
    assert (clip.video.name, clip.start, clip.end, clip.split) == ("a.mp4", 0.5, 1.25, "train")


@pytest.mark.parametrize(
    ("heading", "field"),
    [
        ("Start (ms)", "start"),
        ("start_frame", "start"),
        ("Onset", "start"),
        ("strat", "start"),
        ("token end", "end"),
        ("Consonant (s)", "consonant_time"),
        ("Frame rate", "fps"),
    ],
)
def test_numbers_under_a_doubtful_heading_are_not_passed_over(tmp_path, heading, field):
    with pytest.raises(InputError, match=f"may mean {field}\\."):
        read(tmp_path, f"video,label,speaker,{heading}\na.mp4,apa,F1,500")


def test_other_columns_are_named_and_passed_over(tmp_path, capsys):
    [clip] = read(tmp_path, "video,label,speaker,consonant,age,gender,stop\na.mp4,apa,F1,p,31,1,yes")
    assert (clip.consonant_time, clip.end) == (None, None)
    assert "Unused columns: age, consonant, gender, stop." in capsys.readouterr().out


def test_splits_are_by_speaker(tmp_path):
    rows = [
        f"{speaker}{label}.mp4,{label},S{speaker:02}" for label in ("apa", "iti") for speaker in range(17)
    ]
    pairs = {(clip.speaker, clip.split) for clip in read(tmp_path, "\n".join(["video,label,speaker", *rows]))}
    splits = [split for _, split in pairs]
    assert [splits.count(name) for name in ("train", "valid", "test")] == [11, 3, 3]
