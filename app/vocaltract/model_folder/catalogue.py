"""Finding model folders, and checking their files."""

import hashlib
import os
from pathlib import Path
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from vocaltract.errors import InputError, ModelError
from vocaltract.model_folder.manifest import CARD_FILE, GRAPH_FILE, MANIFEST_FILE, AnyManifest, Manifest

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the models inside the package; a checkout keeps them beside it.
SHIPPED = _PACKAGE / "shipped" if (_PACKAGE / "shipped").is_dir() else _PACKAGE.parents[1] / "models"

DEFAULT_AUDIO_MODEL = "english-audio"
DEFAULT_PHONEME_MODEL = "english-phonemes"
DEFAULT_LIVE_MODEL = "english-live"
DEFAULT_LISTENER = "english-listener"
DEFAULT_VCV_MODEL = "vcv"

Model = str | os.PathLike[str]  # a name, or a folder's path
Task = str | tuple[str, ...]  # or any of several

_MANIFESTS: TypeAdapter[AnyManifest] = TypeAdapter(AnyManifest)
_Kind = TypeVar("_Kind", bound=Manifest)


def read_manifest(folder: Path, kind: type[_Kind]) -> _Kind:
    """The folder's manifest, which must be of this kind, after checking the graphs against it."""
    manifest = _parse_manifest(folder)
    if not isinstance(manifest, kind):
        raise ModelError(f"The model in {folder} is for another task: {manifest.task}.")
    for name in sorted({GRAPH_FILE, *manifest.checksums}):
        try:
            with (folder / name).open("rb") as graph:
                checksum = hashlib.file_digest(graph, "sha256").hexdigest()
        except OSError as error:
            raise ModelError(f"Cannot read {folder / name}: {error.strerror}.") from error
        if checksum != manifest.checksums.get(name):
            raise ModelError(
                f"{folder / name} does not match the checksum in {MANIFEST_FILE}. "
                "Copy or export the model again."
            )
    return manifest


class Catalogue:
    """The shipped models, and those in further folders, which replace shipped ones of the same name."""

    def __init__(self, *further: Path | None, shipped: Path = SHIPPED) -> None:
        self.folders = _model_folders(shipped)
        for parent in filter(None, further):
            found = _model_folders(parent)
            if not found:
                raise ModelError(f"{parent} holds no model: a model is a folder with a {MANIFEST_FILE}.")
            self.folders |= found
        self.manifests = {name: _parse_manifest(folder) for name, folder in self.folders.items()}

    def folder(self, name: str, task: Task) -> Path:
        """The folder of the model of this name, which must be for this task."""
        tasks = [task] if isinstance(task, str) else task
        names = [each for each, manifest in self.manifests.items() if manifest.task in tasks]
        if name not in names:
            raise InputError(f"There is no {tasks[0]} model {name[:80]!r}. Choose from: {', '.join(names)}.")
        return self.folders[name]

    def card(self, name: str) -> str:
        """The model's card in Markdown, or nothing if it has none."""
        path = self.folders[name] / CARD_FILE
        return path.read_text("utf-8") if path.is_file() else ""


def model_path(model: Model) -> Path | None:
    """The folder that the user means, or None for a name. A bare word is a folder if it holds a model."""
    path = Path(model)
    is_name = isinstance(model, str) and path.name == model and not (path / MANIFEST_FILE).is_file()
    return None if is_name else path.resolve()


def find_model(model: Model, task: Task, models_dir: str | os.PathLike[str] | None = None) -> Path:
    """The folder of a model that is given by name or by path."""
    return model_path(model) or Catalogue(None if models_dir is None else Path(models_dir)).folder(
        str(model), task
    )


def _model_folders(parent: Path) -> dict[str, Path]:
    """The models in a folder, which may itself be one. A graph without a manifest is a damaged model."""
    candidates = [parent.absolute(), *sorted(parent.glob("[!.]*"))]
    return {
        folder.name: folder
        for folder in candidates
        if (folder / MANIFEST_FILE).is_file() or (folder / GRAPH_FILE).is_file()
    }


def _parse_manifest(folder: Path) -> AnyManifest:
    path = folder / MANIFEST_FILE
    try:
        return _MANIFESTS.validate_json(path.read_text("utf-8-sig"))
    except OSError as error:
        raise ModelError(f"Cannot read {path}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise ModelError(f"{path} is not UTF-8 text. Save it as UTF-8, or export the model again.") from error
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(str(part) for part in first["loc"][1:]) or "the file"
        raise ModelError(f"{path} is damaged or of an unknown format: {place}: {first['msg']}.") from error
