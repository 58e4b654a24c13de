"""The paper's network: two dense layers, Bi-LSTM layers, and a dense output."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from vocaltract.tract.contact import GESTURES
from vocaltract_training.inversion.features import with_edges
from vocaltract_training.recipe import Recipe


class Heads(NamedTuple):
    """[batch, frame, ...]. All but `coefficients` are logits, and are empty without `extras`."""

    coefficients: Tensor
    phonemes: Tensor
    gestures: Tensor
    voicing: Tensor
    confidence: Tensor


class InversionNetwork(nn.Module):
    input_mean: Tensor
    input_scale: Tensor

    def __init__(self, recipe: Recipe, inputs: int, coefficients: int, symbols: int) -> None:
        super().__init__()
        self.recipe = recipe
        self.register_buffer("input_mean", torch.zeros(inputs))
        self.register_buffer("input_scale", torch.ones(inputs))
        width = recipe.lstm_units * (1 if recipe.causal else 2)
        self.dense = nn.Sequential(
            nn.Linear(inputs, recipe.dense_units),
            nn.ReLU(),
            nn.Linear(recipe.dense_units, width if recipe.residual else recipe.dense_units),
            nn.Identity() if recipe.residual else nn.ReLU(),
        )
        widths = [width if recipe.residual else recipe.dense_units] + [width] * recipe.lstm_layers
        self.norms = nn.ModuleList(
            nn.LayerNorm(size) if recipe.residual else nn.Identity() for size in widths
        )
        self.lstms = nn.ModuleList(
            nn.LSTM(size, recipe.lstm_units, bidirectional=not recipe.causal) for size in widths[:-1]
        )
        self.dropout = nn.Dropout(recipe.dropout)
        self.head_sizes = [coefficients, *(size * recipe.extras for size in (symbols, len(GESTURES), 1, 1))]
        self.output = nn.Linear(width, sum(self.head_sizes))
        self.state_size = 2 * recipe.lstm_layers * recipe.lstm_units

    def forward(self, features: Tensor, state: Tensor | None = None) -> tuple[Heads, Tensor | None]:
        """A causal network takes and gives its `state` as [batch, state_size]."""
        hidden = self.dense((features - self.input_mean) / self.input_scale).transpose(0, 1)
        before = () if state is None else torch.split(state[None], self.recipe.lstm_units, dim=2)
        after: list[Tensor] = []
        for layer, lstm in enumerate(self.lstms):
            memory = tuple(part.contiguous() for part in before[2 * layer : 2 * layer + 2])
            found, memory = lstm(self.dropout(self.norms[layer](hidden)), memory or None)
            hidden = hidden + found if self.recipe.residual else found
            after += memory
        outputs = self.output(self.dropout(self.norms[-1](hidden))).transpose(0, 1)
        heads = Heads(*outputs.split(self.head_sizes, dim=2))
        if self.recipe.extras and not self.recipe.causal:
            wide = with_edges(heads.coefficients, 1)
            heads = heads._replace(
                coefficients=0.5 * heads.coefficients + 0.25 * (wide[:, :-2] + wide[:, 2:])
            )
        return heads, None if state is None else torch.cat(after, dim=2)[0]
