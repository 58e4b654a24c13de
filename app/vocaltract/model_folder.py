"""Finding model folders, checking them, and opening their graphs."""

import hashlib
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import onnxruntime
from pydantic import TypeAdapter, ValidationError

from vocaltract.errors import InputError, ModelError
from vocaltract.manifest import CARD_FILE, GRAPH_FILE, MANIFEST_FILE, AnyManifest, Manifest

_PACKAGE = Path(__file__).parent
# A wheel carries the models inside the package; a checkout keeps them beside it.
SHIPPED = _PACKAGE / "shipped" if (_PACKAGE / "shipped").is_dir() else _PACKAGE.parents[1] / "models"

DEFAULT_AUDIO_MODEL = "english-audio"
DEFAULT_PHONEME_MODEL = "english-phonemes"
DEFAULT_LIVE_MODEL = "english-live"
DEFAULT_VCV_MODEL = "vcv"

_MANIFESTS: TypeAdapter[AnyManifest] = TypeAdapter(AnyManifest)
_Kind = TypeVar("_Kind", bound=Manifest)


@dataclass(frozen=True)
class Runtime:
    """How ONNX Runtime runs a graph."""

    threads: int = 1
    provider: str = "CPUExecutionProvider"


DEFAULT_RUNTIME = Runtime()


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


def open_session(graph: Path, runtime: Runtime = DEFAULT_RUNTIME) -> onnxruntime.InferenceSession:
    """A session that any number of threads may run at once."""
    available = onnxruntime.get_available_providers()
    if runtime.provider not in available:
        raise ModelError(
            f"ONNX Runtime has no provider {runtime.provider} here. Choose from: {', '.join(available)}."
        )
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = runtime.threads
    options.inter_op_num_threads = 1
    options.log_severity_level = 3
    # The arena would keep the memory of the longest input for good.
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    # Spinning threads stall for seconds when a core is shared.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    try:
        return onnxruntime.InferenceSession(str(graph), options, providers=[runtime.provider])
    except Exception as error:  # ONNX Runtime's errors share no narrower base.
        raise ModelError(f"ONNX Runtime cannot load {graph}: {error}") from error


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

    def folder(self, name: str, task: str) -> Path:
        """The folder of the model of this name, which must be for this task."""
        names = [each for each, manifest in self.manifests.items() if manifest.task == task]
        if name not in names:
            raise InputError(f"There is no {task} model {name[:80]!r}. Choose from: {', '.join(names)}.")
        return self.folders[name]

    def card(self, name: str) -> str:
        """The model's card in Markdown, or nothing if it has none."""
        path = self.folders[name] / CARD_FILE
        return path.read_text("utf-8") if path.is_file() else ""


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
