"""Writes the listener's graphs and its model folder."""

import shutil
from pathlib import Path

import torch
from torch import nn

from vocaltract.model_folder.manifest import GRAPH_FILE, ListenerManifest
from vocaltract.phonemes.symbols import ENGLISH
from vocaltract.practice.evidence import CLUES
from vocaltract.practice.listener import JUDGE_FILE
from vocaltract.units import SAMPLE_RATE
from vocaltract_training.common.model_writer import checksums, staged_model, write_manifest
from vocaltract_training.common.onnx_graphs import check_parity, export_graph, quantize
from vocaltract_training.listening.networks import WHISPER
from vocaltract_training.public_data.practice_speech import PRACTICE_SOURCES


def export_hearing(network: nn.Module, path: Path) -> None:
    """With int8 weights."""
    exact, generator = path.with_suffix(".exact"), torch.Generator().manual_seed(0)
    traced, *checked = (
        [torch.randn(1, length, generator=generator)] for length in (SAMPLE_RATE, 1, 321, 40_000)
    )
    export_graph(network, traced, exact, {"samples": {1: "length"}}, {"log_posteriors": {1: "frames"}})
    check_parity(network, exact, checked)
    quantize(exact, path, ["MatMul", "LSTM"])
    exact.unlink()


def write_listener(folder: Path, hearing: Path, judge: nn.Module) -> None:
    traced, checked = ([torch.randn(count, len(ENGLISH), CLUES), torch.arange(count)] for count in (3, 5))
    with staged_model(folder) as staged:
        shutil.copyfile(hearing, staged / GRAPH_FILE)
        sounds = {0: "sounds"}
        export_graph(
            judge, traced, staged / JUDGE_FILE, {"clues": sounds, "targets": sounds}, {"said": sounds}
        )
        check_parity(judge, staged / JUDGE_FILE, [checked])
        manifest = ListenerManifest(
            description="Hears and judges the sounds of an English attempt, beside the audio model.",
            checksums=checksums(staged),
            data_sources=[f"The encoder of {WHISPER} (Radford et al. 2022; MIT)", *PRACTICE_SOURCES],
            language="en",
            inventory=list(ENGLISH),
        )
        write_manifest(staged, manifest)
