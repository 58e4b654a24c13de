import numpy as np
import pytest
import soundfile
from scipy.io import loadmat, savemat

from vocaltract_training.common.geometry import resample
from vocaltract_training.corpus.format import Corpus

TRANS = """0.00,0.50,sil,,
0.50,0.80,sh,she,she, too
0.80,1.20,iy,she,she, too
1.20,1.50,t,too,she, too
1.50,2.00,uw,too,she, too
2.00,2.60,sil,,
2.60,3.20,ah0,a,a bee
3.20,3.40,b,bee,a bee
3.40,3.90,iy,bee,a bee
3.90,4.40,sil,,
"""


def segment(*sections):
    numbers = [number for number, points in enumerate(sections, 1) for _ in points]
    return {"v": np.vstack(sections), "i": np.array(numbers)}


def frame(number, lines, newer):
    """68 px about the centre, with a point count that changes from frame to frame."""
    head = {name: resample(line[number - 1], 12 + number % 3) for name, line in lines.items()}
    line = np.linspace
    floor = [head["epiglottis"], head["tongue"], line((6, -30), (4, -20), 4), head["lower-lip"]]
    first = segment(*floor, line((-8, -38), (45, -70), 6), line((50, -110), (54, -76), 5))
    top, back = line((73, 22), (130, 24), 4), line((130, 24), (130, -110), 4)
    rear = [head["arytenoid-cartilage"], head["pharynx"], back, line((85, -110), (78, -85), 4)]
    if not newer:
        rear = [line((78, -110), (73, 22), 20), top, back, line((130, -110), (78, -110), 3)]
    velum = np.vstack([head["soft-palate-midline"] - 2, head["soft-palate-midline"][::-1] + 2])
    nasal, nose = line((44, 14), (0, 50), 4), line((0, 50), (-11, 14), 4)
    third = segment(np.array([(0, 0), (14, 9), (42, 8)]), velum, nasal, nose, head["upper-lip"])
    segments = [
        {"v": (each["v"] - [35, -15]) / 2.94, "i": each["i"]} for each in (first, segment(*rear), third)
    ]
    border = segment(np.array([(-34, -34), (-34, 34), (34, 34), (34, -34)]))
    return {"frameNo": number, "contours": {"segment": np.array([*segments, border], object)}}


@pytest.mark.parametrize("newer", [False, True])
def test_usc_timit_layout(here, cli, take, newer):
    recording, folder = take(frame_rate=23.18), here / "MRI/Data/F1"
    numbers = np.arange(1, 101)
    recording.lines["tongue"] = recording.lines["tongue"][:1] + ((numbers - 1) / 23.18)[:, None, None] * [
        0,
        1,
    ]
    cells = [
        [] if number in (20, 70, 71, 72) else frame(number, recording.lines, newer) for number in numbers
    ]
    recording.write_audio(folder / "wav/usctimit_mri_f1_001_005.wav")
    for name in ("trans", "tracks"):
        (folder / name).mkdir()
    (folder / "trans/usctimit_mri_f1_001_005.trans").write_text(TRANS)
    savemat(folder / "tracks/usctimit_mri_f1_001_005_track.mat", {"trackdata": np.array(cells, object)})

    cli("import usc MRI corpus")

    corpus = Corpus(here / "corpus")
    first, *divided = corpus.index.utterances
    assert (first.speaker, first.text, first.frames) == ("F1", "she, too", 95), "one lost frame is bridged"
    assert [phone.symbol for phone in first.phones] == ["sil", "ʃ", "i", "t", "u", "sil"]
    assert [each.text for each in divided] == ["a bee", "a bee"], "three lost frames are not"
    assert divided[0].split == divided[1].split
    shapes = corpus.shapes(first)
    assert shapes[:, 5, 0, 1] == pytest.approx(-56 + 0.3 + np.arange(95) / 50, abs=0.01), "1 mm a second"
    assert shapes[0, 3, -1] == pytest.approx([73, 22], abs=0.01)
    assert corpus.index.derived == ["vocal_folds"] if newer else "arytenoid_cartilage" in corpus.index.derived


def test_real_track(data, here, cli):
    track = data / "span-track/cs_aba_track.mat"
    (here / "cs").mkdir()
    (here / "cs" / track.name).write_bytes(track.read_bytes())
    assert "neither audio nor phoneme times" in cli("import usc cs corpus", fails=True)
    soundfile.write(here / "cs/cs_aba.wav", np.linspace(0, 1, 21 * 16_000), 16_000)

    cli("import usc cs corpus")

    corpus = Corpus(here / "corpus")
    (utterance,) = corpus.index.utterances
    assert corpus.samples(utterance)[0] * 21 == pytest.approx(1539 / 83.278, abs=0.021), "from frame 1540"
    assert utterance.frames == pytest.approx(117 / 83.278 * 50, abs=1)
    shapes = corpus.shapes(utterance)
    raw = loadmat(track, simplify_cells=True)["trackdata"][0]["contours"]["segment"][0]
    assert np.ptp(shapes[0, 5], axis=0) == pytest.approx(
        np.ptp(raw["v"][raw["i"] == 2], axis=0) * 2.4, abs=1.5
    )
    lips = np.linalg.norm(shapes[:, 2, :, None] - shapes[:, 6, None], axis=-1).min(axis=(1, 2))
    assert lips.min() < 2 < 8 < lips.max(), "the lips close for /b/"
    assert np.abs(np.diff(shapes, axis=0)).mean(axis=(2, 3)).max() < 3, "no line turns round"


def test_a_damaged_track_is_named(here, cli, take):
    take().write_audio(here / "F1/one.wav")
    (here / "F1/one_track.mat").write_bytes(b"MATLAB 5.0" + bytes(40))
    assert "one_track.mat: It is not a USC track" in cli("import usc F1 corpus", fails=True)
