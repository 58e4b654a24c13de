"""Training the listener: a new head, and Whisper's layers under it, gently."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain

import numpy as np
import torch
from torch import Tensor, nn

from vocaltract.phonemes.symbols import ENGLISH
from vocaltract.practice.evidence import Place, accepted
from vocaltract.units import FRAME_RATE
from vocaltract_training.common.schedule import optimise
from vocaltract_training.listening.examples import Example
from vocaltract_training.listening.networks import Encoder, Head, Spectrum
from vocaltract_training.public_data.practice_speech import rightness

_BATCH_FRAMES = 1000
_ENCODER_SHARE = 0.15
# Real errors are few, and worth more than made ones.
_ERROR_WEIGHT = 2.0
# Therapy asks for rare sounds as often as for common ones.
_EVENING = 0.35
# Running speech drops and changes sounds that the dictionary has, so no frame may cost much more than this.
_LEAST_LIKELY = 0.002


def train_listener(
    encoder: Encoder, new_examples: Callable[[], Iterable[Example]], cycles: Sequence[tuple[float, float]]
) -> nn.Module:
    """Samples to log posteriors. Each cycle is so many hours of examples, and its highest rate.

    `new_examples` is called again whenever those before are used up.
    """
    torch.manual_seed(0)
    random, first = np.random.default_rng(0), list(new_examples())
    head = Head(encoder.width)
    with torch.no_grad():
        some = first[:: len(first) // 100 + 1]
        sample = torch.cat([encoder(torch.from_numpy(each.spectrum[None]).float())[0] for each in some])
    head.mean[:], head.spread[:] = sample.mean(0), sample.std(0).clamp(min=1e-3)
    counts = (
        torch.from_numpy(np.bincount(np.concatenate([each.symbol for each in first]), minlength=len(ENGLISH)))
        + 1.0
    )
    weights: Tensor = counts**-_EVENING * counts.sum() / (counts ** (1 - _EVENING)).sum()
    places = map(Place.untimed, ENGLISH)
    alike = torch.from_numpy(np.stack([accepted(place, ENGLISH, "en") for place in places]))
    network = nn.Sequential(encoder, head)
    rounds = chain([first], iter(lambda: list(new_examples()), None))
    batches = (batch for examples in rounds for batch in _batches(examples, random))

    def next_loss() -> Tensor:
        batch = next(batches)
        heard: Tensor = network(torch.from_numpy(batch.spectrum).float()).exp()
        symbol, rival, share, right = map(
            torch.from_numpy, (batch.symbol, batch.rival, batch.share, rightness(batch.mark))
        )

        def cost(of: Tensor) -> Tensor:
            return -(heard.gather(2, of[:, :, None])[:, :, 0] + _LEAST_LIKELY).log() * weights[of]

        denied = -(1.001 - (heard * alike[symbol]).sum(2)).log()
        loss: Tensor = right.nan_to_num() * cost(symbol).lerp(cost(rival), share.float())
        loss = loss + _ERROR_WEIGHT * (1 - right).nan_to_num() * denied
        return loss.sum() / _BATCH_FRAMES

    for hours, rate in cycles:
        steps = round(hours * 3600 * FRAME_RATE / _BATCH_FRAMES)
        optimise(network, next_loss, steps, rate, 0.05, "Listener", {encoder: _ENCODER_SHARE, head: 1})
    return nn.Sequential(Spectrum(), encoder, head).eval()


def _batches(examples: Sequence[Example], random: np.random.Generator) -> Iterator[Example]:
    """Examples of about one length, cut to the shortest and stacked."""
    groups: list[list[Example]] = [[]]
    for example in sorted(examples, key=lambda each: len(each.symbol) + random.random()):
        if (len(groups[-1]) + 0.5) * len(example.symbol) > _BATCH_FRAMES:
            groups.append([])
        groups[-1].append(example)
    for number in random.permutation(len(groups)):
        frames = len(groups[number][0].symbol)
        spectra, *truths = zip(*groups[number], strict=True)
        yield Example(
            np.stack([each[:, : 2 * frames] for each in spectra]),
            *(np.stack([each[:frames] for each in column]) for column in truths),
        )
