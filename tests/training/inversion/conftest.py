import numpy as np
import pytest

import vocaltract
from vocaltract.phonemes.symbols import Phone
from vocaltract_training.corpus.format import HOP, CorpusIndex, Utterance, write_arrays, write_index
from vocaltract_training.recipe import PRESETS

TONES = {"ɑ": 700, "i": 2300, "p": 150, "s": 6000}


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    """Each phoneme is a tone, and its shapes are the shipped phoneme model's."""
    folder, random = tmp_path_factory.mktemp("corpus"), np.random.default_rng(0)
    utterances = []
    for number, split in enumerate(["train"] * 8 + ["valid", "test"] * 2):
        symbols = random.permutation(list(TONES)).tolist()
        phones = [Phone(symbol, (place + 1) / 5, (place + 2) / 5) for place, symbol in enumerate(symbols)]
        drawn = vocaltract.invert(phonemes=phones)
        hertz = np.repeat([0, *(TONES[symbol] for symbol in symbols)], 10 * HOP)
        samples = 0.3 * np.sin(2 * np.pi * hertz * np.arange(len(hertz)) / 16000)
        utterances.append(Utterance(id=f"u{number}", speaker="one", split=split, frames=50, phones=phones))
        shapes = np.stack([*drawn.contours.values(), *drawn.outlines.values()], axis=1)
        write_arrays(folder, utterances[-1], samples + random.normal(0, 1e-3, len(samples)), shapes)
    fixed = {name: line.tolist() for name, line in drawn.fixed.items()}
    index = CorpusIndex(
        data_sources=["tones"], outlines=list(drawn.outlines), fixed=fixed, utterances=utterances
    )
    return write_index(folder, index)


@pytest.fixture
def small():
    def recipe(preset, **changes):
        sizes = {"dense_units": 32, "lstm_units": 16, "batch_size": 2, "learning_rate": 0.01, "epochs": 2}
        chunks = {} if preset == "paper" else {"chunk_frames": 40, "components": 6}
        return PRESETS[preset].changed(**sizes | chunks | changes)

    return recipe
