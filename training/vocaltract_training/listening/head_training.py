"""Training the listener's head on the encoder's features."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from vocaltract_training.common.schedule import optimise
from vocaltract_training.listening.examples import Example
from vocaltract_training.listening.networks import Head

_BATCH_FRAMES = 2400
# Real errors are few, and worth more than made ones.
_ERROR_WEIGHT = 2.0
# Therapy asks for rare sounds as often as for common ones.
_EVENING = 0.3


def train_head(examples: Sequence[Example], epochs: float) -> Head:
    torch.manual_seed(0)
    random = np.random.default_rng(0)
    ordered = sorted(examples, key=lambda each: len(each.features))
    lengths = np.array([len(each.features) for each in ordered])
    head = Head(ordered[0].features.shape[1])
    sample = torch.from_numpy(np.concatenate([each.features for each in ordered[::20]])).float()
    head.mean[:], head.spread[:] = sample.mean(0), sample.std(0).clamp(min=1e-3)
    counts = torch.from_numpy(sum(each.wanted.sum(0, np.float32) for each in ordered)) + 1
    weights = counts**-_EVENING * counts.sum() / (counts ** (1 - _EVENING)).sum()

    def next_loss() -> Tensor:
        """On examples of about one length, cut to the shortest."""
        middle = random.choice(len(ordered), p=lengths / lengths.sum())
        size = min(max(1, _BATCH_FRAMES // lengths[middle]), 96)
        chosen = (middle + random.integers(-4 * size, 4 * size + 1, size)).clip(0, len(ordered) - 1)
        frames = lengths[chosen].min()
        features, wanted, not_said = (
            torch.from_numpy(np.stack([getattr(ordered[each], name)[:frames] for each in chosen]))
            for name in ("features", "wanted", "not_said")
        )
        heard = head(features.float())
        denied = heard[not_said >= 0].gather(1, not_said[not_said >= 0][:, None]).exp()
        loss: Tensor = -(heard * wanted * weights).sum() - _ERROR_WEIGHT * (1.001 - denied).log().sum()
        return loss / not_said.numel()

    optimise(head, next_loss, round(epochs * lengths.sum() / _BATCH_FRAMES), 2e-3, 0.05, "Listener")
    return head
