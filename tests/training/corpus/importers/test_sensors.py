import numpy as np
import pytest
from scipy.io import savemat

from vocaltract_training.corpus.format import Corpus

IMPORT = "import sensors list.csv corpus --language fr"


def write_mview(path, take, tracks, axes, rate=100):
    """`axes` turns x (back) and y (up) into the file's three columns."""
    signals = [(name, rate, track @ axes + [7, -3, 20]) for name, track in reversed(tracks.items())]
    path.parent.mkdir(parents=True, exist_ok=True)
    fields = [("NAME", object), ("SRATE", object), ("SIGNAL", object)]
    savemat(path, {"renamed": np.array([("audio", 16_000, take.samples[:, None]), *signals], fields)})


def assert_imported(corpus, tracks):
    """In the first sentence, which starts at 0.4 s. Only the origin is the speaker's own."""
    found = corpus.sensors(corpus.index.utterances[0])
    expected = np.stack([tracks[name][40::2][: len(found)] for name in corpus.index.sensors], axis=1)
    assert np.ptp((found - expected).reshape(-1, 2), axis=0).max() < 0.01


@pytest.mark.parametrize("axes", [[[-1, 0, 0], [0, 1, 0]], [[-1, 0, 0], [0, 0, 1]]], ids=["USC", "Haskins"])
def test_the_usc_timit_layout(here, cli, take, axes):
    recording = take(sentences=2, frame_rate=100)
    tracks = recording.sensors()
    lines = ["0.01,0,sil,,,1"] + [
        f"{start},{end},{'sil,,' if label == '#' else f'aa,are,Are, {start > recording.sentences[0][1]}'},1"
        for start, end, label in recording.phones
    ]
    for speaker in ("f1", "m3"):
        name, folder = f"usctimit_ema_{speaker}_001_005", here / "Data" / speaker.upper()
        write_mview(folder / f"mat/{name}.mat", recording, tracks, np.array(axes))
        (folder / "trans").mkdir()
        (folder / f"trans/{name}.trans").write_text("\n".join(lines))
    savemat(here / "Data/palate.mat", {"palate": np.zeros((9, 3))})

    printed = cli("import mview Data corpus")

    corpus = Corpus(here / "corpus")
    assert_imported(corpus, tracks)
    assert "palate.mat: It is not an MVIEW file" in printed
    assert [(each.speaker, bool(each.phones)) for each in corpus.index.utterances] == [
        ("F1", True),
        ("F1", True),
        ("M3", False),
    ]


@pytest.mark.parametrize(
    ("header", "options", "factor"),
    [
        ("time,TT_x,TT_y,TD_x,TD_y,UL_x,UL_y,LL_x,LL_y", "", 1),
        ("Time (s);Tongue tip x;Tongue tip y;TDx;TDy;ul.x;ul.y;LL x (mm);LL y (mm)", "", -1),
        ("sample,TT_x,TT_z,TD_x,TD_z,UL_x,UL_z,LL_x,LL_z", "--frame-rate 100 --mm-per-unit 10", 0.1),
    ],
)
def test_sensors_in_a_table(here, cli, take, header, options, factor):
    recording = take(sentences=1, frame_rate=100)
    recording.write(here, "a")
    tracks = recording.sensors()
    table = np.column_stack(
        [np.arange(len(tracks["TT"])) / 100, *(each * factor for each in tracks.values())]
    )
    rows = "\n".join(",".join(map(str, row)) for row in table)
    (here / "a.csv").write_text(
        f"{header}\n" + (rows.replace(",", ";").replace(".", ",") if ";" in header else rows)
    )
    (here / "list.csv").write_text("sensors,audio,textgrid\na.csv,a.wav,a.TextGrid")

    cli(f"{IMPORT} {options}")

    assert_imported(Corpus(here / "corpus"), tracks)
    if options:
        assert "Is its rate right?" in cli(
            f"import sensors list.csv fast --language fr {options} --frame-rate 200"
        )


HEADER = "time,TT_x,TT_y,UL_x,UL_y,LL_x,LL_y"


@pytest.mark.parametrize(
    ("header", "rows", "message"),
    [
        (HEADER, "0,30,0,0,9,0,-9\n10,30,0,0,9,0,-9", "must be in seconds"),
        (HEADER, "0,30,0,0,9,0,-9\n,30,0,0,9,0,-9", "Line 3 needs a time"),
        (HEADER.replace("time", "time (ms)"), "0,30,0,0,9,0,-9\n10,30,0,0,9,0,-9", "--frame-rate"),
        (HEADER, "0,3,0,0,1,0,-1\n0.01,3,0,0,1,0,-1", "--mm-per-unit"),
        (HEADER, "0,30,0,0,9,0,-9\n0.01,30,lost,0,9,0,-9", "Line 3, TT_y: 'lost'"),
        (HEADER, "0,NA,,0,9,0,-9\n0.01,NaN,NaN,0,9,0,-9", "one of TT"),
        (HEADER, "9,30,0,0,9,0,-9\n9.01,30,0,0,9,0,-9", "sensors end at 9.0 s"),
        (HEADER.replace("TT_y", "TT_z"), "0,30,0,0,9,0,-9\n0.01,30,0,0,9,0,-9", "the same axes"),
    ],
)
def test_a_fault_is_named_and_leaves_nothing_behind(here, cli, take, header, rows, message):
    take(sentences=1).write_audio(here / "a.wav")
    (here / "a.csv").write_text(f"{header}\n{rows}")
    (here / "list.csv").write_text("sensors,audio\na.csv,a.wav")
    assert message in cli(IMPORT, fails=True)
    assert {path.name for path in here.iterdir()} == {"a.wav", "a.csv", "list.csv"}
