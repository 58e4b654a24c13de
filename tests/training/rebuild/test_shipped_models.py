"""The shipped files, held to what their cards say."""

import numpy as np
import pytest

import vocaltract
from vocaltract.inversion.model import InversionModel
from vocaltract.model_folder.catalogue import SHIPPED
from vocaltract_training.common.places import CLOSED_AT
from vocaltract_training.evaluation import vowels
from vocaltract_training.evaluation.articulography import haskins
from vocaltract_training.evaluation.consonants import false_closures, place_gaps, stops_in
from vocaltract_training.inversion.run import Trained
from vocaltract_training.public_data.speech_corpus import read_audio
from vocaltract_training.public_data.speech_sources import hillenbrand


def middle(phonemes):
    inversion = vocaltract.invert(phonemes=phonemes, alphabet="ipa")
    phone = inversion.phones[len(inversion.phones) // 2]
    return inversion.at_frames(np.array([int((phone.start + phone.end) * 25)]))


def test_they_fit_their_budget_and_can_be_trained_further():
    assert sum(path.stat().st_size for path in SHIPPED.rglob("*")) < 40e6
    for folder in (SHIPPED / f"english-{kind}" for kind in ("audio", "live", "phonemes")):
        assert Trained.load(folder).info.inventory == InversionModel(folder).manifest.inventory


@pytest.mark.parametrize("vowel", "ɑiu")
@pytest.mark.parametrize("stop", CLOSED_AT)
def test_stops_close_in_their_place_and_only_nasals_open_the_port(vowel, stop):
    inversion = vocaltract.invert(phonemes=f"{vowel} {stop} {vowel}", alphabet="ipa")
    (found,) = stops_in(inversion, inversion.phones)
    assert found.closed[(len(found.closed) - 1) // 2]
    assert found.port > 4 if stop in "mnŋ" else found.port < 1
    assert not any(false_closures(inversion, inversion.phones))


def test_apa_narrows_the_lips():
    assert np.ptp(vocaltract.invert(phonemes="ɑ p ɑ").tract_variables["lip_aperture"]) > 8


def test_the_sounds_that_therapists_treat_differ_as_they_should():
    shapes = {symbol: middle(f"ʌ {symbol} ʌ") for symbol in "sʃθɹlw"}
    tip = {symbol: place_gaps(shape, [0])[0, 1] for symbol, shape in shapes.items()}
    front = {symbol: shape.contours["tongue"][0, :, 0].min() for symbol, shape in shapes.items()}
    top = {symbol: shape.contours["tongue"][0, :, 1].max() for symbol, shape in shapes.items()}
    lips = {symbol: shape.tract_variables["lip_aperture"][0] for symbol, shape in shapes.items()}
    assert tip["l"] < 0.5 < 1 < tip["s"] < 2
    assert front["θ"] < shapes["θ"].fixed["upper_incisor"][:, 0].min() < front["s"]
    assert top["ʃ"] > top["s"] + 2
    assert top["ɹ"] > top["w"] + 2
    assert lips["w"] < 4 < lips["ɹ"]


def test_vowels_of_unseen_talkers(data):
    model = InversionModel(SHIPPED / "english-audio")
    tokens = [token for token in hillenbrand(data) if token.held_out]
    shapes = np.array(
        [vowels.vowel_shapes(token, model.from_samples(read_audio(token.path))) for token in tokens]
    )
    assert vowels.heed_above_hod(tokens, shapes)["least"] > 4
    read_off = vowels.by_group(tokens, vowels.read_off(tokens, shapes))
    assert read_off == pytest.approx(model.manifest.scores["read_off"], abs=0.03)
    graded = vowels.graded_response(tokens, shapes)
    assert graded == pytest.approx(model.manifest.scores["graded_response"], abs=0.03)


@pytest.mark.parametrize("name", ["english-audio", "english-live"])
def test_articulography(data, name):
    model = InversionModel(SHIPPED / name)
    assert haskins(model, data)["r"] == pytest.approx(model.manifest.scores["haskins"]["r"], abs=0.02)
