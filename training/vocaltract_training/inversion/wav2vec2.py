"""Exports a Hugging Face CTC checkpoint as an encoder, and keeps the posteriors that training reads.

The posteriors come from the exported graph, so a network is trained on what it will be served.
"""

import hashlib
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from rich.progress import track
from torch import Tensor, nn
from torch.nn import functional

from vocaltract.errors import InputError
from vocaltract.inversion.encoder import ENCODER_FILE, Encoder
from vocaltract.model_folder.graphs import Runtime, open_session
from vocaltract.units import SAMPLE_RATE, Floats
from vocaltract_training.common.onnx_graphs import check_parity, export_graph
from vocaltract_training.corpus.format import HOP, Corpus, Utterance

_CACHE = "posteriors"
_SOURCE_FILE = "encoder.txt"
_TRACED_SAMPLES, _CHECKED_SAMPLES = 8000, (1, 5 * HOP, 33_333)
_LARGEST_GRAPH_BYTES = 2_000_000_000


class PosteriorGraph(nn.Module):
    """Samples to probabilities, with a row for each of our frames whatever the checkpoint's own stride."""

    def __init__(self, model: Any, normalises: bool) -> None:
        super().__init__()
        self.model, self.normalises = model, normalises
        config = model.config
        self.stride, self.field = 1, 1
        for kernel, stride in zip(config.conv_kernel, config.conv_stride, strict=True):
            self.field += (kernel - 1) * self.stride
            self.stride *= stride
        if getattr(config, "add_adapter", False):
            self.stride *= config.adapter_stride**config.num_adapter_layers

    def forward(self, samples: Tensor) -> Tensor:
        if self.normalises:
            centred = samples - samples.mean()
            samples = centred / (centred.square().mean() + 1e-7).sqrt()
        # A checkpoint's first frame starts at the first sample; ours is centred on it.
        padded = functional.pad(samples, (self.field // 2, self.field // 2 + self.stride))
        nearest = (torch.arange(0, samples.shape[1], HOP) + self.stride // 2) // self.stride
        logits: Tensor = self.model(padded).logits
        return logits[:, nearest].softmax(dim=2)


def load_checkpoint(checkpoint: str) -> PosteriorGraph:
    """`checkpoint` is a name on the Hugging Face hub, or a folder."""
    # transformers takes seconds to import, and only this input needs it.
    from transformers import AutoFeatureExtractor, AutoModelForCTC, logging

    # Its report warns of a weight that only pretraining uses. Those that matter are checked below.
    logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    try:
        extractor = AutoFeatureExtractor.from_pretrained(checkpoint)
        model, report = AutoModelForCTC.from_pretrained(
            checkpoint, attn_implementation="eager", dtype=torch.float32, output_loading_info=True
        )
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot load the CTC checkpoint {checkpoint!r}: {error}") from error
    if model.main_input_name != "input_values" or extractor.sampling_rate != SAMPLE_RATE:
        raise InputError(
            f"{checkpoint} does not read a 16 kHz waveform, as wav2vec 2.0, HuBERT and WavLM do."
        )
    if any(not name.endswith("masked_spec_embed") for name in report["missing_keys"]):
        raise InputError(
            f"{checkpoint} lacks weights, such as a CTC layer. Choose one that is fine-tuned to transcribe."
        )
    if 4 * model.num_parameters() > _LARGEST_GRAPH_BYTES:
        raise InputError(
            f"{checkpoint} is larger than the 2 GB that one ONNX file holds. Choose a smaller one."
        )
    return PosteriorGraph(model, extractor.do_normalize)


def export_encoder(checkpoint: str, path: Path) -> None:
    graph = load_checkpoint(checkpoint)
    traced, *checked = (
        [torch.randn(1, length, generator=torch.Generator().manual_seed(length)) * 0.1]
        for length in (_TRACED_SAMPLES, *_CHECKED_SAMPLES)
    )
    export_graph(graph, traced, path, {"samples": {1: "length"}}, {"posteriors": {1: "frames"}})
    check_parity(graph, path, checked)


def provide_encoder(checkpoint: str, run: Path, inherited: Path | None = None) -> None:
    """Puts the encoder in a run's folder, unless it is there. `inherited` is a folder that has it already."""
    source = run / _CACHE / _SOURCE_FILE
    if source.exists():
        if (earlier := source.read_text("utf-8")) != checkpoint:
            raise InputError(f"{run} holds a run on the encoder {earlier}. Choose a new folder.")
        return
    source.parent.mkdir(parents=True, exist_ok=True)
    if inherited:
        shutil.copyfile(inherited / ENCODER_FILE, run / ENCODER_FILE)
    else:
        export_encoder(checkpoint, run / ENCODER_FILE)
    source.write_text(checkpoint, "utf-8")


class PosteriorCache:
    """Files are named after the audio, so that a changed corpus never meets stale posteriors."""

    def __init__(self, run: Path) -> None:
        self._run = run

    def fill(self, corpus: Corpus, utterances: Sequence[Utterance], quiet: bool) -> None:
        missing = [each for each in utterances if not self._path(corpus, each).exists()]
        if not missing:
            return
        encoder = Encoder(open_session(self._run / ENCODER_FILE, Runtime(threads=torch.get_num_threads())))
        for utterance in track(missing, "Encoding the audio", transient=True, disable=quiet):
            path = self._path(corpus, utterance)
            partial = path.with_name(f"{utterance.id}.partial.npy")
            np.save(partial, encoder(corpus.samples(utterance)))
            partial.replace(path)

    def __call__(self, corpus: Corpus, utterance: Utterance) -> Floats:
        posteriors: Floats = np.load(self._path(corpus, utterance))
        return posteriors

    def _path(self, corpus: Corpus, utterance: Utterance) -> Path:
        digest = hashlib.sha256(corpus.array(utterance, "samples").tobytes()).hexdigest()
        return self._run / _CACHE / f"{digest[:32]}.npy"
