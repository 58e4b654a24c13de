"""The shipped model's two networks: the locator, and the LRCN that reads registered frames."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from vocaltract.mri.imaging import LOCATOR_ZOOM, VIEW_SIZE
from vocaltract.mri.labels import LABELS, phoneme_of
from vocaltract.phonemes.symbols import ENGLISH
from vocaltract_training.mri.label_set import LabelSet

_FEATURES = 128


def _convolution(inputs: int, outputs: int, kernel: int = 3, stride: int = 1) -> nn.Module:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, kernel, stride, (kernel - 1) // 2, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


class Trunk(nn.Module):
    """Features of a view. It does not pool, because in a registered view a position is a place."""

    def __init__(self, channels: int, dropout: float = 0.0) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            _convolution(channels, 16, 4, 2),
            _convolution(16, 32, 3, 2),
            _convolution(32, 32),
            _convolution(32, 64, 3, 2),
            _convolution(64, 64),
            nn.Flatten(),
            nn.Dropout(dropout),
            nn.Linear(64 * (VIEW_SIZE // 8) ** 2, _FEATURES, bias=False),
            nn.BatchNorm1d(_FEATURES),
            nn.ReLU(),
        )

    def forward(self, views: Tensor) -> Tensor:
        features: Tensor = self.layers(views.contiguous(memory_format=torch.channels_last))
        return features


class LocatorNetwork(nn.Module):
    """See `vocaltract.mri.registration.Locator`."""

    atlas: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.trunk = Trunk(1)
        self.head = nn.Sequential(nn.Linear(_FEATURES, _FEATURES), nn.ReLU(), nn.Linear(_FEATURES, 7))
        self.register_buffer("atlas", torch.zeros(VIEW_SIZE, VIEW_SIZE))

    def forward(self, views: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        outputs = self.head(self.trunk(views[:, None] - 0.5))
        changes = functional.pad(0.2 * outputs[:, :6].reshape(-1, 2, 3), (0, 0, 0, 1)) + torch.eye(3)
        return changes, outputs[:, 6], (_standard_centre(views) * _standard_centre(self.atlas[None])).sum(1)


def _standard_centre(views: Tensor) -> Tensor:
    margin = round(VIEW_SIZE * (1 - 1 / LOCATOR_ZOOM[0, 0]) / 2)
    centre = views[:, margin:-margin, margin:-margin].flatten(1)
    return functional.normalize(centre - centre.mean(1, keepdim=True), dim=1)


class Reading(NamedTuple):
    """Logits: of a clip's consonant and vowel, and of each frame's phoneme, speech and consonant."""

    consonant: Tensor
    vowel: Tensor
    phonemes: Tensor
    speaking: Tensor
    focus: Tensor


class Lrcn(nn.Module):
    """A CNN over each frame and its difference from the clip's mean, then an LSTM that weighs the frames."""

    def __init__(self, labels: Sequence[str] = LABELS) -> None:
        super().__init__()
        self.classes = LabelSet(labels)
        self.trunk = Trunk(2, dropout=0.15)
        self.dropout = nn.Dropout(0.15)
        self.phonemes = nn.Linear(_FEATURES, len(ENGLISH))
        self.lstm = nn.LSTM(_FEATURES, 64, batch_first=True, bidirectional=True)
        self.sizes = [len(self.classes.consonants), len(self.classes.vowels), 1, 1, 1]
        self.heads = nn.Linear(128, sum(self.sizes))
        phonemes = [phoneme_of(consonant) for consonant in self.classes.consonants]
        # [phoneme, consonant]. A consonant that English lacks has no phoneme to count toward it.
        self.spells = torch.tensor([[float(symbol == own) for own in phonemes] for symbol in ENGLISH])

    def for_labels(self, labels: Sequence[str]) -> "Lrcn":
        """A copy that reads other labels. The sounds that both know keep their weights."""
        other, weights = Lrcn(labels), self.state_dict()
        rows = {name: number for number, name in enumerate(self._head_names())}
        for name, fresh in other.heads.state_dict().items():
            learnt = weights[f"heads.{name}"]
            named = zip(other._head_names(), fresh, strict=True)
            weights[f"heads.{name}"] = torch.stack(
                [learnt[rows[row]] if row in rows else new for row, new in named]
            )
        other.load_state_dict(weights)
        return other.eval()

    def _head_names(self) -> list[str]:
        return [
            *map(phoneme_of, self.classes.consonants),
            *self.classes.vowels,
            "speaking",
            "focus",
            "vowel focus",
        ]

    def forward(self, views: Tensor) -> Reading:
        channels = torch.stack([views - 0.5, 2.5 * (views - views.mean(1, keepdim=True))], 2)
        features = self.dropout(self.trunk(channels.flatten(0, 1))).reshape(views.shape[0], -1, _FEATURES)
        phonemes = self.phonemes(features)
        heads = self.heads(self.dropout(self.lstm(features)[0]))
        consonant, vowel, speaking, focus, vowel_focus = heads.split(self.sizes, 2)
        # What running speech teaches about single frames counts directly toward the consonant.
        consonant = consonant + phonemes @ self.spells
        return Reading(
            (consonant * focus.softmax(1)).sum(1),
            (vowel * vowel_focus.softmax(1)).sum(1),
            phonemes,
            speaking[..., 0],
            focus[..., 0],
        )


class Ensemble(nn.Module):
    """The shipped graph: views [clips, frames, 48, 48] to `logits`, `speaking` and `focus`."""

    temperatures: Tensor

    def __init__(self, members: Sequence[Lrcn]) -> None:
        super().__init__()
        self.members = nn.ModuleList(members)
        self.networks, self.classes = list(members), members[0].classes
        self.register_buffer("temperatures", torch.ones(2))

    def read(self, views: Tensor) -> Reading:
        readings = [member(views) for member in self.members]
        return Reading(*(torch.stack(outputs).mean(0) for outputs in zip(*readings, strict=True)))

    def forward(self, views: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        reading = self.read(views)
        consonant, vowel = reading.consonant / self.temperatures[0], reading.vowel / self.temperatures[1]
        logits = consonant[:, self.classes.consonant_of] + vowel[:, self.classes.vowel_of]
        return logits, reading.speaking.sigmoid(), reading.focus.softmax(1)
