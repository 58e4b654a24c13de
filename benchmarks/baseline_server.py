"""The service to beat: the paper's network in PyTorch fp32, with librosa and orjson behind FastAPI.

Weights are untrained, which does not change the time. `/sparc` runs SPARC's encoder and nothing else.
"""

import io
import os
from functools import cache
from typing import Annotated

# NumPy's own threads would only fight PyTorch's.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

import librosa
import numpy as np
import orjson
import soundfile
import torch
import typer
import uvicorn
from fastapi import FastAPI, File, Response
from torch import Tensor, nn

from vocaltract.tract.parts import ARTICULATORS, POINTS
from vocaltract.units import FRAME_RATE, SAMPLE_RATE

UNITS = 300
MFCCS = 13


class PaperNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.dense = nn.Sequential(nn.Linear(3 * MFCCS, UNITS), nn.ReLU(), nn.Linear(UNITS, UNITS), nn.ReLU())
        self.lstm = nn.LSTM(UNITS, UNITS, num_layers=2, bidirectional=True, batch_first=True)
        self.output = nn.Linear(2 * UNITS, len(ARTICULATORS) * POINTS * 2)

    def forward(self, features: Tensor) -> Tensor:
        shapes: Tensor = self.output(self.lstm(self.dense(features))[0])
        return shapes


app = FastAPI()
network = PaperNetwork().eval()
mean_shape = np.random.default_rng(0).uniform(-60, 90, network.output.out_features).astype(np.float32)


@cache
def sparc_encoder() -> nn.Module:
    """WavLM-large, cut after its ninth layer."""
    from transformers import WavLMConfig, WavLMModel

    config = WavLMConfig(
        hidden_size=1024,
        num_hidden_layers=9,
        num_attention_heads=16,
        intermediate_size=4096,
        feat_extract_norm="layer",
        do_stable_layer_norm=True,
    )
    encoder: nn.Module = WavLMModel(config)
    return encoder.eval()


@app.get("/health/ready")
def ready() -> None:
    pass


@app.post("/invert")
def invert(audio: Annotated[bytes, File()], threads: int) -> Response:
    torch.set_num_threads(threads)
    samples, rate = soundfile.read(io.BytesIO(audio), dtype="float32")
    mfccs = librosa.feature.mfcc(
        y=samples, sr=rate, n_mfcc=MFCCS, n_fft=400, hop_length=SAMPLE_RATE // FRAME_RATE, n_mels=40
    )
    features = np.vstack([mfccs, librosa.feature.delta(mfccs), librosa.feature.delta(mfccs, order=2)]).T
    features = (features - features.mean(axis=0)) / (features.std(axis=0) + 1e-5)
    with torch.inference_mode():
        normalised = network(torch.from_numpy(features)[None])[0].numpy()
    shapes = (normalised * 3 + mean_shape).round(2).reshape(-1, len(ARTICULATORS), POINTS, 2)
    contours = dict(zip(ARTICULATORS, np.ascontiguousarray(shapes.swapaxes(0, 1)), strict=True))
    body = orjson.dumps({"frame_rate": FRAME_RATE, "contours": contours}, option=orjson.OPT_SERIALIZE_NUMPY)
    return Response(body, media_type="application/json")


@app.post("/sparc")
def sparc(audio: Annotated[bytes, File()], threads: int) -> None:
    torch.set_num_threads(threads)
    samples, _ = soundfile.read(io.BytesIO(audio), dtype="float32")
    encoder = sparc_encoder()
    with torch.inference_mode():
        encoder(torch.from_numpy(samples)[None])


def main(port: int = 8001) -> None:
    uvicorn.run(app, port=port, log_level="warning", timeout_keep_alive=300)


if __name__ == "__main__":
    typer.run(main)
