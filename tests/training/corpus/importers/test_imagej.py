from zipfile import ZipFile

import numpy as np
import pytest
from roifile import ImagejRoi

from vocaltract.errors import InputError
from vocaltract_training.corpus.format import Corpus
from vocaltract_training.corpus.importers.contour_files import read_contours

LINE = np.array([[1.5, 2.25], [8, 3], [9, 7]], np.float32)


def write(path, outlines):
    """`outlines` gives each name its points and its place in a stack, counted from 1."""
    path.parent.mkdir(exist_ok=True)
    with ZipFile(path, "w") as archive:
        archive.writestr("__MACOSX/._tongue.roi", b"not an outline")
        for name, (points, position) in outlines.items():
            outline = ImagejRoi.frompoints(points)
            outline.position = position
            archive.writestr(f"{name}.roi", outline.tobytes())


@pytest.mark.parametrize(
    "sets",
    [
        {"RoiSet": {"1612_P1_S16_F0003_upper-lip": 0, "1612_P1_S16_F0012_upper-lip": 0}},
        {"RoiSet": {"Upper lip": 3, "Upper lip-1": 12}},
        {"RoiSet": {"0003_upper_lip": 1, "0012_upper_lip": 2}},
        {"S8_F0003": {"S8_F0003_s10_1167_upper-lip": 0}, "S8_F0012": {"S8_F0012_upper-lip": 0}},
        {"S1_frame3": {"upper-lip": 0}, "S1_frame12": {"upper-lip": 0}},
    ],
)
def test_a_frame_is_told_by_name_stack_or_set(here, sets):
    for name, outlines in sets.items():
        write(here / f"sets/{name}.zip", {name: (LINE, position) for name, position in outlines.items()})
    lines = read_contours(here / "sets").parts["upper_lip"]
    assert sorted(lines) == [2, 11]
    assert lines[2] == pytest.approx(LINE)


@pytest.mark.parametrize(
    ("names", "message"),
    [(["tongue", "tongue-1"], "second tongue for frame 1"), (["P1_F1_tongue", "P2_F2_tongue"], "mixes")],
)
def test_outlines_that_cannot_be_told_apart_are_refused(here, names, message):
    write(here / "RoiSet.zip", dict.fromkeys(names, (LINE, 0)))
    with pytest.raises(InputError, match=message):
        read_contours(here / "RoiSet.zip")


@pytest.mark.parametrize("name", ["a.zip", "tongue.roi"])
@pytest.mark.parametrize("length", [0, 3, 70])
def test_a_damaged_file_is_named(here, name, length):
    (here / name).write_bytes(ImagejRoi.frompoints(LINE).tobytes()[:length])
    with pytest.raises(InputError, match=f"{name} is damaged"):
        read_contours(here / name)


def test_a_folder_of_outlines_imports(here, cli, take, tongue_follows):
    recording = take(sentences=1)
    recording.write(here, "a")
    (here / "rois").mkdir()
    for name in ("tongue", "upper-lip", "lower-lip"):
        for frame, line in enumerate(recording.pixels()[name], 1):
            ImagejRoi.frompoints(line).tofile(here / f"rois/{frame:04}_{name}.roi")
    ImagejRoi.frompoints(LINE).tofile(here / "rois/0001_c1.roi")
    (here / "list.csv").write_text("contours,audio,textgrid\nrois,a.wav,a.TextGrid")

    printed = cli("import manifest list.csv corpus --language fr --frame-rate 50 --mm-per-pixel 1.6176")

    assert "recordings: c1." in printed
    tongue_follows(Corpus(here / "corpus"))
