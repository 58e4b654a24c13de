"""How a network without a recipe is optimised: AdamW, at a rate that rises and then falls to nothing."""

from collections.abc import Callable, Mapping

import torch
from torch import Tensor, nn

from vocaltract_training.common.loop import take_steps

_REPORTS = 8


def optimise(
    network: nn.Module,
    next_loss: Callable[[], Tensor],
    steps: int,
    rate: float,
    decay: float,
    name: str,
    shares: Mapping[nn.Module, float] | None = None,
) -> None:
    """`shares` parts the network, where some of it is to learn at a share of the rate."""
    groups = [
        {"params": list(part.parameters()), "share": share}
        for part, share in (shares or {network: 1}).items()
    ]
    optimizer = torch.optim.AdamW(groups, rate, weight_decay=decay, fused=True)
    rising, falling, between = max(1, steps // 12), max(1, 0.7 * steps), max(1, steps // _REPORTS)
    rates = [rate * min((step + 1) / rising, (steps - step) / falling, 1) for step in range(steps)]
    for done in range(0, steps, between):
        own = rates[done : done + between]
        loss = take_steps(network, optimizer, (next_loss() for _ in own), own, 2.0, name)
        print(f"{name}: step {done + len(own)} of {steps}, loss {loss:.3f}", flush=True)
