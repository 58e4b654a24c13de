import numpy as np
import pytest

from vocaltract.errors import InputError
from vocaltract_training.corpus.format import Corpus
from vocaltract_training.corpus.importers.annotation import read_annotation
from vocaltract_training.corpus.importers.contours import load_contours
from vocaltract_training.corpus.importers.manifest import read_recordings
from vocaltract_training.corpus.importers.recording import Recording

IMPORT = "import manifest list.csv corpus --language fr"
SCANNER = "--frame-rate 50 --mm-per-pixel 1.6176"


@pytest.fixture
def one(here, take):
    recording = take()
    recording.write(here, "a")
    (here / "list.csv").write_text("contours,audio,textgrid\na.npz,a.wav,a.TextGrid\n")
    return recording


def loaded(path, anatomy=None):
    return load_contours(Recording(contours=path, frame_rate=50, mm_per_pixel=1.6176), anatomy)


def test_cells_go_before_options_and_no_split_is_empty(here, cli, take, tongue_follows):
    take(offset=0.2, frame_rate=100).write(here, "a")
    (here / "list.csv").write_text("contours,audio,textgrid,frame_rate,offset\na.npz,a.wav,a.TextGrid,100,\n")

    printed = cli(f"{IMPORT} {SCANNER} --offset 0.2")

    tongue_follows(Corpus(here / "corpus"))
    assert "1 train, 1 valid, 1 test" in printed
    assert (here / "corpus/preview.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffcontours,audio,mm_per_pixel,split\r\nété/a.npz,a.wav,1.5,valid\r\n",
        "Contours;Audio;mm per pixel;Split\nété\\a.npz;a.wav;1,5;Validation\n;;;\n",
        "contours,Audio (WAV),mm per pixel (mm),split\nété/a.npz,a.wav,1.5,dev",
        'My corpus,,\n\n"audio", "contours", "mm_per_pixel",split,\n a.wav , "été/a.npz", "1,5",valid,\n',
        '"","contours","audio","mm_per_pixel","split","tier"\n"1","été/a.npz","a.wav",1.5,"valid",NA\n',
        "contours\taudio\tmm-per-pixel\tsplit\nété/a.npz\ta.wav\t1.5E+00\tVALID",
    ],
)
def test_manifests_as_spreadsheets_save_them(here, text):
    (here / "été").mkdir()
    for name in ("été/a.npz", "a.wav"):
        (here / name).touch()
    (here / "list.csv").write_bytes(text.encode())
    assert read_recordings(here / "list.csv", pytest.fail) == [
        Recording(contours=here / "été/a.npz", audio=here / "a.wav", mm_per_pixel=1.5, split="valid")
    ]


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        ("contours,audio\na.npz,b.wav", SCANNER, "Line 2: b.wav does not exist"),
        ("contour,audio\na.npz,a.wav", SCANNER, "It needs: contours"),
        ("contours,audio,offset\na.npz,a.wav,0,4", SCANNER, "Line 2 has more cells"),
        ("contours,audio,ofset\na.npz,a.wav,0.4", SCANNER, "ofset may mean offset"),
        ("contours,audio,Offset (ms)\na.npz,a.wav,40", SCANNER, "with numbers in seconds"),
        ("contours,audio,offset\na.npz,a.wav,400 ms", SCANNER, "Line 2, offset '400 ms'"),
        ("contours,audio,offset\na.npz,a.wav,400", SCANNER, "Check the frame rate and the offset"),
        ("contours,audio\na.npz,a.wav\na.npz,a.wav", SCANNER, "Line 3 lists a.npz a second time"),
        ("contours,audio\na.wav,a.npz", SCANNER, "a.wav: Contours are a folder"),
        ("contours,audio\na.npz,a.TextGrid", SCANNER, "a.TextGrid: The file is not audio"),
        ("contours,textgrid,tier\na.npz,a.TextGrid,sons", SCANNER, "'SentenceTier', 'WordTier', 'PhonTier'"),
        ("contours,audio\na.npz,a.wav", "--frame-rate 50", "--mm-per-pixel"),
        ("contours,audio\na.npz,a.wav", "--frame-rate 25 --mm-per-pixel 1.6", "Check the frame rate"),
        ("contours,audio\na.npz,a.wav", "--frame-rate 50 --mm-per-pixel 16", "Check mm_per_pixel"),
    ],
)
def test_a_fault_is_one_line_and_leaves_nothing_behind(here, cli, one, table, options, message):
    (here / "list.csv").write_text(table)
    before = set(here.iterdir())
    (line,) = cli(f"{IMPORT} {options}", fails=True).splitlines()
    assert message in line
    assert set(here.iterdir()) == before


def test_likely_slips_are_pointed_out(here, cli, one):
    (here / "list.csv").write_text("contours,audio,textgrid,delay\na.npz,a.wav,a.TextGrid,0.4")
    np.savez(here / "a.npz", **{name.replace("ttis", "tis"): line for name, line in one.pixels().items()})
    printed = cli(f"{IMPORT} --frame-rate 100 --mm-per-pixel 1.6")
    assert "recordings: epiglotis." in printed
    assert "Unused columns: delay" in printed
    assert "Are frame rate and offset right?" in printed


def test_an_existing_folder_is_left_alone(here, cli, one):
    (here / "corpus").mkdir()
    cli(f"{IMPORT} {SCANNER}")
    index = (here / "corpus/corpus.json").read_bytes()
    assert "exists already" in cli(f"{IMPORT} {SCANNER} --offset 0.1", fails=True)
    assert (here / "corpus/corpus.json").read_bytes() == index


def test_importing_into_the_present_folder(here, cli, one):
    before = {path.name for path in here.iterdir()}
    cli(f"import manifest list.csv . --language fr {SCANNER}")
    assert {path.name for path in here.iterdir()} == before | {"corpus.json", "utterances", "preview.png"}
    assert len(Corpus(here).index.utterances) == 3


@pytest.mark.parametrize("mirror", [(1, -1), (-1, 1), (-1, -1)])
def test_either_facing_and_either_y_direction(here, one, mirror):
    np.savez(here / "b.npz", **{name: line[:, ::-1] * mirror for name, line in one.pixels().items()})
    assert np.abs(loaded(here / "b.npz").shapes - loaded(here / "a.npz").shapes).max() < 0.3


def test_rows_and_columns_swapped_are_refused(here, one):
    np.savez(here / "b.npz", **{name: line[..., ::-1] for name, line in one.pixels().items()})
    with pytest.raises(InputError, match="row, column"):
        loaded(here / "b.npz")


def test_a_head_that_moved_is_put_back(here, one):
    turn = np.array([[np.cos(0.1), np.sin(0.1)], [-np.sin(0.1), np.cos(0.1)]])
    np.savez(here / "b.npz", **{name: line @ turn + [4, -3] for name, line in one.pixels().items()})
    first = loaded(here / "a.npz")
    assert np.abs(loaded(here / "b.npz", first.anatomy).shapes - first.shapes)[:, :7].max() < 0.5


def test_contours_in_a_table(here, one):
    rows = [
        f"{frame + 1};{name};{point};{x};{'NA' if (frame, point) == (2, 7) else y}".replace(".", ",")
        for name, lines in one.pixels().items()
        for frame in range(4)
        for point, (x, y) in enumerate(lines[frame])
    ]
    (here / "a.csv").write_text("\n".join(["Frame;Articulator;Point;X;Y", *sorted(rows)]))
    contours = loaded(here / "a.csv")
    assert contours.times.tolist() == [0, 0.02, 0.06]
    assert np.abs(contours.shapes[0] - loaded(here / "a.npz").shapes[0]).max() < 0.01
    (here / "a.csv").write_text("\n".join(["frame;articulator;point;x;y", *rows, *rows]))
    with pytest.raises(InputError, match="twice"):
        loaded(here / "a.csv")
    (here / "a.csv").write_text("frame;articulator;x;y\n1.000;tongue;3;4")
    with pytest.raises(InputError, match="Line 2 needs a whole frame number"):
        loaded(here / "a.csv")


@pytest.mark.parametrize(
    ("language", "labels", "symbols"),
    [
        ("en", "sp HH AH0 y OW1 pcl p {NS}", "sil h ə j oʊ p_cl p sil"),
        ("en", "[SIL] D @ k { t", "sil ð ə k æ t"),
        ("en", "ˈɑː t͡ʃ g ʔ", "ɑ tʃ ɡ ʔ"),
        ("de", "ˈa aː c\u0327 t͡s g", "a aː ç ts ɡ"),
    ],
)
def test_labels_of_other_languages(here, one, language, labels, symbols):
    one.write_textgrid(here / "b.TextGrid", [(n / 10, (n + 1) / 10, x) for n, x in enumerate(labels.split())])
    phones = read_annotation(here / "b.TextGrid", language, None).phones
    assert [phone.symbol for phone in phones[:-1]] == symbols.split()


def test_a_tier_from_webmaus_is_sampa(here, textgrid):
    intervals = [(0, 0.1, "T"), (0.1, 0.2, "V"), (0.2, 0.3, "m")]
    (here / "a.TextGrid").write_text(textgrid({"ORT-MAU": [(0, 0.3, "thumb")], "MAU": intervals}))
    assert [phone.symbol for phone in read_annotation(here / "a.TextGrid", "en", None).phones] == list("θʌm")
