"""The paper's LRCN: ResNet-50, dense layers of 2048 and 1024, an LSTM of 256, and averaged probabilities."""

import shutil
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from pydantic import BaseModel
from rich.progress import track
from torch import Tensor, nn
from torch.nn import functional
from transformers import ResNetModel

from vocaltract.errors import InputError
from vocaltract.model_folder.catalogue import DEFAULT_VCV_MODEL, SHIPPED
from vocaltract.model_folder.manifest import GRAPH_FILE
from vocaltract.mri.classification import Token, best_first
from vocaltract.mri.labels import CONSONANTS, LABELS, VOWELS, vowel_of
from vocaltract.mri.registration import LOCATOR_FILE
from vocaltract.mri.token_frames import PAPER_FRAMES, whole_frames
from vocaltract_training.common.model_writer import staged_model
from vocaltract_training.common.onnx_graphs import check_parity, export_graph
from vocaltract_training.common.schedule import optimise
from vocaltract_training.corpus.clips import Clip, by_video, label_in
from vocaltract_training.mri.model_folder import write_vcv_manifest

TASKS = {
    "vcv": LABELS,
    "consonant": CONSONANTS,
    "vowel": VOWELS,
    **{f"subset-{vowel}": tuple(each for each in LABELS if vowel_of(each) == vowel) for vowel in VOWELS},
}
_IMAGENET_MEAN = torch.tensor([0.485, 0.456, 0.406])[:, None, None]
_IMAGENET_SPREAD = torch.tensor([0.229, 0.224, 0.225])[:, None, None]


class PaperSettings(BaseModel):
    """The paper's own, but for the size and the learning rate, which it does not state."""

    backbone: str = "microsoft/resnet-50"
    size: int = 224
    batch: int = 64
    steps: int = 140 * 500
    rate: float = 1e-4
    frozen: bool = False


class Backbone(nn.Module):
    """Grey frames [clips, frames, height, width] in 0..1 to features [clips, frames, features]."""

    def __init__(self, resnet: ResNetModel, size: int) -> None:
        super().__init__()
        self.resnet, self.size = resnet, size
        assert resnet.config.hidden_sizes
        self.features = resnet.config.hidden_sizes[-1]

    def forward(self, frames: Tensor) -> Tensor:
        grey = functional.interpolate(frames.flatten(0, 1)[:, None], (self.size, self.size), mode="bilinear")
        colour = (grey - _IMAGENET_MEAN.to(grey.device)) / _IMAGENET_SPREAD.to(grey.device)
        pooled: Tensor = self.resnet(colour.contiguous(memory_format=torch.channels_last)).pooler_output
        return pooled.reshape(frames.shape[0], -1, self.features)


class Head(nn.Module):
    """Features to log probabilities."""

    def __init__(self, features: int, classes: int) -> None:
        super().__init__()
        first, second = nn.Linear(features, 2048), nn.Linear(2048, 1024)
        self.dense = nn.Sequential(first, nn.ReLU(), nn.Dropout(0.5), second, nn.ReLU(), nn.Dropout(0.5))
        self.lstm = nn.LSTM(1024, 256, batch_first=True)
        self.classes = nn.Sequential(nn.Dropout(0.9), nn.Linear(256, classes))

    def forward(self, features: Tensor) -> Tensor:
        each_frame: Tensor = self.classes(self.lstm(self.dense(features))[0])
        return (each_frame.softmax(2).mean(1) + 1e-12).log()


@dataclass(frozen=True)
class TrainedTask:
    task: str
    network: nn.Module
    truths: list[str]
    predictions: list[Token]
    """For the test clips that the task covers."""


def train_paper(
    clips: Sequence[Clip], tasks: Sequence[str], settings: PaperSettings
) -> Iterator[TrainedTask]:
    """A network for each task. A frozen backbone reads every clip once, for all the tasks."""
    if unknown := set(tasks) - set(TASKS):
        raise InputError(f"There is no task {min(unknown)!r}. Choose from: {', '.join(TASKS)}.")
    if others := sorted({clip.label for clip in clips}.difference(LABELS)):
        print("The paper's tasks leave out", ", ".join(others))
    device = torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")

    def pretrained() -> Backbone:
        return Backbone(ResNetModel.from_pretrained(settings.backbone), settings.size).to(device).eval()

    backbone = pretrained()
    inputs = _inputs(clips, backbone, settings, device)
    for task in tasks:
        torch.manual_seed(0)
        labels = TASKS[task]
        backbone = backbone if settings.frozen else pretrained()
        head = Head(backbone.features, len(labels)).to(device)
        learner = head if settings.frozen else nn.Sequential(backbone, head)
        named = [(clip.split, name, item) for clip, item in inputs if (name := label_in(labels, clip.label))]
        training = [(item, labels.index(name)) for split, name, item in named if split == "train"]
        if not training:
            raise InputError(f"There are no training clips for the task {task}.")
        optimise(
            learner,
            _losses(learner, training, settings.batch, device),
            settings.steps,
            settings.rate,
            0,
            task,
        )
        tests = [(name, item) for split, name, item in named if split == "test"]
        with torch.no_grad():
            rows = [learner(item[None].to(device).float())[0].exp().tolist() for _, item in tests]
        predictions = [Token(0, 0, best_first(dict(zip(labels, row, strict=True)))) for row in rows]
        yield TrainedTask(task, nn.Sequential(backbone, head), [name for name, _ in tests], predictions)


def export_paper(trained: TrainedTask, folder: Path, sources: Sequence[str]) -> None:
    """The shipped locator goes in too, so that the service can refuse a video that shows no head."""
    device, task = next(trained.network.parameters()).device, trained.task
    network, free = trained.network.cpu(), {"views": {1: "frames", 2: "height", 3: "width"}}
    with staged_model(folder) as staged:
        shutil.copyfile(SHIPPED / DEFAULT_VCV_MODEL / LOCATOR_FILE, staged / LOCATOR_FILE)
        export_graph(network, [torch.rand(1, 2, 68, 68)], staged / GRAPH_FILE, free, {"logits": {}})
        check_parity(network, staged / GRAPH_FILE, [[torch.rand(1, PAPER_FRAMES, 84, 96)]])
        write_vcv_manifest(staged, f"The paper's ResNet-50 LRCN, task {task}.", TASKS[task], sources, "whole")
    network.to(device)


@torch.no_grad()
def _inputs(
    clips: Sequence[Clip], backbone: Backbone, settings: PaperSettings, device: torch.device
) -> list[tuple[Clip, Tensor]]:
    inputs = []
    used = [clip for clip in clips if clip.label in LABELS and clip.split != "valid"]
    for video, own in track(by_video(used), "Reading clips", len({clip.video for clip in used})):
        for clip in own:
            frames = torch.from_numpy(whole_frames(video, clip.span(video)))
            inputs.append(
                (clip, (backbone(frames.to(device)).cpu() if settings.frozen else frames.half())[0])
            )
    return inputs


def _losses(
    learner: nn.Module, training: Sequence[tuple[Tensor, int]], batch: int, device: torch.device
) -> Callable[[], Tensor]:
    random = np.random.default_rng(0)
    # Clips of different sizes cannot share a batch, so all take the size of the first.
    size = training[0][0].shape[1:]

    def sized(item: Tensor) -> Tensor:
        item = item.to(device).float()
        return (
            item if item.shape[1:] == size else functional.interpolate(item[None], size, mode="bilinear")[0]
        )

    def next_loss() -> Tensor:
        items, truths = zip(*(training[at] for at in random.integers(len(training), size=batch)), strict=True)
        log_probabilities = learner(torch.stack([sized(item) for item in items]))
        return functional.nll_loss(log_probabilities, torch.tensor(truths, device=device))

    return next_loss
