"""Writes ONNX graphs, and checks them against PyTorch."""

import logging
import warnings
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np
import onnxruntime
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn

from vocaltract.errors import ModelError
from vocaltract_training.common.geometry import Array

Axes = Mapping[str, Mapping[int, str]]


def export_graph(
    module: nn.Module, example: Sequence[Tensor], path: Path, inputs: Axes, outputs: Axes
) -> None:
    """`inputs` and `outputs` name the tensors in order, each with its axes of free length."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with warnings.catch_warnings(), torch.no_grad():
        # The tracing exporter is the one that keeps an LSTM's length free. It warns about that and
        # about itself; `check_parity` is the real test.
        warnings.simplefilter("ignore")
        torch.onnx.export(
            module.eval(),
            tuple(example),
            path,
            input_names=list(inputs),
            output_names=list(outputs),
            dynamic_axes={**inputs, **outputs},
            opset_version=17,
            dynamo=False,
        )


def run_graph(path: Path, examples: Iterable[Sequence[Tensor]]) -> list[list[Array]]:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    names = [entry.name for entry in session.get_inputs()]
    return [
        session.run(None, {name: tensor.numpy() for name, tensor in zip(names, example, strict=True)})
        for example in examples
    ]


def check_parity(
    module: nn.Module, path: Path, examples: Sequence[Sequence[Tensor]], tolerance: float = 0.01
) -> float:
    """The largest difference between graph and module. Give lengths other than the traced one."""
    worst = 0.0
    for example, outputs in zip(examples, run_graph(path, examples), strict=True):
        with torch.no_grad():
            expected = module.eval()(*example)
        for got, wanted in zip(
            outputs, [expected] if isinstance(expected, Tensor) else expected, strict=True
        ):
            difference = float(np.abs(got - wanted.numpy()).max()) if got.shape == wanted.shape else np.inf
            if not difference <= tolerance:
                raise ModelError(f"{path} differs from PyTorch by {difference:.3g}; {tolerance} is allowed.")
            worst = max(worst, difference)
    return worst


def quantize(path: Path, output: Path, operators: Sequence[str] = ("LSTM",)) -> None:
    """int8 weights. Seven bits are used, since eight can overflow on processors without VNNI."""
    # It logs advice about preprocessing that does not apply here.
    logging.disable(logging.WARNING)
    try:
        quantize_dynamic(
            path,
            output,
            list(operators),
            per_channel=True,
            reduce_range=True,
            weight_type=QuantType.QInt8,
            extra_options={"MatMulConstBOnly": True},
        )
    finally:
        logging.disable(logging.NOTSET)
