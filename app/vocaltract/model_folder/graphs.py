"""Opening a model folder's graphs in ONNX Runtime, and checking them against its manifest."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import onnxruntime

from vocaltract.errors import ModelError
from vocaltract.model_folder.manifest import MANIFEST_FILE
from vocaltract.units import Floats

# For a program that imported ONNX Runtime before this package, and for Windows' own tracing.
onnxruntime.disable_telemetry_events()


@dataclass(frozen=True)
class Runtime:
    """How ONNX Runtime runs a graph."""

    threads: int = 1
    provider: str = "CPUExecutionProvider"


DEFAULT_RUNTIME = Runtime()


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


@contextmanager
def trial_run(folder: Path) -> Iterator[None]:
    """Around a run on input that the manifest describes: whatever fails there is the folder's fault."""
    try:
        yield
    except Exception as error:
        raise ModelError(
            f"The {MANIFEST_FILE} in {folder} does not fit its graph: {' '.join(str(error).split())} "
            "Export the model again."
        ) from error


def check_axes(outputs: Mapping[str, Floats], name: str, *axes: tuple[int, str]) -> None:
    """Each axis is the length that the manifest implies, and what it counts."""
    if name not in outputs:
        raise ModelError(f"The graph gives no `{name}`.")
    for found, (length, counted) in zip(outputs[name].shape, axes, strict=True):
        if found != length:
            raise ModelError(f"`{name}` has {found} {counted}, where the manifest implies {length}.")
