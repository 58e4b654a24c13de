import shutil
import subprocess
import sys

import numpy as np
import pytest
import torch
import transformers

from vocaltract.inversion.encoder import Encoder
from vocaltract.inversion.model import InversionModel
from vocaltract.model_folder.graphs import open_session
from vocaltract_training.corpus.format import Corpus
from vocaltract_training.inversion.run import Trained
from vocaltract_training.inversion.wav2vec2 import PosteriorCache, export_encoder

TRAIN = "train --preset paper --set input=wav2vec2 --set epochs=2 --set dense_units=8 --set lstm_units=8"


def noise(length):
    return np.random.default_rng(0).normal(0, 0.1, length).astype(np.float32)


def encoder_of(folder):
    export_encoder(str(folder), folder / "encoder.onnx")
    return Encoder(open_session(folder / "encoder.onnx"))


@pytest.mark.parametrize("architecture", ["Wav2Vec2ForCTC", "HubertForCTC", "WavLMForCTC"])
def test_posteriors_are_the_checkpoints_own_centred_on_our_frames(checkpoint, architecture):
    folder, samples = checkpoint(architecture), noise(16_100)
    normalised = transformers.AutoFeatureExtractor.from_pretrained(folder)(samples, sampling_rate=16_000)
    # A 400-sample window that starts 200 samples early is centred on its frame.
    padded = torch.tensor(np.pad(normalised.input_values[0], (200, 520)))[None]
    with torch.no_grad():
        expected = transformers.AutoModelForCTC.from_pretrained(folder)(padded).logits[0, :51].softmax(dim=1)
    assert np.abs(encoder_of(folder)(samples) - expected.numpy()).max() < 1e-3


def test_a_checkpoint_with_a_longer_stride_still_gives_our_frames(checkpoint):
    encoder = encoder_of(checkpoint(add_adapter=True))
    assert [len(encoder(noise(length))) for length in (1, 320, 321, 16_000)] == [1, 1, 2, 50]
    assert np.isfinite(encoder(np.zeros(900, np.float32))).all()


@pytest.mark.parametrize("length", [1, 160_000, 160_001, 5_000_001])
def test_long_audio_goes_in_bounded_pieces_that_join_up(length):
    class FirstSampleOfEachFrame:
        def run(self, _, inputs):
            assert inputs["samples"].shape[1] <= 12 * 16_000
            return [inputs["samples"][:, ::320, None]]

    samples = np.arange(length, dtype=np.float32)
    assert np.array_equal(Encoder(FirstSampleOfEachFrame())(samples)[:, 0], samples[::320])


def test_unusable_checkpoints_are_refused(here, cli, french, checkpoint):
    untuned = checkpoint("Wav2Vec2Model")
    assert "such as a CTC layer" in cli(TRAIN, french, "run", f"--set=encoder={untuned}", fails=True)
    assert "Cannot load" in cli(TRAIN, french, "run", f"--set=encoder={here}", fails=True)


def test_one_command_builds_a_model_that_is_served_without_pytorch(here, cli, french, checkpoint):
    folder, corpus = checkpoint(), Corpus(french)
    cli(TRAIN, french, "run", f"--set=encoder={folder}", "--export=model")
    assert "Choose a new folder" in cli(TRAIN, french, "run", "--set=encoder=another", fails=True)
    shutil.rmtree(folder)

    model, utterance = InversionModel(here / "model"), corpus.split("train")[0]
    assert "encoder.onnx" in model.manifest.checksums
    network, cache = Trained.load(here / "run").network, PosteriorCache(here / "run")
    seen = torch.from_numpy(np.concatenate([cache(corpus, each) for each in corpus.split("train")]))
    normalised = (seen - network.input_mean) / network.input_scale
    assert normalised.mean(dim=0).abs().max() < 1e-3
    assert normalised.std(dim=0).median() == pytest.approx(1, abs=1e-3)
    trained = network(seen[None, : utterance.frames])[0].coefficients[0].detach().numpy()
    served = model.from_samples(corpus.samples(utterance)).contours["tongue"]
    assert np.abs(served - Trained.load(here / "run").codec.decode(trained)[:, 5]).max() < 0.01

    script = "import sys, vocaltract; vocaltract.invert(sys.argv[1], model='./model'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script, french.parent / "0.wav"], text=True)
    assert not {"torch", "transformers"} & set(modules.split())

    cli("train --start-from model --set epochs=1 --export tuned", french, "tuning")
    assert (here / "tuned/encoder.onnx").read_bytes() == (here / "model/encoder.onnx").read_bytes()
