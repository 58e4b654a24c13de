"""Training the shipped LRCN, and fitting its temperatures."""

import shutil
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from vocaltract.errors import InputError
from vocaltract.mri.classifier import VcvModel
from vocaltract.mri.registration import LOCATOR_FILE
from vocaltract_training.common.model_writer import staged_model
from vocaltract_training.common.schedule import optimise
from vocaltract_training.corpus.clips import Clip
from vocaltract_training.mri.examples import UNKNOWN, Example, Source
from vocaltract_training.mri.label_set import LabelSet, in_order
from vocaltract_training.mri.model_folder import export_ensemble, load_ensemble
from vocaltract_training.mri.networks import Ensemble, Lrcn, Reading
from vocaltract_training.mri.token_examples import TokenExamples


def train_on_corpus(
    clips: Sequence[Clip], source: str, start: Path, folder: Path, steps: int, fresh: bool
) -> None:
    """Trains on a corpus's own tokens. The locator, and unless `fresh` the weights, come from `start`."""
    torch.manual_seed(0)
    parent = VcvModel(start)
    training = [clip for clip in clips if clip.split == "train"]
    counts = Counter(clip.label for clip in training)
    if len(labels := in_order(counts)) < 2:
        raise InputError("The train split needs clips of two labels at least.")
    print(f"{len(labels)} labels, with their clips:", ", ".join(f"{each} {counts[each]}" for each in labels))
    if unlearnt := in_order(clip.label for clip in clips if clip.label not in counts):
        print("No training speaker says these, so the model will lack them:", ", ".join(unlearnt))
    members = [Lrcn(labels)] if fresh else [each.for_labels(labels) for each in load_ensemble(start).networks]
    ensemble, tokens = Ensemble(members), TokenExamples(training, parent.locate, labels=labels)
    for seed, member in enumerate(members):
        sources: list[Source] = [*[tokens.token] * 14, *[tokens.between_tokens] * 2]
        train_lrcn(member, sources, steps, seed, 3e-3 if fresh else 1e-3)
    valid = [clip for clip in clips if clip.split == "valid"]
    if any(clip.label in counts for clip in valid):
        print(
            "Validation speakers:", calibrate(ensemble, TokenExamples(valid, parent.locate, 0, labels).token)
        )
    else:
        print("There are no validation speakers, so the probabilities are not calibrated for this corpus.")
    with staged_model(folder) as staged:
        shutil.copyfile(start / LOCATOR_FILE, staged / LOCATOR_FILE)
        export_ensemble(ensemble, staged, [source, *parent.manifest.data_sources])


def train_lrcn(network: Lrcn, sources: Sequence[Source], steps: int, seed: int, rate: float = 3e-3) -> None:
    """Each step takes one clip from each entry of `sources`."""
    random = np.random.default_rng(seed)

    def next_loss() -> Tensor:
        frames = int(random.choice([10, 12, 14, 16, 20], p=[0.25, 0.25, 0.2, 0.15, 0.15]))
        examples = [source(random, frames) for source in sources]
        return _loss(network(_views(examples)), examples, network.classes)

    optimise(network, next_loss, steps, rate, 0.08, "LRCN")


@torch.no_grad()
def calibrate(ensemble: Ensemble, source: Source, count: int = 600) -> dict[str, float]:
    """Sets the temperatures under which these speakers' labels are likeliest, and gives their accuracy."""
    random = np.random.default_rng(0)
    examples = [source(random, 16) for _ in range(count)]
    readings = [ensemble.read(views) for views in torch.split(_views(examples), 20)]
    labels = torch.tensor([example.label for example in examples])
    heads = {
        "consonant": (
            torch.cat([each.consonant for each in readings]),
            ensemble.classes.consonant_of[labels],
        ),
        "vowel": (torch.cat([each.vowel for each in readings]), ensemble.classes.vowel_of[labels]),
    }
    # Never below 1: a few speakers without an error do not show that a stranger will make none.
    candidates = torch.logspace(0, 0.7, 29)
    for index, (logits, truth) in enumerate(heads.values()):
        losses = torch.stack([functional.cross_entropy(logits / each, truth) for each in candidates])
        ensemble.temperatures[index] = candidates[losses.argmin()]
    return {
        name: float((logits.argmax(1) == truth).float().mean()) for name, (logits, truth) in heads.items()
    }


def _views(examples: Sequence[Example]) -> Tensor:
    return torch.from_numpy(np.stack([example.views for example in examples]))


def _loss(reading: Reading, examples: Sequence[Example], classes: LabelSet) -> Tensor:
    frames = reading.focus.shape[1]
    labels = torch.tensor([example.label for example in examples])
    known = labels != UNKNOWN
    loss = functional.cross_entropy(
        reading.consonant[known], classes.consonant_of[labels[known]], label_smoothing=0.03
    )
    loss += 0.4 * functional.cross_entropy(
        reading.vowel[known], classes.vowel_of[labels[known]], label_smoothing=0.02
    )

    centres = torch.tensor([example.consonant_frame for example in examples]).float()
    timed = centres != UNKNOWN
    if timed.any():
        around_centre = (-0.5 * (torch.arange(frames) - centres[timed, None]) ** 2).softmax(1)
        loss += 0.3 * functional.cross_entropy(reading.focus[timed], around_centre)

    speaking = torch.from_numpy(np.stack([example.speaking for example in examples]))
    sure = speaking != UNKNOWN
    loss += 0.5 * functional.binary_cross_entropy_with_logits(reading.speaking[sure], speaking[sure].float())

    aligned = {at: example.phonemes for at, example in enumerate(examples) if example.phonemes is not None}
    if aligned:
        phonemes = torch.from_numpy(np.concatenate(list(aligned.values())))
        logits = reading.phonemes[list(aligned)].flatten(0, 1)
        loss += 0.7 * functional.cross_entropy(logits, phonemes, label_smoothing=0.05)
    return loss
