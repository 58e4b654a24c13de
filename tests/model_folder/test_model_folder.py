import json
import shutil

import pytest

from vocaltract.errors import ModelError
from vocaltract.inversion.model import InversionModel
from vocaltract.model_folder.catalogue import SHIPPED, Catalogue, find_model
from vocaltract.model_folder.graphs import Runtime
from vocaltract.mri.classifier import VcvModel
from vocaltract.practice.listener import Listener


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


@pytest.mark.parametrize(
    ("model", "field", "change", "cause"),
    [
        ("english-audio", "inventory", lambda symbols: symbols[:-1], "42 symbols of `inventory`"),
        ("english-live", "inventory", lambda symbols: [*symbols, "x"], "42 symbols of `inventory`"),
        ("english-phonemes", "inventory", lambda symbols: symbols[:-1], "phonemes.*41.*42"),
        ("english-audio", "inventory", lambda symbols: [*symbols[:-1], "s"], "'s' is listed twice"),
        ("english-audio", "outlines", lambda parts: parts[:-1], "11 articulators and outlines"),
        ("english-audio", "frame_rate", lambda _: 100, "frame_rate"),
        ("english-audio", "input", lambda _: "phonemes", "samples"),
        ("english-audio", "fixed", lambda _: {}, "hard_palate"),
        ("english-live", "live", lambda window: window | {"state_size": 5}, "state"),
        ("english-live", "live", lambda _: None, "state"),
        ("english-listener", "inventory", lambda symbols: symbols[:-1], "42 symbols of `inventory`"),
        ("vcv", "labels", lambda labels: labels[1:], "51 `labels`"),
    ],
)
def test_a_manifest_must_fit_its_graph(tmp_path, model, field, change, cause):
    folder = shutil.copytree(SHIPPED / model, tmp_path / "mine")
    manifest = json.loads((folder / "manifest.json").read_bytes())
    (folder / "manifest.json").write_text(json.dumps(manifest | {field: change(manifest[field])}))
    with pytest.raises(ModelError, match=cause) as caught:
        {"vcv": VcvModel, "english-listener": Listener}.get(model, InversionModel)(folder)
    assert str(folder) in str(caught.value)


def test_a_model_is_found_by_name_or_by_path(folder, monkeypatch):
    monkeypatch.chdir(folder.parent)
    (folder.parent / "vcv").mkdir()
    assert find_model("vcv", "vcv") == SHIPPED / "vcv"
    assert {find_model(each, "inversion") for each in ("mine", "./mine", folder)} == {folder}
