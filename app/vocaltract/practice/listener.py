"""A listener's model folder: a network that hears phonemes, and a judge that weighs what was heard."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from vocaltract.errors import ModelError
from vocaltract.inversion.encoder import Encoder
from vocaltract.model_folder.catalogue import read_manifest
from vocaltract.model_folder.graphs import DEFAULT_RUNTIME, Runtime, check_axes, open_session, trial_run
from vocaltract.model_folder.manifest import GRAPH_FILE, InversionManifest, ListenerManifest
from vocaltract.practice.evidence import CLUES
from vocaltract.units import FRAME_RATE, SAMPLE_RATE, Floats

JUDGE_FILE = "judge.onnx"


class Listener:
    """Threads may share it."""

    def __init__(self, folder: Path, runtime: Runtime = DEFAULT_RUNTIME) -> None:
        self.manifest = read_manifest(folder, ListenerManifest)
        if JUDGE_FILE not in self.manifest.checksums:
            raise ModelError(f"The manifest in {folder} lists no {JUDGE_FILE}. Export the model again.")
        self.hear = Encoder(open_session(folder / GRAPH_FILE, runtime))
        self._judge = open_session(folder / JUDGE_FILE, runtime)
        with trial_run(folder):
            symbols = len(self.manifest.inventory), "symbols of `inventory`"
            heard = self.hear(np.zeros(SAMPLE_RATE // 10, np.float32))
            check_axes({"log_posteriors": heard}, "log_posteriors", (FRAME_RATE // 10, "frames"), symbols)
            self.weigh(np.zeros((1, symbols[0], CLUES), np.float32), np.ones(1, np.int64))

    def weigh(self, clues: Floats, targets: NDArray[np.int64]) -> Floats:
        """[sound, symbol]: the probability that each symbol was said. Silence means that it was left out."""
        said: Floats = self._judge.run(None, {"clues": clues, "targets": targets})[0]
        return said


def listens_for(listener: ListenerManifest, model: InversionManifest) -> bool:
    """Whether the two give the same symbols on the same frames."""
    own = listener.language, listener.inventory, FRAME_RATE
    return own == (model.language, model.inventory, model.frame_rate)
