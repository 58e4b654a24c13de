from pathlib import Path

import numpy as np
import pytest

from vocaltract.phonemes.symbols import Phone
from vocaltract.tract.contact import GESTURES
from vocaltract_training.evaluation import vowels
from vocaltract_training.evaluation.consonants import Stop, closure_scores, velar_port_scores
from vocaltract_training.geometry import resample, rigid_fit
from vocaltract_training.gestures import gesture_targets
from vocaltract_training.reference.mri import overlap_add
from vocaltract_training.reference.speech_sources import VowelToken


def test_a_closure_must_be_the_narrowest_and_shut():
    right, wrong_place, ajar = ([[9, 0.5, 5]], [[0, 0.5, 5]], [[9, 1.5, 5]])
    early = [[9, 0, 5], [9, 3, 5], [9, 6, 5]]
    stops = [Stop("t", ("ɑ", "ɑ"), np.array(gaps), 0) for gaps in (right, wrong_place, ajar, early)]
    assert closure_scores(stops) == {"tokens": 4, "at_middle": 0.25, "at_any_frame": 0.5}


def test_ports_are_paired_between_the_same_vowels():
    tokens = [("m", "ɑ", 4), ("b", "ɑ", 0), ("d", "ɑ", 4), ("b", "i", 0), ("n", "s", 9), ("t", "s", 0)]
    stops = [Stop(symbol, (beside, beside), np.zeros((1, 3)), port) for symbol, beside, port in tokens]
    assert velar_port_scores(stops) == {"pairs": 2, "wider_in_nasal": 0.5}


def test_vowel_and_talker_means_earn_no_graded_response():
    random = np.random.default_rng(0)
    talkers, kinds = np.divmod(np.arange(600), 3)
    own = random.normal(0, 0.05, 600)
    hertz = np.exp(6 + 0.3 * kinds + 0.002 * talkers + own)
    tokens = [
        VowelToken(Path(), f"m{talker}", "iɛɑ"[kind], True, 0, 1, formant, formant)
        for talker, kind, formant in zip(talkers, kinds, hertz, strict=True)
    ]

    def shapes(lowering):
        return np.zeros((600, 3, 3, 50, 2)) - lowering[:, None, None, None, None]

    textbook = shapes(3 * kinds + random.normal(0, 0.1, 600))
    assert vowels.read_off(tokens, textbook).all()
    assert abs(vowels.graded_response(tokens, textbook)["f1_lowering"]) < 0.15
    assert vowels.graded_response(tokens, shapes(3 * kinds + own))["f1_lowering"] == pytest.approx(1)


def test_a_burst_after_its_own_closure_is_open():
    lips = gesture_targets([Phone("p_cl", 0, 0.08), Phone("p", 0.08, 0.12)], 6)[:, GESTURES.index("lips")]
    assert lips.tolist() == [1, 1, 1, 1, 0, 0]


def test_resampling_undoes_sliding_points():
    np.testing.assert_allclose(resample(np.array([[0, 0], [1, 0], [1, 0], [8, 0]]), 5)[:, 0], [0, 2, 4, 6, 8])


def test_a_moved_head_is_put_back():
    head = np.random.default_rng(0).normal(size=(9, 2))
    moved = head @ [[0.8, -0.6], [0.6, 0.8]] + [3, 4]
    rotation, shift = rigid_fit(moved, head)
    np.testing.assert_allclose(moved @ rotation + shift, head, atol=1e-9)


def test_time_warping_keeps_the_pitch():
    tone = np.sin(2 * np.pi * 200 * np.arange(8000) / 16_000).astype(np.float32)
    slow = overlap_add(tone, np.array([0, 0.5]), np.array([0, 1.0]), 16_000)
    assert np.abs(np.fft.rfft(slow)).argmax() == 200
