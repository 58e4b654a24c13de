"""A made-up French speaker, drawn as ArtSpeech draws them, whose mouth and voice follow the phonemes."""

import shlex
from dataclasses import dataclass

import numpy as np
import pytest
import soundfile
from praatio.textgrid import IntervalTier, Textgrid
from typer.testing import CliRunner

from vocaltract_training.cli import app
from vocaltract_training.common.geometry import resample, rounded
from vocaltract_training.inversion.examples.frames import frame_labels

MM_PER_PIXEL = 1.6176
# Millimetres, face left and y up, each line in our direction.
HEAD = {
    "arytenoid-cartilage": [(78, -85), (76, -70), (66, -66), (66, -57), (76, -54)],
    "epiglottis": [(52, -72), (60, -58), (64, -40)],
    "lower-lip": [(4, -34), (0, -20), (-10, -13), (-16, -20), (-8, -36)],
    "pharynx": [(78, -50), (77, -15), (73, 22)],
    "soft-palate-midline": [(44, 10), (60, 9), (68, -3)],
    "tongue": [(46, -56), (62, -32), (56, -6), (36, 0), (14, -5), (3, -14), (10, -24), (18, -48)],
    "upper-lip": [(-11, 14), (-18, 0), (-11, -7), (-4, -3), (0, 7)],
    "vocal-folds": [(54, -76), (60, -71), (68, -73), (61, -79), (54, -76)],
    "upper-incisor": [(-4, -7), (-2, 8), (8, 17), (34, 16), (34, 12), (14, 9), (3, 1), (-3, -7)],
}
# How far the tongue and the lower lip rise, in mm, and the tone in hertz.
SOUNDS = {
    "#": (0, 0, 0),
    "a": (-5, -4, 700),
    "i": (5, 1, 2300),
    "E/": (2, -1, 1700),
    "o~": (-2, 2, 450),
    "R": (1, -2, 1100),
    "p_cl": (0, 5, 0),
    "p": (0, 3, 3000),
    "t_cl": (4, 0, 0),
    "t": (3, 0, 4200),
}
SYLLABLES = ["p_cl p a", "t_cl t i", "R o~", "p_cl p E/", "t_cl t a", "R i"]


@dataclass
class Take:
    """One recording. `lines` are in mm; `pixels` gives them as a tracker would."""

    phones: list
    sentences: list
    samples: np.ndarray
    lines: dict

    @property
    def seconds(self):
        return len(self.samples) / 16_000

    def pixels(self):
        return {name: (line * [1, -1] + [35, 85]) / MM_PER_PIXEL for name, line in self.lines.items()}

    def sensors(self):
        places = {
            "TT": ("tongue", 33),
            "TD": ("tongue", 22),
            "UL": ("upper-lip", 18),
            "LL": ("lower-lip", 30),
        }
        return {name: self.lines[line][:, point].copy() for name, (line, point) in places.items()}

    def write_audio(self, path):
        path.parent.mkdir(parents=True, exist_ok=True)
        soundfile.write(path, self.samples, 16_000)

    def write_textgrid(self, path, phones=None):
        grid = Textgrid()
        for name, intervals in (
            ("SentenceTier", self.sentences),
            ("WordTier", []),
            ("PhonTier", phones or self.phones),
        ):
            grid.addTier(IntervalTier(name, intervals, 0, self.seconds))
        grid.save(str(path), "long_textgrid", includeBlankSpaces=True)

    def write(self, folder, name):
        self.write_audio(folder / f"{name}.wav")
        self.write_textgrid(folder / f"{name}.TextGrid")
        np.savez(folder / f"{name}.npz", **self.pixels())


def make_take(seed=0, sentences=3, offset=0.0, frame_rate=50):
    random = np.random.default_rng(seed)
    phones, spoken, frame = [(0, 0.6, "#")], [], 30
    for number in range(sentences):
        start = frame
        for symbol in " ".join(random.permutation(SYLLABLES)[:4]).split():
            length = 2 if symbol in "pt" else int(random.integers(4, 8))
            phones.append((frame / 50, (frame + length) / 50, symbol))
            frame += length
        spoken.append((start / 50, frame / 50, f"Phrase {seed} {number}"))
        phones.append((frame / 50, (frame + 30) / 50, "#"))
        frame += 30

    def sounds(times):
        return np.array([SOUNDS[symbol] for *_, symbol in phones])[
            np.searchsorted([start for start, *_ in phones], times + 1e-9) - 1
        ]

    times = np.arange(frame * 320) / 16_000
    samples = 0.3 * np.sin(2 * np.pi * sounds(times)[:, 2] * times) + random.normal(0, 1e-3, len(times))
    tongue, lip, _ = sounds(np.arange(offset, frame / 50 - 0.01, 1 / frame_rate)).T
    rises = {"tongue": tongue, "lower-lip": lip}
    lines = {
        name: resample(rounded(np.array(points, float))) + rises.get(name, 0 * lip)[:, None, None] * [0, 1]
        for name, points in HEAD.items()
    }
    return Take(phones, spoken, samples, lines)


def run_command(command, *arguments, fails=False):
    """What `vocaltract-train` prints, in this process: PyTorch takes seconds to import."""
    result = CliRunner().invoke(app, [*shlex.split(command), *map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == int(fails), result.output
    return result.output


@pytest.fixture(scope="session")
def take():
    return make_take


@pytest.fixture(scope="session")
def cli():
    return run_command


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture(scope="session")
def tongue_follows():
    """Checks that at each frame of a corpus the tongue is where that frame's phoneme and tone put it."""

    def check(corpus):
        ipa = {"#": "sil", "E/": "e̞", "o~": "ɔ̃", "R": "ʁ"}
        inventory = [ipa.get(symbol, symbol) for symbol in SOUNDS]
        for utterance in corpus.index.utterances:
            rises, _, tones = np.array(list(SOUNDS.values()))[
                frame_labels(utterance.phones, utterance.frames, inventory)
            ].T
            heights = corpus.shapes(utterance)[:, corpus.index.articulators.index("tongue"), :, 1].mean(
                axis=1
            )
            assert np.ptp(heights - rises) < 0.05
            heard = np.abs(np.fft.rfft(corpus.samples(utterance).reshape(-1, 320))).argmax(axis=1) * 50
            assert (heard == tones)[tones > 0].all()

    return check


@pytest.fixture(scope="session")
def french(tmp_path_factory):
    """A prepared corpus with an aligned segmentation and, with closures apart, a corrected one."""
    folder = tmp_path_factory.mktemp("french")
    rows = ["contours,audio,textgrid,corrected_textgrid,split"]
    for seed, split in enumerate(["train", "train", "valid", "test"]):
        recording = make_take(seed, sentences=4)
        recording.write(folder, seed)
        merged = [(start, end, symbol.removesuffix("_cl")) for start, end, symbol in recording.phones]
        recording.write_textgrid(folder / f"{seed}-aligned.TextGrid", merged)
        rows.append(f"{seed}.npz,{seed}.wav,{seed}-aligned.TextGrid,{seed}.TextGrid,{split}")
    (folder / "list.csv").write_text("\n".join(rows))
    options = "--language fr --frame-rate 50 --mm-per-pixel 1.6176"
    run_command(f"import manifest {options}", folder / "list.csv", folder / "corpus")
    return folder / "corpus"


@pytest.fixture(scope="session")
def checkpoint(tmp_path_factory):
    """Makes the folder of a tiny CTC checkpoint with random weights."""
    import torch
    import transformers

    def make(architecture="Wav2Vec2ForCTC", **changes):
        folder, kind = tmp_path_factory.mktemp("checkpoint"), getattr(transformers, architecture)
        sizes = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2}
        front = {"conv_dim": [8] * 7, "num_conv_pos_embeddings": 8, "num_conv_pos_embedding_groups": 2}
        torch.manual_seed(0)
        config = kind.config_class(vocab_size=12, initializer_range=0.3, **sizes, **front, **changes)
        kind(config).save_pretrained(folder)
        transformers.Wav2Vec2FeatureExtractor().save_pretrained(folder)
        return folder

    return make
