from pathlib import Path

import numpy as np
import pytest

from vocaltract_training.evaluation import vowels
from vocaltract_training.evaluation.consonants import Stop, closure_scores, velar_port_scores
from vocaltract_training.public_data.speech_sources import VowelToken


def test_a_closure_touches_at_its_own_place_and_no_other():
    right, wrong_place, two_places, ajar = [[9, 0, 5]], [[0, 0.5, 5]], [[9, 0, 0]], [[9, 0.5, 5]]
    early = [[9, 0, 5], [9, 3, 5], [9, 6, 5]]
    stops = [
        Stop("t", ("ɑ", "ɑ"), np.array(gaps), 0) for gaps in (right, wrong_place, two_places, ajar, early)
    ]
    assert closure_scores(stops) == {
        "tokens": 5,
        "at_middle": 0.2,
        "at_any_frame": 0.4,
        "narrowest_at_middle": 0.6,
    }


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
