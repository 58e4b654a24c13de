import shutil

import pytest

from vocaltract.errors import ModelError
from vocaltract.inversion.model import InversionModel
from vocaltract.model_folder.catalogue import Catalogue
from vocaltract.model_folder.graphs import Runtime


@pytest.fixture
def folder(french_model, tmp_path):
    return shutil.copytree(french_model, tmp_path / "mine")


def rewrite(path, old, new):
    path.write_bytes(path.read_bytes().replace(old, new))


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda folder: rewrite(folder / "model.onnx", b"table", b"fable"), "does not match the checksum"),
        (lambda folder: (folder / "model.onnx").unlink(), r"Cannot read .*model\.onnx"),
        (lambda folder: (folder / "manifest.json").unlink(), r"Cannot read .*manifest\.json"),
        (lambda folder: (folder / "manifest.json").write_text("{"), "damaged or of an unknown format"),
        (lambda folder: rewrite(folder / "manifest.json", b'version":1', b'version":2'), "format_version"),
    ],
    ids=["changed graph", "no graph", "no manifest", "cut manifest", "later format"],
)
def test_a_damaged_folder_is_named(folder, damage, message):
    damage(folder)
    with pytest.raises(ModelError, match=message) as caught:
        InversionModel(Catalogue(folder.parent).folder("mine", "inversion"))
    assert str(folder) in str(caught.value)


def test_a_manifest_saved_on_windows(folder):
    path = folder / "manifest.json"
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b",", b",\r\n"))
    assert InversionModel(folder).manifest.language == "fr"


def test_a_further_folder_adds_and_replaces_models(folder):
    assert {"mine", "english-audio"} <= Catalogue(folder).folders.keys()
    replacement = folder.rename(folder.with_name("english-phonemes"))
    assert Catalogue(folder.parent).folder("english-phonemes", "inversion") == replacement


def test_a_further_folder_must_hold_a_model(tmp_path):
    with pytest.raises(ModelError, match="holds no model"):
        Catalogue(tmp_path / "typo")


def test_an_unknown_provider(folder):
    with pytest.raises(ModelError, match="CPUExecutionProvider"):
        InversionModel(folder, Runtime(provider="Abacus"))
