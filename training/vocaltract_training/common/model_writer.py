"""Writes model folders of every kind: their weights, their manifest and their scores."""

import hashlib
import json
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from safetensors.torch import save
from torch import Tensor

from vocaltract.errors import InputError
from vocaltract.model_folder.catalogue import read_manifest
from vocaltract.model_folder.manifest import GRAPH_FILE, MANIFEST_FILE, Manifest

WEIGHTS_FILE = "weights.safetensors"

Scores = dict[str, Any]


def check_destination(folder: Path, overwrite: bool) -> None:
    if folder.is_file():
        raise InputError(f"{folder} is a file, and a model is a folder. Choose another name.")
    if not overwrite and any((folder / name).exists() for name in (MANIFEST_FILE, GRAPH_FILE)):
        raise InputError(f"{folder} holds a model already. Choose a new folder, or add --overwrite.")


@contextmanager
def staged_model(folder: Path) -> Iterator[Path]:
    """A scratch folder whose files go into `folder` once all are written, so a failure spoils no model."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".export-", dir=folder.parent) as scratch:
        yield Path(scratch)
        folder.mkdir(exist_ok=True)
        for path in list(Path(scratch).iterdir()):
            shutil.move(path, folder / path.name)


def write_weights(path: Path, weights: Mapping[str, Tensor]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    partial.write_bytes(save({name: value.cpu().contiguous().clone() for name, value in weights.items()}))
    partial.replace(path)


def checksums(folder: Path) -> dict[str, str]:
    return {
        path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in sorted(folder.glob("*.onnx"))
    }


def write_manifest(folder: Path, manifest: Manifest) -> None:
    """One field a line: indenting every coordinate would bury the rest."""
    names = type(manifest).model_fields
    fields = (manifest.model_dump_json(include={name})[1:-1] for name in names)
    (folder / MANIFEST_FILE).write_text("{\n  " + ",\n  ".join(fields) + "\n}\n", encoding="utf-8")


def record_scores(folder: Path, scores: Scores) -> None:
    """Adds them to the manifest's, to three decimals."""
    manifest = read_manifest(folder, Manifest)
    manifest.scores |= json.loads(json.dumps(scores), parse_float=lambda text: round(float(text), 3))
    write_manifest(folder, manifest)
