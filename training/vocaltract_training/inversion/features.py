"""MFCCs, as part of the network, so that training and serving cannot drift apart."""

import librosa
import numpy as np
import torch
from scipy.fft import dct
from torch import Tensor, nn
from torch.nn import functional

from vocaltract.units import SAMPLE_RATE
from vocaltract_training.corpus.format import HOP
from vocaltract_training.recipe import Recipe

WINDOW = 400
BINS = WINDOW // 2 + 1
_HALF, _BLOCK = WINDOW // 2, 40
LOOKAHEAD = 512
LOWEST_HZ, HIGHEST_HZ = 60, 7400

# Mel energies are floored 77 dB under the loudest frame, where codecs and bit depths start to differ.
FLOOR = 2e-8
_QUIETEST_REFERENCE = 1e-5
# A causal model cannot know the loudest frame. It sees absolute levels, and is trained on all gains.
_CAUSAL_REFERENCE = 1.0


def mel_filters(bands: int, warp: float = 1.0) -> Tensor:
    """[bin, band]. A `warp` over 1 hears every frequency as higher, as from a shorter vocal tract."""
    edges = librosa.mel_frequencies(bands + 2, fmin=LOWEST_HZ, fmax=HIGHEST_HZ)
    hertz = np.linspace(0, SAMPLE_RATE / 2, BINS)
    # A lowering warp bends at its knee, so that the top bands stay filled.
    top = max(warp, 1) * hertz[-1]
    heard = np.interp(hertz, [0, 0.6 * hertz[-1], hertz[-1]], [0, 0.6 * hertz[-1] * warp, top])
    triangles = [np.interp(heard, edges[band : band + 3], [0, 1, 0]) for band in range(bands)]
    return torch.tensor(np.transpose(triangles), dtype=torch.float32)


class Mfcc(nn.Module):
    """Samples to cepstra with deltas and delta-deltas. A causal model has no deltas: they look ahead."""

    window: Tensor
    even_waves: Tensor
    odd_waves: Tensor
    mel: Tensor
    cosines: Tensor

    def __init__(self, recipe: Recipe) -> None:
        super().__init__()
        self.causal, self.windows = recipe.causal, recipe.windows
        self.step = HOP // recipe.windows
        span = WINDOW + HOP - self.step
        self.after = LOOKAHEAD if recipe.causal else span // 2
        self.before = span - self.after
        self.size = recipe.cepstra * recipe.windows * (1 if recipe.causal else 3)
        window = torch.hann_window(WINDOW)
        waves = torch.fft.rfft(torch.diag(window[_HALF:]), WINDOW)
        # The centre sample is in both halves.
        waves[0] /= 2
        cosines = dct(np.eye(recipe.mel_bands), norm="ortho")[:, : recipe.cepstra]
        constants = {
            "window": window,
            "even_waves": waves.real.contiguous(),
            "odd_waves": waves.imag.contiguous(),
            "mel": mel_filters(recipe.mel_bands),
            "cosines": torch.tensor(cosines, dtype=torch.float32),
        }
        for name, constant in constants.items():
            self.register_buffer(name, constant, persistent=False)

    def padded(self, samples: Tensor) -> Tensor:
        """Adds the zeros that make one frame for each hop that the samples begin."""
        return functional.pad(samples, (self.before, self.after - 1))

    def power(self, padded: Tensor) -> Tensor:
        """[batch, window, bin], for whole frames only."""
        if torch.onnx.is_in_onnx_export():
            power = self._exported_power(padded)
        else:
            spectrum = torch.fft.rfft(padded.unfold(1, WINDOW, self.step) * self.window)
            power = spectrum.real.square() + spectrum.imag.square()
        return power[:, : power.shape[1] // self.windows * self.windows]

    def _exported_power(self, padded: Tensor) -> Tensor:
        """Products are faster than ONNX Runtime's STFT, and folding a window at its centre halves them."""
        count = (padded.shape[1] - WINDOW) // self.step + 1
        length, half = (count - 1) * self.step + _HALF, torch.arange(_HALF // _BLOCK)
        starts = torch.arange(count)[:, None] * (self.step // _BLOCK)
        early, late = (padded[:, at : at + length].reshape(padded.shape[0], -1, _BLOCK) for at in (1, _HALF))
        early, late = early.flip(2)[:, starts + half.flip(0)].flatten(2), late[:, starts + half].flatten(2)
        real, imaginary = (late + early) @ self.even_waves, (late - early) @ self.odd_waves
        return real * real + imaginary * imaginary

    def cepstra(self, mel: Tensor, gain: Tensor | float = 1.0) -> Tensor:
        """Mel energies to [batch, frame, feature]. `gain` applies after the level is normalised."""
        loudest = mel.sum(dim=2, keepdim=True).amax(dim=1, keepdim=True).clamp(min=_QUIETEST_REFERENCE)
        level = gain / (_CAUSAL_REFERENCE if self.causal else loudest)
        cepstra = torch.log(mel * level + FLOOR) @ self.cosines
        if not self.causal:
            deltas = _slope(cepstra)
            cepstra = torch.cat([cepstra, deltas, _slope(deltas)], dim=2)
        return cepstra.reshape(mel.shape[0], -1, self.size)

    def forward(self, padded: Tensor) -> Tensor:
        return self.cepstra(self.power(padded) @ self.mel)


def with_edges(frames: Tensor, count: int) -> Tensor:
    """Repeats the first and the last frame `count` times."""
    return torch.cat([frames[:, :1]] * count + [frames] + [frames[:, -1:]] * count, dim=1)


def _slope(frames: Tensor) -> Tensor:
    wide = with_edges(frames, 2)
    return (wide[:, 3:-1] - wide[:, 1:-3]) * 0.1 + (wide[:, 4:] - wide[:, :-4]) * 0.2
