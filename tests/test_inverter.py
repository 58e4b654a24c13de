import subprocess
import sys

import numpy as np
import pytest

import vocaltract
from vocaltract import InputError, LimitError, Limits, Phone
from vocaltract.tract.parts import ARTICULATORS


def spoken(inversion):
    return [phone.symbol for phone in inversion.phones if phone.symbol != "sil"]


def timed(*intervals):
    return [dict(zip(("symbol", "start", "end"), interval, strict=True)) for interval in intervals]


def test_importing_the_package_and_its_commands_loads_nothing_heavy():
    code = "import sys, vocaltract.cli; print({'numpy', 'onnxruntime', 'av', 'pydantic'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize("model", ["english-audio", "english-live"])
@pytest.mark.parametrize(("length", "frames"), [(1, 1), (320, 1), (321, 2), (16_000, 50)])
@pytest.mark.parametrize("gain", [0, 1])
def test_frames_cover_any_length_and_silence(inverter, voice, model, length, frames, gain):
    inversion = inverter.invert(voice()[:length] * gain, model=model)
    assert (inversion.source, inversion.model) == ("audio", model)
    assert {name: line.shape for name, line in inversion.contours.items()} == dict.fromkeys(
        ARTICULATORS, (frames, 50, 2)
    )
    assert len(inversion.tract_variables) == 8
    for values in (*inversion.contours.values(), *inversion.tract_variables.values(), inversion.voicing):
        assert len(values) == frames and np.isfinite(values).all()
    assert inversion.phones[-1].end == length / 16_000


def test_paths_bytes_and_arrays_agree(voice, encode, tmp_path):
    path = tmp_path / "named wrongly.mp3"
    path.write_bytes(encode(voice(44_100), 44_100, codec="pcm_f32le"))
    expected = vocaltract.invert(voice(44_100), sample_rate=44_100).contours["tongue"]
    for audio in (path, str(path), path.read_bytes()):
        assert vocaltract.invert(audio).contours["tongue"] == pytest.approx(expected, abs=0.01)


def test_text_untimed_timed_and_textgrid_agree(inverter, textgrid):
    expected = inverter.invert(text="Sheep")
    assert (expected.source, spoken(expected)) == ("phonemes", ["ʃ", "i", "p"])
    grid = textgrid({"phones": [(each.start, each.end, each.symbol) for each in expected.phones]})
    for given in (
        {"phonemes": "/ʃiːp/"},
        {"phonemes": ["SH", "IY1", "P"]},
        {"phonemes": expected.phones},
        {"phonemes": expected.as_dict()["phones"]},
        {"textgrid": grid.encode()},
    ):
        inversion = inverter.invert(**given)
        assert inversion.phones == expected.phones
        assert np.array_equal(inversion.contours["tongue"], expected.contours["tongue"])


def test_short_words_are_slow_enough_to_watch(inverter):
    assert inverter.invert(phonemes="s").frames >= 28
    alone, within = inverter.invert(text="key"), inverter.invert(text="key to the door of the old house")
    assert alone.phones[0].end > 1.5 * within.phones[0].end


def test_frames_cover_timed_phonemes_with_silence_in_the_gaps(inverter):
    gaps = inverter.invert(phonemes=timed(("AA", 0.1, 0.1 + 0.2), ("P", 0.3, 0.4), ("AA", 0.9, 1.1)))
    filled = timed(("", 0, 0.1), ("ɑ", 0.1, 0.3), ("p", 0.3, 0.4), ("sp", 0.4, 0.9), ("ɑ", 0.9, 1.1))
    assert gaps.frames == 55
    assert np.array_equal(gaps.contours["tongue"], inverter.invert(phonemes=filled).contours["tongue"])


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({}, "nothing to invert"),
        ({"text": "a", "phonemes": "ɑ"}, "only one"),
        ({"phonemes": []}, "no phonemes"),
        ({"phonemes": timed(("ɑ", 0, 0.2), ("p", 0.1, 0.3))}, r"Phoneme 2 \('p', 0.1 to 0.3 s\) overlaps"),
        ({"phonemes": timed(("ɑ", 0.3, 0.2))}, "Phoneme 1 .* must end after it starts"),
        ({"phonemes": timed(("ɑ", 0, float("nan")))}, "finite"),
        ({"phonemes": [{"symbol": "ɑ", "start": 0}]}, "Phoneme 1 needs .* end: Field required"),
        ({"phonemes": timed(("ɑ", 0, 1e9))}, "limit of 360 seconds"),
        ({"text": "a", "model": "nope"}, "no inversion model 'nope'.*english-audio"),
        ({"text": "a", "model": "english-audio"}, "is an audio model"),
        ({"audio": np.zeros(800), "sample_rate": 8000, "model": "english-phonemes"}, "is a phoneme model"),
        ({"audio": np.zeros(800)}, "needs its rate"),
        ({"audio": "missing.wav"}, "Cannot read missing.wav"),
        ({"audio": np.zeros(800), "sample_rate": 8000, "phonemes": timed(("ɑ", 0, 2))}, "belong together"),
    ],
)
def test_refusals(given, message):
    with pytest.raises(InputError, match=message):
        vocaltract.invert(**given)


def test_untimed_phonemes_obey_the_limit_on_seconds():
    with pytest.raises(LimitError, match="to say"):
        vocaltract.invert(text="rabbit " * 10, limits=Limits(max_seconds=1))


def test_with_a_transcript_shapes_come_from_the_sound_unless_a_phoneme_model_is_named(inverter, voice):
    samples = voice(seconds=1.01)
    plain, aligned = inverter.invert(samples), inverter.invert(samples, text="ma")
    drawn = inverter.invert(samples, text="ma", model="english-phonemes")
    assert spoken(aligned) == ["m", "ɑ"]
    assert aligned.source == "audio"
    assert np.array_equal(aligned.contours["tongue"], plain.contours["tongue"])
    assert (drawn.source, drawn.phones, drawn.frames) == ("phonemes", aligned.phones, plain.frames)


def test_given_times_stand_beside_audio(inverter, voice):
    inversion = inverter.invert(voice(), phonemes=[Phone("m", 0.2, 0.4)], model="english-phonemes")
    assert (inversion.phones, inversion.frames) == ([Phone("m", 0.2, 0.4)], 50)


def test_a_model_of_another_language_rate_and_anatomy(french_model, voice):
    inversion = vocaltract.invert(phonemes="lapa~", model=french_model)
    assert spoken(inversion) == ["l", "a", "p_cl", "p", "a~"]
    assert (inversion.model, inversion.frame_rate, inversion.voicing) == ("french", 25, None)
    given = timed(("#", 0, 0.04), ("p", 0.04, 0.08), ("@", 0.08, 0.16))
    inversion = vocaltract.invert(phonemes=given, model="french", models_dir=french_model.parent)
    assert inversion.contours[ARTICULATORS[0]][:, 0, 1].tolist() == [0, 9, 1, 1]
    with pytest.raises(InputError, match="No audio model here recognises"):
        vocaltract.invert(voice(), sample_rate=16_000, phonemes="p i", model=french_model)


def test_alignment_of_speech_in_a_scanner_matches_its_textgrid(inverter, data):
    folder = data / "measured/rainbow"
    reference = inverter.invert(textgrid=(folder / "rainbow.TextGrid").read_bytes())
    aligned = vocaltract.invert(folder / "rainbow.wav", phonemes=spoken(reference))
    theirs, ours = (
        [each.start for each in one.phones if each.symbol != "sil"] for one in (reference, aligned)
    )
    assert np.median(np.abs(np.subtract(theirs, ours))) < 0.03


def test_unknown_speech_is_marked_and_has_no_confidence(inverter):
    inversion = inverter.invert(phonemes=timed(("K", 0, 0.1), ("spn", 0.1, 0.5), ("IY", 0.5, 0.6)))
    assert spoken(inversion) == ["k", "?", "i"]
    assert np.flatnonzero(inversion.confidence == 0).tolist() == list(range(5, 25))
    resting = inverter.invert(phonemes=timed(("K", 0, 0.1), ("sil", 0.1, 0.5), ("IY", 0.5, 0.6)))
    assert not np.allclose(inversion.contours["tongue"][15], resting.contours["tongue"][15], atol=0.5)
    assert inverter.invert(phonemes=inversion.as_dict()["phones"]).phones == inversion.phones


def test_the_dialect_reaches_text_phonemes_times_and_textgrids(inverter, textgrid):
    grid = textgrid({"phones": [(0, 0.2, "e")]}).encode()
    for given in ({"text": "/e/"}, {"phonemes": "e"}, {"phonemes": timed(("e", 0, 0.2))}, {"textgrid": grid}):
        assert spoken(inverter.invert(**given, dialect="en-GB")) == ["ɛ"]


def test_the_reply_names_guesses_and_text_that_was_not_said(inverter):
    assert inverter.invert(text="a roo").as_dict()["guessed"] == [{"text": "roo", "phonemes": ["ɹ", "u"]}]
    for model in ("english-audio", "english-phonemes"):
        silent = inverter.invert(np.zeros(16_000, np.float32), text="a roo", model=model)
        assert (spoken(silent), len(silent.guessed)) == ([], 1)
        assert [(each.kind, each.text) for each in silent.mismatches] == [("not_said", "a roo")]
