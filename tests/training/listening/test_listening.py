import numpy as np
import pytest
import torch
from transformers import WhisperConfig, WhisperFeatureExtractor, WhisperModel

from vocaltract.inversion.encoder import Encoder as ServedEncoder
from vocaltract.inverter import Inverter
from vocaltract.model_folder.catalogue import Catalogue
from vocaltract.model_folder.graphs import open_session
from vocaltract.phonemes.symbols import ENGLISH
from vocaltract.practice.evidence import ACCEPTED_CLUE, CLUES
from vocaltract_training.listening.editing import Editor
from vocaltract_training.listening.examples import Example
from vocaltract_training.listening.head_training import train_head
from vocaltract_training.listening.judge_cases import Case
from vocaltract_training.listening.judge_training import train_judge
from vocaltract_training.listening.model_folder import export_hearing, write_listener
from vocaltract_training.listening.networks import Encoder
from vocaltract_training.listening.pieces import Piece
from vocaltract_training.public_data.practice_speech import attempts
from vocaltract_training.public_data.speech_sources import an4, hillenbrand, librispeech, speechocean


@pytest.fixture(scope="module")
def whisper():
    """Untrained, small, and for 1 s of sound."""
    torch.manual_seed(0)
    sizes = {"d_model": 32, "encoder_ffn_dim": 32, "encoder_attention_heads": 2, "decoder_attention_heads": 2}
    return WhisperModel(
        WhisperConfig(encoder_layers=3, decoder_layers=1, max_source_positions=150, **sizes)
    ).eval()


def test_the_encoder_is_the_lower_half_of_whispers(whisper, voice):
    samples = voice(seconds=3) + np.random.default_rng(0).normal(0, 0.003, 48_000).astype(np.float32)
    samples[:400] = samples[-400:] = 0
    samples *= 0.5 / np.abs(samples).max()
    spectrum = WhisperFeatureExtractor(chunk_length=3)(samples, sampling_rate=16_000, return_tensors="pt")
    with torch.no_grad():
        expected = whisper.encoder(spectrum.input_features, output_hidden_states=True).hidden_states[2]
        found = Encoder(whisper.encoder)(torch.from_numpy(samples[None] / 7))
    np.testing.assert_allclose(found[..., :32], expected, atol=1e-3)


def test_a_head_and_a_judge_learn_and_are_served(whisper, tmp_path, voice):
    encoder, random = Encoder(whisper.encoder).eval(), np.random.default_rng(0)
    sounds = {"ɑ": voice(seconds=0.4), "s": np.diff(random.normal(0, 0.1, 6401)).astype(np.float32)}
    one_hot = np.eye(len(ENGLISH), dtype=np.float16)
    with torch.no_grad():
        examples = [
            Example(
                encoder(torch.from_numpy(each[None]))[0].numpy(),
                one_hot[[ENGLISH.index(symbol)] * 20],
                np.full(20, -1),
            )
            for symbol, each in sounds.items()
        ]
    head = train_head(examples * 60, 15)
    export_hearing(torch.nn.Sequential(encoder, head), tmp_path / "hearing.onnx", "log_posteriors")
    hear = ServedEncoder(open_session(tmp_path / "hearing.onnx"))
    assert [ENGLISH[hear(each).mean(0).argmax()] for each in sounds.values()] == list(sounds)

    cases = []
    for target, said in random.integers(1, 5, (400, 2)):
        table = np.zeros((len(ENGLISH), CLUES), np.float16)
        table[:, :ACCEPTED_CLUE], table[target, ACCEPTED_CLUE] = 2 * one_hot[said, :, None] - 2, 1
        cases.append(Case(table, target, *((-1, 2.0) if said == target else (said, 0.0)), 1.0))
    write_listener(tmp_path / "mine", tmp_path / "hearing.onnx", train_judge(cases, 60))
    inverter = Inverter(Catalogue(tmp_path / "mine"))
    assert inverter.compare(sounds["ɑ"], phonemes="ɑ").sounds[0].verdict == "right"
    assert inverter.compare(sounds["s"], phonemes="ɑ").sounds[0].verdict != "right"


def test_made_errors_are_labelled_as_what_they_hold():
    levels = {"sil": 0, "k": 0.1, "t": 0.2, "i": 0.3, "u": 0.4}
    pieces = [Piece(np.full(2000, level, np.float32), symbol) for symbol, level in levels.items()] * 20
    edited = Editor([pieces], np.random.default_rng(0)).with_errors(pieces)
    assert [each.symbol for each in edited] != [each.symbol for each in pieces]
    assert all(each.samples.max() == pytest.approx(levels[each.symbol]) for each in edited)


def test_test_speakers_are_new_to_both_models(data):
    found = attempts(data)
    tested = {each.speaker for each in found if each.split == "test"}
    others = {each.speaker for each in found if each.split != "test"}
    others |= {
        each.speaker
        for read in (an4, librispeech, speechocean)
        for each in read(data)
        if each.split != "test"
    }
    others |= {f"hillenbrand-{each.talker}" for each in hillenbrand(data) if not each.held_out}
    assert len(tested) > 100
    assert not tested & others
