"""What a VCV model's folder holds: locator, classifier, weights and manifest."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

import torch
from PIL import Image
from safetensors.torch import load_file

from vocaltract.errors import ModelError
from vocaltract.model_folder.catalogue import read_manifest
from vocaltract.model_folder.manifest import GRAPH_FILE, VcvManifest
from vocaltract.mri.imaging import VIEW_SIZE
from vocaltract.mri.registration import LOCATOR_FILE
from vocaltract_training.common.model_writer import WEIGHTS_FILE, checksums, write_manifest, write_weights
from vocaltract_training.common.onnx_graphs import check_parity, export_graph
from vocaltract_training.mri.networks import Ensemble, LocatorNetwork, Lrcn
from vocaltract_training.mri.phantom import ATLAS_FILE

_PICKLED_WEIGHTS_FILE = "weights.pt"  # In folders that version 0.1.0 wrote.


def export_locator(locator: LocatorNetwork, folder: Path) -> None:
    def views(count: int) -> list[torch.Tensor]:
        return [torch.rand(count, VIEW_SIZE, VIEW_SIZE)]

    each = {0: "views"}
    outputs = {"changes": each, "head_log_odds": each, "likeness": each}
    export_graph(locator, views(2), folder / LOCATOR_FILE, {"views": each}, outputs)
    check_parity(locator, folder / LOCATOR_FILE, [views(1), views(20)], 1e-3)
    Image.fromarray((170 * locator.atlas).clip(0, 255).byte().numpy()).save(folder / ATLAS_FILE)


def export_ensemble(ensemble: Ensemble, folder: Path, sources: Sequence[str]) -> None:
    """Completes a folder that has its locator. The weights go in too, for training to start from."""

    def views(clips: int, frames: int) -> list[torch.Tensor]:
        return [
            torch.rand(clips, 1, VIEW_SIZE, VIEW_SIZE) + 0.1 * torch.rand(clips, frames, VIEW_SIZE, VIEW_SIZE)
        ]

    both = {0: "clips", 1: "frames"}
    outputs = {"logits": {0: "clips"}, "speaking": both, "focus": both}
    export_graph(ensemble, views(1, 16), folder / GRAPH_FILE, {"views": both}, outputs)
    check_parity(ensemble, folder / GRAPH_FILE, [views(1, 2), views(5, 11), views(2, 20)], 1e-3)
    halved = {
        name: value.half() if value.is_floating_point() else value
        for name, value in ensemble.state_dict().items()
    }
    write_weights(folder / WEIGHTS_FILE, halved)
    description = (
        "Labels VCV tokens in midsagittal real-time MRI: registration, a CNN over frames and an LSTM."
    )
    write_vcv_manifest(folder, description, ensemble.classes.labels, sources, "registered")


def load_ensemble(folder: Path) -> Ensemble:
    if (folder / WEIGHTS_FILE).is_file():
        weights = load_file(folder / WEIGHTS_FILE)
    elif (folder / _PICKLED_WEIGHTS_FILE).is_file():
        weights = torch.load(folder / _PICKLED_WEIGHTS_FILE, weights_only=True)["state"]
    else:
        raise ModelError(f"{folder} has no {WEIGHTS_FILE} to start from.")
    members = {name.split(".")[1] for name in weights if name.startswith("members.")}
    labels = read_manifest(folder, VcvManifest).labels
    ensemble = Ensemble([Lrcn(labels) for _ in members])
    ensemble.load_state_dict(weights)
    return ensemble.eval()


def write_vcv_manifest(
    folder: Path,
    description: str,
    labels: Sequence[str],
    sources: Sequence[str],
    frames: Literal["registered", "whole"],
) -> None:
    manifest = VcvManifest(
        description=description,
        checksums=checksums(folder),
        data_sources=list(sources),
        labels=list(labels),
        frames=frames,
    )
    write_manifest(folder, manifest)
