from dataclasses import replace

import numpy as np
import pytest

import vocaltract
from vocaltract import InputError, LimitError, Limits
from vocaltract.phonemes.symbols import ENGLISH
from vocaltract.phonemes.transcript import Script
from vocaltract.practice.comparison import compare_with_recording, compare_with_transcript
from vocaltract.practice.cues import cue_between, cue_from_shapes

REST = ("sil", 10)


def test_a_right_attempt_matches_its_target(spoken, against):
    comparison = against(spoken([REST, ("k", 6), ("i", 12), REST]), "k i")
    assert [(each.heard, each.verdict, each.cue) for each in comparison.sounds] == [
        ("k", "right", None),
        ("i", "right", None),
    ]
    assert np.array_equal(comparison.attempt.contours["tongue"], comparison.target.contours["tongue"])
    assert set(comparison.sounds[0].differences.values()) == {0}


@pytest.mark.parametrize(
    ("said", "meant", "cue", "variable", "sign"),
    [
        ("t", "k", "back of the tongue up", "tongue_body_degree", 1),
        ("ɡ", "d", "tongue tip up", "tongue_tip_degree", 1),
        ("w", "ɹ", "bunch it up", "lip_aperture", -1),
        ("w", "l", "tongue tip up, just behind the teeth", "tongue_tip_degree", 1),
        ("θ", "s", "tongue tip further back", "tongue_tip_place", -1),
        ("s", "ʃ", "tongue tip further back", "tongue_tip_place", -1),
        ("ʃ", "s", "tongue tip further forward", "tongue_tip_place", 1),
        ("b", "m", "out through the nose", "velum_opening", -1),
        ("n", "d", "not the nose", "velum_opening", 1),
        ("t", "s", "leave a small gap", "tongue_tip_degree", -1),
        ("i", "æ", "tongue lower", "tongue_body_degree", -1),
    ],
)
def test_a_wrong_sound_is_found_and_the_cue_agrees_with_the_shapes(
    spoken, against, said, meant, cue, variable, sign
):
    attempt = spoken([REST, ("ɑ", 10), (said, 8), ("ɑ", 10), REST])
    before, sound, after = against(attempt, f"ɑ {meant} ɑ").sounds
    assert (before.verdict, sound.verdict, after.verdict) == ("right", "wrong", "right")
    assert (sound.symbol, sound.heard) == (meant, said)
    assert (sound.start, sound.end) == pytest.approx((0.4, 0.56), abs=0.011)
    assert cue in sound.cue
    assert sound.differences[variable] * sign > 0.5


def test_voicing_and_omission_are_errors_too(spoken, against):
    attempt = spoken([REST, ("b", 6), ("u", 12), REST])
    assert against(attempt, "p u").sounds[0].cue == "voice off, just air"
    missing = against(attempt, "b l u").sounds[1]
    assert (missing.heard, missing.verdict, missing.error) == (None, "wrong", "omission")


def test_an_accent_s_merger_is_right(spoken, against):
    assert against(spoken([REST, ("ɑ", 12), REST]), "ɔ").sounds[0].verdict == "right"


def test_an_unclear_sound_is_not_judged(spoken, against):
    for sound in against(spoken([REST, ("t", 6), ("i", 12), REST], certainty=0.05), "k i").sounds:
        assert sound.verdict == "unsure"
        assert sound.cue.startswith("cannot tell")


def test_vowels_that_merge_before_r_are_right_only_there(spoken, against):
    assert against(spoken([REST, ("b", 4), ("i", 8), ("ɹ", 8), REST]), "b ɪ ɹ").verdict == "right"
    assert against(spoken([REST, ("b", 4), ("i", 8), ("d", 6), REST]), "b ɪ d").verdict == "wrong"


def test_another_word_gets_no_cues_but_a_word_full_of_errors_does(spoken, against):
    other = against(spoken([REST, ("m", 6), ("u", 12), ("n", 6), REST]), "k æ t")
    assert other.verdict == "other_words"
    assert {(each.verdict, each.cue[:11]) for each in other.sounds} == {("unsure", "cannot tell")}
    errors = against(spoken([REST, ("t", 6), ("ɑ", 12), ("d", 6), REST]), "s ɑ k")
    assert (errors.verdict, [each.error for each in errors.sounds]) == (
        "wrong",
        ["substitution", None, "substitution"],
    )


def between(hearing, one, other, share):
    """Wherever one sound was heard, the other has this share of it."""
    ears, columns = np.exp(hearing.ears), [ENGLISH.index(one), ENGLISH.index(other)]
    ears[..., columns] = ears[..., columns].sum(axis=-1, keepdims=True) * np.float32([1 - share, share])
    return replace(hearing, ears=np.log(ears))


@pytest.mark.parametrize(("meant", "rival", "share"), [("s", "θ", 0.69), ("ɹ", "ə", 0.91), ("ɹ", "w", 0.85)])
def test_a_sound_that_is_nearer_to_another_is_not_right(spoken, against, meant, rival, share):
    attempt = between(spoken([REST, (meant, 8), ("eɪ", 10), ("k", 6), REST]), meant, rival, share)
    sound = against(attempt, f"{meant} eɪ k").sounds[0]
    assert (sound.verdict, sound.heard) == ("wrong", rival)


def test_scores_fall_toward_a_rival_and_strictness_moves_the_cut(spoken, inverter):
    clean, script = spoken([REST, ("s", 8), ("i", 10), REST]), Script.of_symbols(["s", "i"])
    attempts = [between(clean, "s", "ʃ", share) for share in 1 / (1 + np.exp(np.linspace(5, -5, 21)))]
    passed = []
    for strictness in ("strict", "normal", "lenient"):
        judge = inverter.judge(inverter.model("english-audio"), strictness)
        drawer = inverter.model("english-phonemes")
        sounds = [compare_with_transcript(each, script, judge, drawer).sounds[0] for each in attempts]
        passed.append(sum(each.verdict == "right" for each in sounds))
        assert [each.score for each in sounds] == sorted((each.score for each in sounds), reverse=True)
        assert list(dict.fromkeys(each.error for each in sounds)) == [None, "distortion", "substitution"]
    assert passed[0] < passed[1] < passed[2]
    with pytest.raises(InputError, match="lenient, normal, strict"):
        vocaltract.compare(np.zeros(800), "key", sample_rate=16_000, strictness="harsh")


def test_in_noise_a_near_miss_is_unsure(spoken, against):
    attempt = between(spoken([REST, ("s", 8), ("i", 10), REST]), "s", "ʃ", 0.6)
    assert against(replace(attempt, noisy=True), "s i").verdict == "unsure"


@pytest.mark.parametrize("target", ["key", "/s/"])
@pytest.mark.parametrize("kind", ["silence", "hiss", "hum", "tap"])
def test_an_empty_room_is_not_judged(kind, target):
    hiss, time = np.random.default_rng(0).normal(0, 0.003, 32_000), np.arange(32_000) / 16_000
    tap = np.sin(2 * np.pi * 700 * time) * np.exp(-np.abs(time - 1) * 150) * (time > 1)
    samples = {
        "silence": 0 * hiss,
        "hiss": hiss,
        "hum": hiss + np.sin(628 * time) / 20,
        "tap": hiss + tap / 2,
    }
    result = vocaltract.compare(samples[kind], target, sample_rate=16_000)
    assert result.verdict == "no_speech"
    assert {(each.heard, each.verdict) for each in result.sounds} == {(None, "unsure")}


def test_a_model_recording_is_stretched_to_the_attempt(spoken, judge):
    attempt = spoken([("sil", 30), ("t", 12), ("i", 24), REST])
    recording = spoken([REST, ("k", 6), ("i", 8), ("sil", 3)])
    comparison = compare_with_recording(attempt, recording, judge)
    assert [(each.symbol, each.heard, each.verdict) for each in comparison.sounds] == [
        ("k", "t", "wrong"),
        ("i", "i", "right"),
    ]
    tongue = comparison.target.contours["tongue"]
    assert len(tongue) == attempt.inversion.frames
    assert np.array_equal(tongue[30:42:2], recording.inversion.contours["tongue"][10:16])


def test_every_error_has_a_cue():
    assert all(cue_between(said, meant) for said in ENGLISH[1:] for meant in ENGLISH[1:] if said != meant)
    assert cue_from_shapes({"lip_aperture": 1.5, "tongue_tip_place": -4}) == "tongue tip further back"
    assert cue_from_shapes({"lip_aperture": 0.5}) is None


def test_refusals_say_which_recording(voice):
    with pytest.raises(InputError, match="no target"):
        vocaltract.compare(voice(), sample_rate=16_000)
    with pytest.raises(InputError, match=r"In the target: .* empty"):
        vocaltract.compare(voice(), b"", sample_rate=16_000)
    with pytest.raises(InputError, match="all silence"):
        vocaltract.compare(voice(), np.zeros(8000), sample_rate=16_000)
    with pytest.raises(LimitError, match="In the attempt"):
        vocaltract.compare(voice(), "ah", sample_rate=16_000, limits=Limits(max_compare_seconds=0.5))


def test_a_real_word(heed):
    assert vocaltract.compare(heed, "heed").sounds[1].verdict == "right"
    vowel = vocaltract.compare(heed, "/hɑd/").sounds[1]
    assert vowel.verdict == "wrong"
    assert vowel.cue.startswith(("tongue lower", "tongue further back"))
    itself = vocaltract.compare(heed, heed)
    assert "wrong" not in {each.verdict for each in itself.sounds}


PASSAGE = "ð ə k w ɪ k b ɹ aʊ n f ɑ k s dʒ ʌ m p s oʊ v ɚ ð ə l eɪ z i d ɔ ɡ"
SKIPPED = "ʃ i θ ɪ ŋ æ tʃ u h ɔɪ j ɛ ʒ aɪ"


def test_a_skipped_part_of_a_long_target_keeps_its_entries(spoken, against, judge):
    def said(symbols):
        return spoken([REST, *((each, 10 if each == "sil" else 4) for each in symbols.split()), REST])

    attempt, target = said(f"{PASSAGE} sil {PASSAGE}"), f"{PASSAGE} {SKIPPED} {PASSAGE}"
    script = Script.of_symbols(target.split())
    for comparison in (
        against(attempt, target),
        compare_with_recording(attempt, said(target), judge, script),
    ):
        assert [each.symbol for each in comparison.sounds] == target.split()
        assert [each.verdict for each in comparison.sounds] == ["right"] * 31 + ["unsure"] * 14 + [
            "right"
        ] * 31
        assert [(each.kind, each.text, each.word) for each in comparison.mismatches] == [
            ("not_said", SKIPPED, 31)
        ]
        assert comparison.target.frames == attempt.inversion.frames


def test_the_reply_names_guesses_and_a_target_that_was_not_said():
    reply = vocaltract.compare(np.zeros(16_000), "roo", sample_rate=16_000).as_dict()
    assert reply["guessed"] == [{"text": "roo", "phonemes": ["ɹ", "u"]}]
    assert reply["mismatches"] == [{"kind": "not_said", "text": "roo", "word": 0, "start": 0, "end": 0}]
    assert [each["symbol"] for each in reply["sounds"]] == ["ɹ", "u"]


def test_a_learner_s_dictionary_entry_for_a_real_word(inverter, data):
    head = sorted((data / "hillenbrand").rglob("w*eh.*"))[0].read_bytes()
    vowel = inverter.compare(head, text="/hed/", dialect="en-GB").sounds[1]
    assert (vowel.symbol, vowel.verdict) == ("ɛ", "right")
