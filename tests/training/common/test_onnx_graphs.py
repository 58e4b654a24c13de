import pytest
import torch

from vocaltract.errors import ModelError
from vocaltract_training.common.onnx_graphs import check_parity, export_graph


def test_a_graph_that_is_right_only_at_its_traced_length_is_refused(tmp_path):
    class Mean(torch.nn.Module):
        def forward(self, values):
            return values.sum(dim=0, keepdim=True) / len(values)

    export_graph(Mean(), [torch.ones(4)], tmp_path / "mean.onnx", {"values": {0: "length"}}, {"mean": {}})
    assert check_parity(Mean(), tmp_path / "mean.onnx", [[torch.ones(4)]]) == 0
    with pytest.raises(ModelError, match="differs from PyTorch"):
        check_parity(Mean(), tmp_path / "mean.onnx", [[torch.ones(9)]])
