"""A listener who knows the IPA chart and English follows each cue. Neither is taken from the code."""

import re
from itertools import permutations

import pytest

from vocaltract import Phone
from vocaltract.phonemes.symbols import ENGLISH
from vocaltract.phonemes.text.lexicon import pronunciations
from vocaltract.practice.cues import cue_between, cue_for_extra, cue_for_omission

# fmt: off
CHART = {
    ("lips", "stop"): "p b", ("ridge", "stop"): "t d", ("back", "stop"): "k ɡ",
    ("lips", "nasal"): "- m", ("ridge", "nasal"): "- n", ("back", "nasal"): "- ŋ",
    ("lip on teeth", "hiss"): "f v", ("teeth", "hiss"): "θ ð", ("ridge", "hiss"): "s z",
    ("behind ridge", "hiss"): "ʃ ʒ", ("behind ridge", "stop and hiss"): "tʃ dʒ", ("open", "breath"): "h -",
    ("ridge", "sides"): "- l", ("bunched", "smooth"): "- ɹ", ("middle", "smooth"): "- j",
    ("rounded", "smooth"): "- w",
}
# Height from 0 (open) to 3, backness from 0 (front) to 2, rounding, and where a diphthong ends.
VOWELS = {
    "i": (3, 0, 0, None), "ɪ": (2.5, 0, 0, None), "eɪ": (2, 0, 0, "ee"), "ɛ": (1, 0, 0, None),
    "æ": (0, 0, 0, None), "ɑ": (0, 2, 0, None), "ɔ": (1, 2, 1, None), "oʊ": (2, 2, 1, "oo"),
    "ʊ": (2.5, 2, 1, None), "u": (3, 2, 1, None), "ʌ": (1, 1.5, 0, None), "ə": (1.5, 1, 0, None),
    "aɪ": (0, 1, 0, "ee"), "aʊ": (0, 1, 0, "oo"), "ɔɪ": (1, 2, 1, "ee"),
}
MEANINGS = {
    "lips together": {"place": "lips"}, "teeth on the lower lip": {"place": "lip on teeth"},
    "between the teeth": {"place": "teeth"}, "just behind the teeth": {"place": "ridge"},
    "back, .*lips pushed out": {"place": "behind ridge"}, "back of the tongue up": {"place": "back"},
    "middle of the tongue up": {"place": "middle"}, "lips small and round": {"place": "rounded"},
    "bunch it up": {"place": "bunched"}, "just breathe out": {"place": "open", "air": "breath"},
    "pop it out": {"air": "stop"}, "then let it hiss": {"air": "stop and hiss"}, "small gap": {"air": "hiss"},
    "hum through the nose": {"air": "nasal"}, "round the sides": {"air": "sides"},
    "without touching": {"air": "smooth"}, "voice on": {"voiced": True}, "voice off": {"voiced": False},
}
# fmt: on
CONSONANTS = {
    symbol: {"place": place, "air": air, "voiced": bool(voiced)}
    for (place, air), pair in CHART.items()
    for voiced, symbol in enumerate(pair.split())
    if symbol != "-"
}
R_VOWELS = ("ɝ", "ɚ")
PAIRS = list(permutations(ENGLISH[1:], 2))


def mouth_of(symbol):
    return dict(
        CONSONANTS.get("ɹ" if symbol in R_VOWELS else symbol, {"place": "", "air": "smooth", "voiced": True})
    )


def followed(mouth, cue):
    for step in cue.split("; "):
        known = [change for phrase, change in MEANINGS.items() if re.search(phrase, step)]
        # The velum alone turns a stop into a nasal, and back.
        if "air out through the nose" in step and mouth["air"] == "stop":
            known.append({"air": "nasal"})
        if "not the nose" in step:
            known.append({"air": "stop"} if mouth["air"] == "nasal" else {})
        assert known or re.fullmatch("lips (apart|less round)|.* the r .*", step), step
        for change in known:
            mouth |= change
    return mouth


def test_the_charts_here_have_every_sound():
    assert {*CONSONANTS, *VOWELS, *R_VOWELS} == set(ENGLISH[1:])


def test_following_a_cue_gives_the_consonant():
    for said, meant in PAIRS:
        if meant not in VOWELS:
            assert followed(mouth_of(said), cue_between(said, meant)) == mouth_of(meant), (said, meant)


def test_a_cue_asks_for_nothing_that_is_right_already():
    for said, meant in permutations(CONSONANTS, 2):
        cue = cue_between(said, meant)
        for phrase, change in MEANINGS.items():
            assert not (re.search(phrase, cue) and change.items() <= CONSONANTS[said].items()), (said, meant)


def test_a_vowel_s_cue_names_each_clear_difference_and_none_the_wrong_way():
    moves = [("lower", "higher", 2), ("further forward", "further back", 1.5), ("less round", "rounder", 1)]
    for said, meant in permutations(VOWELS, 2):
        cue = cue_between(said, meant)
        for (less, more, clear), start, end in zip(moves, VOWELS[said], VOWELS[meant], strict=False):
            assert (more in cue or end - start < clear) and (less in cue or start - end < clear), (
                said,
                meant,
            )
            assert not (more in cue and end < start) and not (less in cue and end > start), (said, meant)
        if (glide := VOWELS[meant][3]) != VOWELS[said][3]:
            assert (f'slide to "{glide}"' if glide else "still") in cue


def test_a_vowel_s_cue_ends_in_a_word_that_has_it():
    for said, meant in PAIRS:
        if meant in VOWELS:
            word = re.search(r'as in "(\w+)"$', cue := cue_between(said, meant))[1]
            assert next(each for each in pronunciations(word)[0] if each not in CONSONANTS) == meant
            assert ("no r" in cue) == (said in ("ɹ", *R_VOWELS))
    assert cue_between("i", "ɑ", "o").endswith('"hot"')


@pytest.fixture(scope="module")
def drawn(inverter):
    """Measures of each sound between two neutral vowels. A diphthong is taken near its start."""

    def measures(symbol):
        shapes = inverter.invert(phonemes=[Phone("ə", 0, 0.2), Phone(symbol, 0.2, 0.4), Phone("ə", 0.4, 0.6)])
        frame = 12 if VOWELS.get(symbol, [None])[-1] else 15
        tongue = shapes.contours["tongue"][frame]
        own = {name: values[frame] for name, values in shapes.tract_variables.items()}
        return (
            own
            | {"top": tongue[:, 1].max(), "front": tongue[:, 0].min(), "x": tongue[:, 0].mean()}
            | {
                "top_x": tongue[tongue[:, 1].argmax(), 0],
                "back_top": tongue[tongue[:, 0] > 42, 1].max(),
            }
        )

    return {symbol: measures(symbol) for symbol in ENGLISH[1:]}


# What the picture must show, given the millimetres before and after.
SEEN = {
    "lips together": lambda old, new: new["lip_aperture"] < 0.3,
    "teeth on the lower lip": lambda old, new: new["lip_aperture"] < 3,
    "lips apart": lambda old, new: new["lip_aperture"] > old["lip_aperture"] + 2,
    "between the teeth": lambda old, new: new["front"] < 0,
    "tongue tip up": lambda old, new: new["tongue_tip_degree"] < 2,
    "tip further back": lambda old, new: new["tongue_tip_place"] > old["tongue_tip_place"],
    "tip further forward": lambda old, new: new["tongue_tip_place"] < old["tongue_tip_place"],
    "tip down": lambda old, new: new["tongue_tip_degree"] > 4,
    "pull the tongue back": lambda old, new: new["tongue_tip_place"] > old["tongue_tip_place"],
    "back of the tongue up": lambda old, new: new["tongue_body_degree"] < 0.3,
    "middle of the tongue up": lambda old, new: new["top"] > 2,
    "lips (pushed out|small and round)": lambda old, new: new["lip_protrusion"] > 11,
    "lips rounder": lambda old, new: new["lip_protrusion"] > old["lip_protrusion"],
    "lips less round": lambda old, new: new["lip_protrusion"] < old["lip_protrusion"],
    "lips round;": lambda old, new: new["lip_protrusion"] > 9.5,
    "tongue high[ ;]": lambda old, new: new["top"] > -3,
    "tongue low[ ;]": lambda old, new: new["top"] < -3,
    "small gap": lambda old, new: min(new["tongue_tip_degree"], new["lip_aperture"]) < 3,
    "through the nose": lambda old, new: new["velum_opening"] > 2,
    "not the nose": lambda old, new: new["velum_opening"] < 1,
}
SEEN_BETWEEN_VOWELS = {
    "front of the tongue higher": lambda old, new: new["tongue_tip_degree"] < old["tongue_tip_degree"],
    "back of the tongue higher": lambda old, new: new["back_top"] > old["back_top"],
    "tongue lower": lambda old, new: (
        new["back_top"] < old["back_top"]
        or new["top"] < old["top"]
        or new["tongue_tip_degree"] > old["tongue_tip_degree"]
    ),
    # The whole tongue moves, or its highest point.
    "tongue further back": lambda old, new: new["x"] > old["x"] or new["top_x"] > old["top_x"],
    "tongue further forward": lambda old, new: new["x"] < old["x"] or new["top_x"] < old["top_x"],
}


def test_cues_agree_with_the_picture(drawn):
    wrong = [
        (said, meant, phrase)
        for said, meant in PAIRS
        for phrase, holds in (SEEN | (SEEN_BETWEEN_VOWELS if {said, meant} <= VOWELS.keys() else {})).items()
        if re.search(phrase, cue_between(said, meant)) and not holds(drawn[said], drawn[meant])
    ]
    assert wrong == []


def test_a_sound_that_was_left_out_is_described_in_full():
    for symbol in CONSONANTS:
        start, steps = cue_for_omission(symbol, "").split(": ")
        assert start == "this sound was left out"
        assert followed(mouth_of("ə"), steps) == mouth_of(symbol)
    assert cue_for_omission("a~", "a~") == "this sound was left out"


def test_an_extra_sound_is_placed_by_the_letters_beside_it():
    assert cue_for_extra("b", "l") == 'go straight from "b" to "l", with nothing between'
    assert (cue_for_extra(None, "t"), cue_for_extra("ow", None)) == (
        'start straight on "t"',
        'stop after "ow"',
    )
