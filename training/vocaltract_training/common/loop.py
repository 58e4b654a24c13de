"""The training loop that the networks of this package share."""

from collections.abc import Callable

import torch
from rich.progress import track
from torch import Tensor, nn


def optimise(
    network: nn.Module, next_loss: Callable[[], Tensor], steps: int, rate: float, decay: float, name: str
) -> None:
    """AdamW with a rate that rises and then falls to nothing. Leaves the network ready to evaluate."""
    parameters = [each for each in network.parameters() if each.requires_grad]
    optimiser = torch.optim.AdamW(parameters, rate, weight_decay=decay, fused=True)
    warm_up = max(1, steps // 12)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / warm_up, (steps - step) / max(1, 0.7 * steps), 1)
    )
    network.train()
    losses = []
    for step in track(range(1, steps + 1), name):
        loss = next_loss()
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(parameters, 2.0)
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
        if step % max(1, steps // 8) == 0:
            print(f"{name}: step {step} of {steps}, loss {sum(losses) / len(losses):.3f}", flush=True)
            losses.clear()
    network.eval()
