"""The graph that an inversion model serves, and its export to ONNX."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from vocaltract.tract.contact import MOVED_PARTS
from vocaltract.tract.parts import POINTS
from vocaltract_training.common.geometry import Array, without_corners
from vocaltract_training.common.onnx_graphs import (
    check_parity,
    export_graph,
    quantize,
    run_graph,
)
from vocaltract_training.corpus.format import HOP
from vocaltract_training.inversion.features import Mfcc
from vocaltract_training.inversion.gestures import gesture_strengths, has_gestures
from vocaltract_training.inversion.run import RunInfo, Trained

_INPUT_NAMES = {"mfcc": "samples", "phonemes": "phonemes", "wav2vec2": "posteriors"}
_TRACED_FRAMES, _CHECKED_FRAMES = 20, (1, 7, 333)
_INT8_TOLERANCE_MM = 0.05


def why_no_contact(info: RunInfo) -> str | None:
    """None if the model's closures are made to touch."""
    anatomy = info.anatomy
    if not info.recipe.extras:
        return "it needs phoneme times, and a recipe with `extras`"
    if lacking := (MOVED_PARTS | {"hard_palate"}) - {*anatomy.articulators, *anatomy.fixed}:
        return f"the corpus has no {', '.join(sorted(lacking))}"
    return None if has_gestures(info.inventory) else "none of the corpus's labels is a consonant in IPA"


def served_lines(trained: Trained) -> Array:
    """What each coefficient adds to the served shape, as [coefficient, part, point, xy].

    The mean is the last row, so that one product gives the shapes in the order that replies need.
    """
    rows = np.vstack([trained.codec.basis, trained.codec.mean])
    lines = rows.reshape(len(rows), -1, POINTS, 2)
    return without_corners(lines) if trained.info.recipe.extras else lines


class ServedGraph(nn.Module):
    """Everything from a request's input to shapes in millimetres."""

    basis: Tensor

    def __init__(self, trained: Trained) -> None:
        super().__init__()
        self.network, self.recipe = trained.network, trained.info.recipe
        self.mfcc = Mfcc(self.recipe) if self.recipe.input == "mfcc" else None
        lines = torch.tensor(served_lines(trained)).transpose(0, 1)
        self.register_buffer("basis", lines.flatten(2).contiguous())
        heard = self.recipe.extras and self.recipe.input != "phonemes"
        wanted = {
            "shapes": True,
            "closures": not why_no_contact(trained.info),
            "voicing": self.recipe.extras,
            "log_posteriors": heard,
            "confidence": heard,
            "next_state": self.is_live,
        }
        self.outputs = [name for name, present in wanted.items() if present]

    @property
    def is_live(self) -> bool:
        return self.recipe.causal and self.mfcc is not None

    def forward(self, given: Tensor, state: Tensor | None = None) -> tuple[Tensor, ...]:
        if self.mfcc:
            given = self.mfcc(given if self.is_live else self.mfcc.padded(given))
        heads, next_state = self.network(given, state)
        coefficients = torch.cat([heads.coefficients, torch.ones_like(heads.coefficients[..., :1])], dim=2)
        shapes = coefficients.flatten(0, 1) @ self.basis
        outputs = {"shapes": shapes.reshape(len(self.basis), given.shape[0], -1, POINTS, 2)}
        if self.recipe.extras:
            outputs["closures"] = gesture_strengths(heads.gestures.sigmoid(), self.recipe.causal)
            outputs["voicing"] = heads.voicing[..., 0].sigmoid()
            outputs["log_posteriors"] = heads.phonemes.log_softmax(dim=2)
            outputs["confidence"] = heads.confidence[..., 0].sigmoid()
        if next_state is not None:
            outputs["next_state"] = next_state
        return tuple(outputs[name] for name in self.outputs)

    def example(self, frames: int) -> list[Tensor]:
        generator = torch.Generator().manual_seed(frames)
        if not self.mfcc:
            size = len(self.network.input_mean)
            return [torch.eye(size)[torch.randint(size, (1, frames), generator=generator)]]
        if not self.is_live:
            return [torch.randn(1, frames * HOP - frames % HOP, generator=generator) * 0.1]
        streams, length = 1 + frames % 3, self.mfcc.before + (frames - 1) * HOP + self.mfcc.after
        return [
            torch.randn(streams, size, generator=generator) * 0.1
            for size in (length, self.network.state_size)
        ]


def write_graph(graph: ServedGraph, path: Path) -> None:
    inputs = {_INPUT_NAMES[graph.recipe.input]: {0: "batch", 1: "length"}}
    outputs = {name: {0: "batch", 1: "frames"} for name in graph.outputs} | {
        "shapes": {1: "batch", 2: "frames"}
    }
    if graph.is_live:
        inputs["state"] = outputs["next_state"] = {0: "batch"}
    export_graph(graph, graph.example(_TRACED_FRAMES), path, inputs, outputs)
    examples = [graph.example(frames) for frames in _CHECKED_FRAMES]
    check_parity(graph, path, examples)
    # int8 scales by the whole input, so a stream's shapes would depend on how it was cut.
    if graph.recipe.int8 and not graph.is_live:
        small = path.with_suffix(".int8")
        quantize(path, small)
        exact, rounded = (run_graph(each, examples[-1:])[0][0] for each in (path, small))
        if np.abs(rounded - exact).mean() <= _INT8_TOLERANCE_MM:
            small.replace(path)
