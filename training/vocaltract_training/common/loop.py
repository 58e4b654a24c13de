"""The training loop of every network."""

import os
from collections.abc import Iterable, Sequence

import torch
from accelerate import Accelerator
from rich import get_console
from rich.progress import track
from torch import Tensor, nn


def is_first_process() -> bool:
    """Under `torchrun` every process runs the whole command, and this one alone should write."""
    return os.environ.get("RANK", "0") == "0"


def is_quiet() -> bool:
    return not (is_first_process() and get_console().is_terminal)


def take_steps(
    network: nn.Module,
    optimizer: torch.optim.Optimizer,
    losses: Iterable[Tensor],
    rates: Sequence[float],
    largest_gradient: float,
    title: str,
    accelerator: Accelerator | None = None,
) -> float:
    """One step at each rate, and the mean loss. `losses` must be lazy: each follows the step before it."""
    backward = accelerator.backward if accelerator else torch.autograd.backward
    clip = accelerator.clip_grad_norm_ if accelerator else nn.utils.clip_grad_norm_
    seen = []
    network.train()
    for rate, loss in zip(track(rates, title, transient=True, disable=is_quiet()), losses, strict=True):
        for group in optimizer.param_groups:
            group["lr"] = rate * group.get("share", 1)
        optimizer.zero_grad()
        backward(loss)
        clip(network.parameters(), largest_gradient)
        optimizer.step()
        seen.append(loss.detach())
    network.eval()
    return torch.stack(seen).mean().item()
