from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from vocaltract.limits import DEFAULT_LIMITS
from vocaltract.phonemes.alphabets.reader import PhonemeReader
from vocaltract.phonemes.script import read_script
from vocaltract.phonemes.sounds import VOWELS
from vocaltract.phonemes.symbols import ENGLISH
from vocaltract.practice.choosing import choice_probabilities
from vocaltract.practice.comparison import compare_with_recording, compare_with_transcript

LIST = "cup, duck, spoon, house, fish, rabbit"


def runs_of(said):
    """`_` is a pause."""
    symbols = ["sil" if each == "_" else each for each in f"_ {said} _".split()]
    return [(each, 15 if each == "sil" else 10 if each in VOWELS else 6) for each in symbols]


@pytest.fixture(scope="module")
def script(inverter):
    notation = inverter.model("english-audio").notation
    return lambda text, dialect=None: read_script(
        PhonemeReader(notation, None, dialect), DEFAULT_LIMITS, text
    )


@pytest.fixture
def compared(inverter, spoken, judge, script):
    def compare(said, text, dialect=None):
        attempt = spoken(runs_of(said)) if isinstance(said, str) else said
        return compare_with_transcript(
            attempt, script(text, dialect), judge, inverter.model("english-phonemes")
        )

    return compare


@pytest.mark.parametrize(
    ("said", "text", "missing", "process"),
    [
        ("ɹ oʊ", "road", "d", "final consonant deletion"),
        ("l æ s", "last", "t", "cluster reduction"),
        ("t ɑ p", "stop", "s", "cluster reduction"),
        ("n æ n ə", "banana", "b ə", "weak syllable deletion"),
    ],
)
def test_a_missing_sound_is_an_omission(compared, said, text, missing, process):
    result = compared(said, text)
    wrong = [(each.symbol, each.error, each.process) for each in result.sounds if each.verdict != "right"]
    assert wrong == [(each, "omission", process) for each in missing.split()]
    assert not result.extra


@pytest.mark.parametrize(
    ("said", "text", "extra", "after"),
    [("s t ɑ p", "top", "s", 0), ("p ə ɹ eɪ d", "prayed", "ə", 1), ("ɹ oʊ b ɑ t", "row", "b ɑ t", 2)],
)
def test_an_extra_sound_is_reported_and_the_others_stay_right(compared, said, text, extra, after):
    result = compared(said, text)
    assert [(each.heard, each.after) for each in result.extra] == [(each, after) for each in extra.split()]
    assert (result.verdict, {each.verdict for each in result.sounds}) == ("wrong", {"right"})
    assert [each.symbol for each in result.attempt.phones] == ["sil", *said.split(), "sil"]


@pytest.mark.parametrize(
    ("said", "text"),
    [("b ə", "/b/"), ("t ɛ m p l", "temple"), ("s _ ʌ n", "sun"), ("k i _ ɡ ʊ d dʒ ɑ b ð ɛ ɹ", "key")],
)
def test_what_is_no_error(compared, said, text):
    result = compared(said, text)
    assert (result.verdict, len(result.trials)) == ("right", 1)


def test_a_held_wrong_sound_is_one_substitution(compared, spoken):
    result = compared(spoken([("sil", 10), ("θ", 70), ("ʌ", 10), ("n", 6), ("sil", 10)]), "sun")
    assert [(each.heard, each.error) for each in result.sounds] == [
        ("θ", "substitution"),
        ("ʌ", None),
        ("n", None),
    ]
    assert not result.extra


@pytest.mark.parametrize("gap", ["_", ""])
def test_a_drill_has_a_trial_for_each_saying(compared, gap):
    result = compared(f"k i {gap} k i _ t i _ k i", "key")
    assert [each.verdict for each in result.trials] == ["right", "right", "wrong", "right"]
    assert result.summary.percent_trials_right == 75
    assert [each.symbol for each in result.target.phones if each.symbol != "sil"] == ["k", "i"] * 4


@pytest.mark.parametrize(
    ("said", "text"), [("s _ s _ θ", "/s/"), ("b ɪ ɡ d ɔ ɡ _ b ɪ ɡ d ɔ ɡ _ b ɪ d d ɔ d", "big dog")]
)
def test_a_sound_or_a_phrase_can_be_drilled(compared, said, text):
    assert [each.verdict for each in compared(said, text).trials] == ["right", "right", "wrong"]


@pytest.mark.parametrize("prompt", ["ɹ æ b ɪ t", "k æ n j u s eɪ ɹ æ b ɪ t", "ɹ æ b ɪ t _ j ɔ ɹ t ɝ n"])
def test_the_answer_is_judged_and_not_the_prompt(compared, prompt):
    result = compared(f"{prompt} _ w æ b ɪ", "rabbit")
    assert [each.error for each in result.sounds] == ["substitution", None, None, None, "omission"]


@pytest.mark.parametrize(("first", "second", "verdict"), [(120, 280, "other_words"), (280, 190, "right")])
def test_another_word_is_an_answer_in_a_higher_voice_and_praise_in_a_lower(
    compared, spoken, first, second, verdict
):
    attempt = spoken(runs_of("k i _ ɡ ʊ d"))
    time = np.arange(attempt.inversion.frames * 320) / 16_000
    samples = (time * np.where(time < 0.75, first, second) % 1 - 0.5).astype(np.float32)
    assert compared(replace(attempt, samples=samples), "key").verdict == verdict


@pytest.mark.parametrize(("fade", "verdict"), [(1, "unsure"), (0, "wrong")])
def test_a_recording_that_stops_in_mid_word_shows_no_omission(compared, spoken, fade, verdict):
    attempt = spoken(runs_of("ɹ oʊ")[:-1])
    length = attempt.inversion.frames * 320
    samples = (np.sin(np.arange(length) / 10) * np.linspace(1, fade, length)).astype(np.float32)
    assert compared(replace(attempt, samples=samples), "road").sounds[-1].verdict == verdict


def test_a_chance_likeness_in_other_speech_is_no_trial(compared):
    assert compared("w ʌ n ɔ ɹ t i z æ n d m ɔ ɹ", "key").verdict == "other_words"


def test_a_list_with_prompts_chat_and_a_skipped_word(compared):
    said = "k ʌ p _ t ʌ p _ w ɛ l d ʌ n n aʊ ð ɪ s _ d ʌ k _ h aʊ s _ f ɪ s _ f ɪ ʃ _ w æ b ɪ t"
    result = compared(said, LIST)
    assert [each.verdict for each in result.words] == ["wrong", "right", "unsure", "right", "right", "wrong"]
    assert len(result.trials) == 1
    assert ("not_said", "spoon,") in [(each.kind, each.text) for each in result.mismatches]


def test_one_word_again_after_a_list_is_no_new_trial(compared):
    result = compared("k ʌ p _ d ʌ k _ s p u n _ h aʊ s _ f ɪ ʃ _ ɹ æ b ɪ t _ k ʌ p", LIST)
    assert (result.verdict, len(result.trials)) == ("right", 1)


@pytest.mark.parametrize(("said", "verdict"), [("b ə d", "right"), ("b ɝ d", "right"), ("b ɪ d", "wrong")])
def test_a_british_bird(compared, said, verdict):
    assert compared(said, "bird", "en-GB").verdict == verdict


def test_a_drill_against_a_model_recording(spoken, judge):
    result = compare_with_recording(spoken(runs_of("t ɑ p _ s t ɑ p")), spoken(runs_of("t ɑ p")), judge)
    assert [[sound.heard for sound in each.extra] for each in result.trials] == [[], ["s"]]


@pytest.mark.parametrize(
    ("said", "choices", "chosen"),
    [
        ("t i", "key tea", 1),
        ("s t ɑ p", "top stop", 1),
        ("t ɑ p", "top stop", 0),
        ("d ɔ ɡ _ k æ t _ d ɔ ɡ", "cat dog", 1),
    ],
)
def test_the_choice_is_the_last_thing_said(spoken, judge, script, said, choices, chosen):
    probabilities = choice_probabilities(
        spoken(runs_of(said)), [script(each) for each in choices.split()], judge
    )
    assert probabilities[chosen] > 0.85


@pytest.mark.parametrize("judge", ["learnt"], indirect=True)
def test_any_sounds_against_any_target_give_a_whole_reply(compared, script):
    @settings(max_examples=60, derandomize=True, deadline=None)
    @given(
        st.lists(st.sampled_from(["_", *ENGLISH[1:]]), max_size=14),
        st.sampled_from(["key", "/s/", "a big dog", LIST]),
    )
    def check(said, text):
        result = compared(" ".join(said), text)
        assert len(result.words) == len(text.split())
        assert all(0 <= each.score <= 1 and each.start <= each.end for each in result.sounds)
        assert result.target.frames == result.attempt.frames
        assert bool(result.trials) == (result.verdict not in ("no_speech", "other_words"))

    check()
