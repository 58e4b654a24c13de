from copy import deepcopy

import numpy as np
import pytest
import torch
from scipy.signal import lfilter, welch
from transformers import WhisperConfig, WhisperFeatureExtractor, WhisperModel

from vocaltract.inversion.encoder import Encoder as ServedEncoder
from vocaltract.inverter import Inverter
from vocaltract.model_folder.catalogue import Catalogue
from vocaltract.model_folder.graphs import open_session
from vocaltract.phonemes.symbols import ENGLISH
from vocaltract.practice.evidence import ACCEPTED_CLUE, CLUES
from vocaltract_training.listening.editing import Editor
from vocaltract_training.listening.examples import Example, examples_of
from vocaltract_training.listening.judge_cases import Case
from vocaltract_training.listening.judge_training import train_judge
from vocaltract_training.listening.listener_training import train_listener
from vocaltract_training.listening.model_folder import export_hearing, write_listener
from vocaltract_training.listening.morphing import morphed
from vocaltract_training.listening.networks import Encoder, Spectrum
from vocaltract_training.listening.pieces import Piece, Voice
from vocaltract_training.listening.rooms import Rooms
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
        found = Encoder(whisper.encoder).eval()(Spectrum()(torch.from_numpy(samples[None] / 7)))
    np.testing.assert_allclose(found[..., :32], expected, atol=1e-3)


def test_a_listener_and_a_judge_learn_and_are_served(whisper, tmp_path, voice):
    random = np.random.default_rng(0)
    sounds = {"ɑ": voice(seconds=0.4), "s": np.diff(random.normal(0, 0.1, 6401)).astype(np.float32)}
    one_hot = np.eye(len(ENGLISH), dtype=np.float16)
    examples = [
        Example(
            Spectrum()(torch.from_numpy(each[None]))[0].numpy(),
            *(np.full(20, value) for value in (ENGLISH.index(symbol), 2.0, 0, 0.0)),
        )
        for symbol, each in sounds.items()
    ]
    listener = train_listener(Encoder(deepcopy(whisper.encoder)), lambda: examples * 25, [(0.12, 1.5e-3)])
    export_hearing(listener, tmp_path / "hearing.onnx")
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
    levels = {"sil": 0, "k": 0.1, "i": 0.2, "t": 0.3, "u": 0.4, "s": 0.5}
    pieces = [Piece(np.full(2000, level, np.float32), symbol) for symbol, level in levels.items()] * 20
    edited = Editor([pieces], np.random.default_rng(0)).with_errors(pieces)
    assert [each.symbol for each in edited] != [each.symbol for each in pieces]
    assert all(each.samples.max() == pytest.approx(levels[each.symbol]) for each in edited)


def vowel_with(*formants):
    samples = np.random.default_rng(0).normal(size=16_000)
    for hertz in formants:
        samples = lfilter(
            [1], np.poly(0.975 * np.exp(2j * np.pi * np.array([hertz, -hertz]) / 16_000)), samples
        )
    return (samples / np.abs(samples).max()).astype(np.float32)


@pytest.mark.parametrize(("share", "hertz"), [(0, 1700), (0.5, 2100), (1, 2500)])
def test_a_morph_slides_the_third_formant(share, hertz):
    r, schwa = vowel_with(450, 1100, 1700, 3500), vowel_with(450, 1100, 2500, 3500)
    bands, power = welch(morphed(r, slice(0, len(r)), schwa, share, fricative=False), 16_000, nperseg=160)
    lifted = np.where((bands > 1500) & (bands < 3000), power * bands**6, 0)
    assert bands[lifted.argmax()] == pytest.approx(hertz, abs=150)


def test_examples_keep_their_labels_in_step_with_the_sound(voice):
    random = np.random.default_rng(0)
    hiss, quiet = np.diff(random.normal(0, 0.1, 3201)).astype(np.float32), np.zeros(6400, np.float32)
    utterance = [Piece(quiet), Piece(hiss, "s"), Piece(voice(seconds=0.3), "ɑ"), Piece(quiet)]
    rooms = Rooms([np.ones(1, np.float32)], [hiss], random)
    tilts = {"s": [], "ɑ": []}
    for example in examples_of(Voice("british", [utterance] * 8), rooms, random):
        tilt = example.spectrum[60:70, ::2].mean(0) - example.spectrum[5:25, ::2].mean(0)
        for symbol, found in tilts.items():
            found += list(tilt[example.symbol == ENGLISH.index(symbol)])
    assert np.percentile(tilts["s"], 10) > np.percentile(tilts["ɑ"], 90)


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
