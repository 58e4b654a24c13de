"""Muon (Jordan et al. 2024) in float32.

`torch.optim.Muon` works in bfloat16, which an AVX2 processor emulates. For the `audio` preset its step takes
2,720 ms of CPU time and this one 100, beside 630 for the forward and backward passes (PyTorch 2.13).
"""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn

_MOMENTUM = 0.95
_QUINTIC = (3.4445, -4.7750, 2.0315)
_ITERATIONS = 5


def _orthogonalised(matrix: Tensor) -> Tensor:
    """Newton-Schulz iterations, run on the smaller Gram matrix, which costs a third for an LSTM."""
    wide = matrix.T if len(matrix) > matrix.shape[1] else matrix
    wide = wide / (torch.linalg.norm(wide) + 1e-7)
    gram = wide @ wide.T
    product = identity = torch.eye(len(gram), device=gram.device)
    for _ in range(_ITERATIONS):
        factor = _QUINTIC[0] * identity + torch.addmm(gram, gram, gram, beta=_QUINTIC[1], alpha=_QUINTIC[2])
        product, gram = factor @ product, factor @ gram @ factor
    result: Tensor = product @ wide
    return result.T if len(matrix) > matrix.shape[1] else result


class Muon(torch.optim.AdamW):
    """Orthogonalised momentum for the hidden matrices, and AdamW for everything else."""

    def __init__(
        self, matrices: list[nn.Parameter], others: list[nn.Parameter], lr: float, decay: float
    ) -> None:
        groups = [{"params": matrices, "weight_decay": decay}, {"params": others, "weight_decay": 0.0}]
        super().__init__(groups, lr=lr, betas=(0.9, 0.98))

    def step(self, closure: Callable[[], float] | None = None) -> Any:
        group = self.param_groups[0]
        with torch.no_grad():
            for matrix in group["params"]:
                state = self.state[matrix] = self.state[matrix] or {
                    "step": torch.zeros(()),
                    "momentum": torch.zeros_like(matrix),
                }
                state["momentum"].lerp_(matrix.grad, 1 - _MOMENTUM)
                update = _orthogonalised(matrix.grad.lerp(state["momentum"], _MOMENTUM))
                matrix.mul_(1 - group["lr"] * group["weight_decay"])
                # Scaled to the size of an Adam step, so that both take one rate.
                matrix.add_(update, alpha=-group["lr"] * 0.2 * max(matrix.shape) ** 0.5)
                matrix.grad = None
        return super().step(closure)
