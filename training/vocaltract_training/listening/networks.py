"""The listener: the lower half of Whisper's encoder, frozen, under a head that tells phonemes."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from vocaltract.phonemes.symbols import ENGLISH
from vocaltract.units import SAMPLE_RATE

WHISPER = "openai/whisper-tiny"

# Deeper layers know words, and hear the one that was meant.
_LAYERS = 2
_WINDOW, _HOP, _BANDS = 400, 160, 80
# A fainter recording is not turned up all the way, or a rustle would sound like a shout.
_FAINTEST_PEAK = 0.05


class Encoder(nn.Module):
    """Samples to [batch, frame, feature] at 50 frames a second: Whisper's features, then the spectrum."""

    waves: Tensor
    mel: Tensor

    def __init__(self, whisper: Any) -> None:
        from librosa.filters import mel

        super().__init__()
        self.convolutions = nn.Sequential(whisper.conv1, nn.GELU(), whisper.conv2, nn.GELU())
        self.positions, self.layers = whisper.embed_positions, whisper.layers[:_LAYERS]
        self.width = whisper.conv1.out_channels + 2 * _BANDS
        waves = torch.fft.rfft(torch.diag(torch.hann_window(_WINDOW)))
        self.register_buffer("waves", torch.cat([waves.real, waves.imag], dim=1).T[:, None].contiguous())
        self.register_buffer("mel", torch.from_numpy(mel(sr=SAMPLE_RATE, n_fft=_WINDOW, n_mels=_BANDS)))

    @classmethod
    def pretrained(cls) -> "Encoder":
        from transformers import WhisperModel

        return cls(WhisperModel.from_pretrained(WHISPER).encoder).requires_grad_(False).eval()

    def forward(self, samples: Tensor) -> Tensor:
        samples = 0.5 * samples / samples.abs().amax(1, keepdim=True).clamp(min=_FAINTEST_PEAK)
        padded = functional.pad(samples[:, None], (_WINDOW // 2, _WINDOW // 2 + _HOP - 1))
        real, imaginary = torch.split(functional.conv1d(padded, self.waves, stride=_HOP), _WINDOW // 2 + 1, 1)
        frames = real.shape[2] // 2
        spectrum = (
            (self.mel @ (real * real + imaginary * imaginary))[:, :, : 2 * frames].clamp(min=1e-10).log10()
        )
        spectrum = torch.maximum(spectrum, spectrum.amax((1, 2), keepdim=True) - 8) / 4 + 1
        hidden = self.convolutions(spectrum).transpose(1, 2) + self.positions.weight[:frames]
        for layer in self.layers:
            hidden = hidden + _attention(layer.self_attn, layer.self_attn_layer_norm(hidden))
            hidden = hidden + layer.fc2(functional.gelu(layer.fc1(layer.final_layer_norm(hidden))))
        return torch.cat([hidden, spectrum.transpose(1, 2).reshape(1, -1, 2 * _BANDS)], dim=2)


def _attention(layer: Any, hidden: Tensor) -> Tensor:
    """The library's own takes 30 s of sound, no less, and does not trace with a free length."""
    query, key, value = (
        projection(hidden).reshape(1, -1, layer.num_heads, layer.head_dim).transpose(1, 2)
        for projection in (layer.q_proj, layer.k_proj, layer.v_proj)
    )
    mixed = (query @ key.transpose(2, 3) * layer.head_dim**-0.5).softmax(3) @ value
    attended: Tensor = layer.out_proj(mixed.transpose(1, 2).reshape(1, -1, layer.num_heads * layer.head_dim))
    return attended


class Head(nn.Module):
    """Features to log probabilities of the English symbols."""

    mean: Tensor
    spread: Tensor

    def __init__(self, features: int, width: int = 256) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(features))
        self.register_buffer("spread", torch.ones(features))
        self.dense = nn.Sequential(nn.Linear(features, width), nn.GELU())
        self.blocks = nn.Sequential(_Recurrent(width), _Local(width))
        self.output = nn.Sequential(nn.LayerNorm(width), nn.Dropout(0.1), nn.Linear(width, len(ENGLISH)))

    def forward(self, features: Tensor) -> Tensor:
        logits: Tensor = self.output(self.blocks(self.dense((features - self.mean) / self.spread)))
        return logits.log_softmax(2)


class _Recurrent(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.norm, self.lstm = nn.LayerNorm(width), nn.LSTM(width, width // 2, bidirectional=True)

    def forward(self, hidden: Tensor) -> Tensor:
        found: Tensor = self.lstm(self.norm(hidden).transpose(0, 1))[0]
        return hidden + found.transpose(0, 1)


class _Local(nn.Module):
    """Mixes each frame with the one before and the one after."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.norm, self.mix = nn.LayerNorm(width), nn.Linear(3 * width, width)

    def forward(self, hidden: Tensor) -> Tensor:
        here = self.norm(hidden)
        wide = functional.pad(here, (0, 0, 1, 1))
        return hidden + functional.gelu(self.mix(torch.cat([wide[:, :-2], here, wide[:, 2:]], 2)))
