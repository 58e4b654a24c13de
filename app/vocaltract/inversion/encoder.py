"""What a graph with attention, such as wav2vec 2.0 or the listener, gives for each frame of audio."""

from itertools import pairwise

import numpy as np
import onnxruntime

from vocaltract.units import FRAME_RATE, SAMPLE_RATE, Floats

ENCODER_FILE = "encoder.onnx"

_HOP = SAMPLE_RATE // FRAME_RATE
# Attention costs the square of its input's length, so long audio goes through in pieces that overlap.
_PIECE_FRAMES, _CONTEXT_FRAMES = 500, 50
LONGEST_PIECE = _PIECE_FRAMES + 2 * _CONTEXT_FRAMES


class Encoder:
    """Threads may share it."""

    def __init__(self, session: onnxruntime.InferenceSession) -> None:
        self._session = session

    def __call__(self, samples: Floats) -> Floats:
        """[frame, symbol] for 16 kHz mono samples. Frame k is centred on k / 50 seconds."""
        frames = -(-len(samples) // _HOP)
        edges = np.linspace(0, frames, -(-frames // _PIECE_FRAMES) + 1).astype(int)
        return np.concatenate([self._piece(samples, *span) for span in pairwise(edges)])

    def _piece(self, samples: Floats, start: int, stop: int) -> Floats:
        first = max(0, start - _CONTEXT_FRAMES)
        heard = samples[first * _HOP : (stop + _CONTEXT_FRAMES) * _HOP]
        posteriors: Floats = self._session.run(None, {"samples": heard[None]})[0]
        return posteriors[0, start - first : stop - first]
