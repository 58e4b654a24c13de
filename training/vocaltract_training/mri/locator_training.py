"""Training the locator on heads of known placement, and on pictures that are not heads."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from numpy.random import Generator
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from vocaltract.mri.imaging import (
    LOCATOR_ZOOM,
    VIEW_SIZE,
    Placement,
    cut_view,
    even_out,
    similarity,
    view_grid,
)
from vocaltract.mri.registration import MIRROR, Locator
from vocaltract.units import Floats
from vocaltract_training.common.schedule import optimise
from vocaltract_training.mri.augmentation import bent_grid, misplacement, other_scanner, smooth_field
from vocaltract_training.mri.networks import LocatorNetwork

_HEADS, _OTHERS = 50, 14
# Lips, palate, velum, rear wall, tongue root and chin: where a placement's error is measured.
_LANDMARKS = torch.tensor([[-0.7, -0.2, 0.5, 0.7, 0.6, -0.5], [-0.4, -0.7, -0.6, -0.2, 0.6, 0.4], [1.0] * 6])


@dataclass(frozen=True)
class PlacedHead:
    frames: NDArray[Any]
    placement: Placement


def as_locator(network: LocatorNetwork) -> Locator:
    @torch.no_grad()
    def locate(views: Floats) -> list[Floats]:
        return [output.numpy() for output in network(torch.from_numpy(views))]

    return locate


def train_locator(network: LocatorNetwork, groups: Sequence[Sequence[PlacedHead]], steps: int) -> None:
    """Each group, such as a speaker, is drawn equally often."""
    random = np.random.default_rng(steps)
    centred = [
        even_out(cut_view(group[0].frames.mean(0)[None], group[0].placement @ LOCATOR_ZOOM))
        for group in groups
    ]
    network.atlas.copy_(torch.from_numpy(np.concatenate(centred).mean(0)))

    def any_head() -> PlacedHead:
        group = groups[int(random.integers(len(groups)))]
        return group[int(random.integers(len(group)))]

    def next_loss() -> Tensor:
        errors = [misplacement(random, random.choice([1.5, 3.0, 6.5])) for _ in range(_HEADS)]
        views = [_head_view(random, any_head(), error) for error in errors]
        views += [_other_view(random, any_head()) for _ in range(_OTHERS)]
        changes, log_odds, _ = network(torch.from_numpy(np.concatenate(views)))
        left_over = (torch.tensor(np.array(errors)).float() @ changes[:_HEADS] - torch.eye(3)) @ _LANDMARKS
        is_head = (torch.arange(len(views)) < _HEADS).float()
        distance: Tensor = (left_over.square().sum(1) + 1e-5).sqrt().mean()
        return 10 * distance + functional.binary_cross_entropy_with_logits(log_odds, is_head)

    optimise(network, next_loss, steps, 4e-3, 0.05, "Locator")


def _head_view(random: Generator, head: PlacedHead, error: Placement) -> Floats:
    """The mean of a few frames, so that the locator learns to ignore which sound is being made."""
    first = random.integers(len(head.frames))
    picture = head.frames[first : first + random.integers(2, 25)].mean(0, dtype=np.float32)[None]
    placement = head.placement @ error @ LOCATOR_ZOOM
    if random.random() < 0.4:  # A flat border, as after moving or padding a picture.
        picture = np.pad(picture, ((0, 0), (1, 1), (1, 1)), constant_values=picture.min())
        placement = similarity(1, 0, 1, 1) @ placement
    view = cut_view(picture, placement, bent_grid(random, random.uniform(0, 0.9)))
    if random.random() < 0.35:  # A head coil also shows the brain and the neck.
        x, y, _ = (error @ LOCATOR_ZOOM @ view_grid()).reshape(3, VIEW_SIZE, VIEW_SIZE).astype(np.float32)
        beyond = (4 * np.maximum(x - 0.9, np.minimum(-y - 1.3, x + 0.3))).clip(0, 1)
        view = view + beyond * view.mean() * random.uniform(0.5, 3) * np.exp(0.4 * smooth_field(random, 1.5))
    return even_out(other_scanner(random, view, texture=0.2))


def _other_view(random: Generator, head: PlacedHead) -> Floats:
    """A head that is mirrored, turned over or out of view, or else clouds, blobs or a symmetric slice."""
    kind = random.random()
    if kind < 0.35:
        return _head_view(random, head, misplacement(random, 4) @ MIRROR)
    if kind < 0.55:
        side = MIRROR if random.random() < 0.5 else similarity()
        return _head_view(
            random, head, misplacement(random, 3) @ similarity(1, random.uniform(70, 290)) @ side
        )
    if kind < 0.65:
        angle = random.uniform(0, 2 * np.pi)
        return _head_view(random, head, similarity(random.uniform(0.4, 1), 0, *1.3 * _unit(angle)))
    field = sum(random.random() * smooth_field(random, sigma) for sigma in (1.0, 2.0, 4.0, 7.0))
    picture = np.tanh(field * random.choice([0.3, 1, 5]), dtype=np.float32) + 1
    if random.random() < 0.3:
        picture = picture + picture[..., ::-1]
    if random.random() < 0.6:
        x, y, _ = (misplacement(random, 8) @ view_grid()).reshape(3, VIEW_SIZE, VIEW_SIZE)
        picture = (picture + random.uniform(0, 3)) * (np.hypot(x, y) < random.uniform(0.3, 1))
    return even_out(other_scanner(random, picture + 1e-3, texture=0.2))


def _unit(angle: float) -> NDArray[np.float64]:
    return np.array([np.cos(angle), np.sin(angle)])
