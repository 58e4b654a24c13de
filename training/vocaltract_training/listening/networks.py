"""The listener: the lower half of Whisper's encoder, under a head that tells phonemes."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from vocaltract.inversion.encoder import LONGEST_PIECE
from vocaltract.phonemes.symbols import ENGLISH
from vocaltract.units import SAMPLE_RATE

WHISPER = "openai/whisper-tiny"

# Deeper layers know words, and hear the one that was meant.
_LAYERS = 2
_WINDOW, _HOP, _BANDS = 400, 160, 80
# A fainter recording is not turned up all the way, or a rustle would sound like a shout.
_FAINTEST_PEAK = 0.05


class Spectrum(nn.Module):
    """Samples to Whisper's [batch, band, frame] at 100 frames a second, an even number of them."""

    waves: Tensor
    mel: Tensor

    def __init__(self) -> None:
        from librosa.filters import mel

        super().__init__()
        waves = torch.fft.rfft(torch.diag(torch.hann_window(_WINDOW)))
        self.register_buffer("waves", torch.cat([waves.real, waves.imag], dim=1).T[:, None].contiguous())
        self.register_buffer("mel", torch.from_numpy(mel(sr=SAMPLE_RATE, n_fft=_WINDOW, n_mels=_BANDS)))

    def forward(self, samples: Tensor) -> Tensor:
        samples = 0.5 * samples / samples.abs().amax(1, keepdim=True).clamp(min=_FAINTEST_PEAK)
        padded = functional.pad(samples[:, None], (_WINDOW // 2, _WINDOW // 2 + _HOP - 1))
        real, imaginary = torch.split(functional.conv1d(padded, self.waves, stride=_HOP), _WINDOW // 2 + 1, 1)
        frames = real.shape[2] // 2
        spectrum = (
            (self.mel @ (real * real + imaginary * imaginary))[:, :, : 2 * frames].clamp(min=1e-10).log10()
        )
        return torch.maximum(spectrum, spectrum.amax((1, 2), keepdim=True) - 8) / 4 + 1


class Encoder(nn.Module):
    """A spectrum to [batch, frame, feature] at 50 frames a second: Whisper's features, then the spectrum."""

    positions: Tensor

    def __init__(self, whisper: Any) -> None:
        super().__init__()
        self.convolutions = nn.Sequential(whisper.conv1, nn.GELU(), whisper.conv2, nn.GELU())
        self.layers = whisper.layers[:_LAYERS]
        self.register_buffer("positions", whisper.embed_positions.weight.detach()[:LONGEST_PIECE].clone())
        self.width = whisper.conv1.out_channels + 2 * _BANDS

    @classmethod
    def pretrained(cls) -> "Encoder":
        from transformers import WhisperModel

        return cls(WhisperModel.from_pretrained(WHISPER).encoder).eval()

    def forward(self, spectrum: Tensor) -> Tensor:
        batch, frames = spectrum.shape[0], spectrum.shape[2] // 2
        # Examples are short, so they start anywhere, or the later positions would be forgotten.
        late = self.training and torch.rand(()) < 0.4
        start = int(torch.randint(len(self.positions) - frames + 1, ())) if late else 0
        hidden = self.convolutions(spectrum).transpose(1, 2) + self.positions[start : start + frames]
        for layer in self.layers:
            hidden = hidden + _attention(layer.self_attn, layer.self_attn_layer_norm(hidden))
            hidden = hidden + layer.fc2(functional.gelu(layer.fc1(layer.final_layer_norm(hidden))))
        return torch.cat([hidden, spectrum.transpose(1, 2).reshape(batch, -1, 2 * _BANDS)], dim=2)


def _attention(layer: Any, hidden: Tensor) -> Tensor:
    """The library's own takes 30 s of sound, no less, and does not trace with a free length."""
    query, key, value = (
        projection(hidden).reshape(hidden.shape[0], -1, layer.num_heads, layer.head_dim).transpose(1, 2)
        for projection in (layer.q_proj, layer.k_proj, layer.v_proj)
    )
    mixed = functional.scaled_dot_product_attention(query, key, value)
    attended: Tensor = layer.out_proj(mixed.transpose(1, 2).flatten(2))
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
