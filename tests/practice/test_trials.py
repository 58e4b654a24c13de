"""The reply, for sayings that are written out here in place of being heard."""

import csv
import io
from dataclasses import replace

import numpy as np
import pytest

import vocaltract
from vocaltract import InputError, LimitError, Limits, Phone
from vocaltract.cli.comparison_tables import print_comparison
from vocaltract.phonemes.accepting import with_accepted
from vocaltract.phonemes.alphabets.notation import Notation
from vocaltract.phonemes.alphabets.reader import PhonemeReader
from vocaltract.phonemes.script import read_script
from vocaltract.phonemes.symbols import ENGLISH
from vocaltract.phonemes.transcript import PAUSE
from vocaltract.practice.choices import read_choices
from vocaltract.practice.comparison import compare_with_choices, compare_with_transcript
from vocaltract.practice.focus import read_focus
from vocaltract.practice.hearing import Hearing
from vocaltract.practice.judge import Ruling
from vocaltract.practice.said import Extra, Said, Saying
from vocaltract.practice.sayings import Sayings

READER = PhonemeReader(Notation(ENGLISH, "en"))


def saying(script, heard, start):
    """`heard` has a symbol for each sound: - for none, ? for unsure, and +x for an extra one."""
    meant = [(symbol, at) for at, word in enumerate(script.transcript) if word != PAUSE for symbol in word[0]]
    sounds, extra = [], []
    for number, token in enumerate(heard.split()):
        times = start + number / 10, start + (number + 1) / 10
        if token.startswith("+"):
            extra.append(Extra(Phone(token[1:], *times), meant[max(len(sounds) - 1, 0)][1], len(sounds)))
            continue
        symbol, word = meant[len(sounds)]
        ruling = {
            symbol: Ruling(symbol, "right", 0.9, None),
            "-": Ruling(None, "wrong", 0, "left out", "omission"),
            "?": Ruling(None, "unsure", 0.4, "cannot tell: noise"),
        }.get(token, Ruling(token, "wrong", 0, "a cue", "substitution"))
        sounds.append(Said(Phone(symbol, *times), word, ruling))
    return Saying(sounds, extra)


@pytest.fixture
def compared(inverter, monkeypatch):
    def compare(text, *trials, focus=None):
        script = read_script(READER, Limits(), text)
        found = [saying(script, heard, 2 * number) for number, heard in enumerate(trials)]
        meant = [each.slot for one in found for each in one.sounds]
        sayings = Sayings(found, None, [], meant, meant)
        monkeypatch.setattr("vocaltract.practice.comparison.find_sayings", lambda *_: sayings)
        drawer = inverter.model("english-phonemes")
        attempt = Hearing(drawer.from_phones(meant), np.zeros(0))
        return compare_with_transcript(attempt, script, None, drawer, read_focus(focus, READER, Limits()))

    return compare


@pytest.fixture
def spoken(inverter, posteriors):
    def make(symbols):
        runs = [("sil", 10), *((each, 7) for each in symbols.split()), ("sil", 10)]
        shapes = inverter.invert(phonemes=[Phone("ə", 0, sum(frames for _, frames in runs) / 50)])
        return Hearing(shapes, np.stack([posteriors(runs)] * 2))

    return make


def test_sounds_belong_to_words(compared):
    result = compared("Stop, ice-cream!", "- t ɑ p aɪ s k w i m")
    assert [(each.text, each.start, each.end, each.verdict) for each in result.words] == [
        ("Stop", 0, 0.4, "wrong"),
        ("ice-cream", 0.4, 1, "wrong"),
    ]
    first, r = result.sounds[0], result.sounds[7]
    assert (first.word, first.letters, first.position, first.process) == (
        0,
        "S",
        "initial",
        "cluster reduction",
    )
    assert (r.word, r.letters, r.span, r.position, r.process) == (1, "r", (5, 6), "medial", "gliding")
    assert "small gap" in first.cue


def test_an_extra_sound_makes_its_word_wrong(compared):
    result = compared("a blue sky", "ə b +ə l u s k aɪ")
    assert [each.verdict for each in result.words] == ["right", "wrong", "right"]
    (extra,) = result.extra
    assert (result.verdict, extra.heard, extra.word, extra.after, extra.process) == (
        "wrong",
        "ə",
        1,
        2,
        "epenthesis",
    )
    assert compared("a blue sky", "ə b l u +t s k aɪ").extra[0].cue == 'stop after "ue"'


def test_only_the_focus_decides(compared):
    result = compared("red cat, bird", "ɹ ɛ t +ə t æ t b ɝ d", focus="r")
    assert (result.verdict, {each.verdict for each in result.words}) == ("right", {"right"})
    assert [each.symbol for each in result.sounds if each.in_focus] == ["ɹ", "ɝ"]
    assert result.sounds[2].verdict == "wrong"
    assert result.summary.percent_consonants_correct == 66.7
    assert [each.verdict for each in compared("red bird", "ɹ ɛ d b ə d", focus="r").words] == [
        "right",
        "wrong",
    ]


def test_a_drill_is_counted_and_its_last_trial_leads(compared, capsys):
    result = compared("key", "k i", "t i", "? i", "k i")
    assert [each.verdict for each in result.trials] == ["right", "wrong", "unsure", "right"]
    assert (result.verdict, result.sounds[0].start) == ("right", 6)
    summary = result.summary
    assert (summary.trials, summary.trials_right, summary.percent_trials_right) == (4, 2, 50)
    assert (summary.percent_consonants_correct, summary.processes) == (66.7, {"fronting": 1})
    print_comparison(result)
    table = capsys.readouterr().out
    assert "t for k (fronting)" in table
    assert "Trials right: 2 of 4 (50%)" in table


def test_a_list_has_results_by_sound_and_position(compared, capsys):
    result = compared("cup, key, duck, sock, zoo", "t ʌ p k i d ʌ - s ɑ t ? ?")
    rows = list(csv.reader(io.StringIO(result.as_csv().decode("utf-8-sig"))))
    assert ["k", "initial", "1", "1", "0", "50.0", "t (1)", "fronting (1)", "cup"] in rows
    final = next(row for row in rows if row[:2] == ["k", "final"])
    assert final[5:7] + final[8:] == ["0.0", "omitted (1), t (1)", "duck, sock"]
    assert rows[-1][:6] == ["all consonants", "", "4", "3", "1", "57.1"]
    print_comparison(result)
    assert "Consonants correct: 4 of 7 (57.1%), and 1 unsure" in capsys.readouterr().out


def test_text_stays_text_in_a_spreadsheet(compared):
    rows = list(csv.reader(io.StringIO(compared("=1", "i t w ə l z w ʌ n").as_csv().decode())))
    assert [row[-1] for row in rows if row[0] == "k"] == ["'=1"]


def test_long_shapes_are_thinned_in_the_document(compared):
    result = compared("key", "k i")
    long = result.attempt.at_frames(np.zeros(18_000, np.intp))
    document = replace(result, attempt=long, target=long).as_dict()
    assert (document["target"]["frame_rate"], len(document["attempt"]["contours"]["tongue"])) == (5, 1800)
    assert result.as_dict()["attempt"]["frame_rate"] == 50


def test_an_empty_room_has_no_trials_and_no_likely_choice():
    reply = vocaltract.compare(np.zeros(8000), choices=["key", "tea"], sample_rate=16_000).as_dict()
    assert (reply["verdict"], reply["trials"], reply["chosen"]["probability"]) == ("no_speech", [], 0)
    assert (reply["summary"]["percent_consonants_correct"], reply["words"][0]["verdict"]) == (None, "unsure")


def test_the_nearest_choice_becomes_the_target(inverter, spoken):
    judge, drawer = inverter.judge(inverter.model("english-audio")), inverter.model("english-phonemes")
    scripts = read_choices("key, tea;\n/si/, key,", READER, Limits())
    result = compare_with_choices(spoken("t i"), scripts, judge, drawer, frozenset("k"))
    assert (result.chosen.text, result.words[0].text, result.verdict) == ("tea", "tea", "right")
    assert len(result.choices) == 3
    assert result.chosen.probability > 0.8


@pytest.mark.parametrize(
    ("text", "accept"),
    [
        *(("bath", "bath=/bɑf/"), ("Bath!", " BATH = /bɑθ/ /bɑːf/ ;"), ("bath", "/bæf/, [bɑf]")),
        *(("bath", {"bath": ["/bæf/", "/B AA F/"]}), ("/b æ θ/", "/bɑf/"), ("bath", "bath=bat|boff")),
    ],
)
def test_an_accepted_pronunciation_is_right(inverter, spoken, text, accept):
    judge, drawer = inverter.judge(inverter.model("english-audio")), inverter.model("english-phonemes")
    script = read_script(READER, Limits(), text)
    (wider,) = with_accepted([script], accept, READER, Limits())
    for said, verdict in (("b ɑ f", "right"), ("b æ θ", "right"), ("b æ k", "wrong")):
        assert compare_with_transcript(spoken(said), wider, judge, drawer).verdict == verdict
    assert compare_with_transcript(spoken("b ɑ f"), script, judge, drawer).verdict != "right"


@pytest.mark.parametrize(
    ("focus", "sounds"),
    [
        *(("r", "ɹ ɝ ɚ"), ("/ɹ/", "ɹ ɝ ɚ"), ("R", "ɹ ɝ ɚ"), ("ar", "ɹ ɝ ɚ"), ("er", "ɝ ɚ"), ("th", "θ ð")),
        *(("s, z", "s z"), ("s/z", "s z"), ("/s/ and /z/", "s z"), (["s", "z"], "s z"), ("/θ/", "θ")),
        *(("sh", "ʃ"), ("/sh/", "ʃ"), ("CH JH", "tʃ dʒ"), ("DH", "ð"), ("g", "ɡ"), ("/j/", "j"), ("y", "j")),
        *(("j", "dʒ j"), ("st", "s t"), ("IY1", "i"), ("ee", "i"), ("iː", "i"), ("t͡ʃ", "tʃ"), (" ", "")),
    ],
)
def test_focus_is_read_as_therapists_type_it(focus, sounds):
    assert read_focus(focus, READER, Limits()) == set(sounds.split())


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"text": "key", "focus": "r"}, "no sound of the focus.* k i"),
        ({"text": "car", "focus": "r", "dialect": "en-GB"}, "no sound of the focus"),
        ({"text": "key", "focus": "key"}, "'key' is not a sound"),
        ({"text": "key", "focus": "k" * 300}, "longer than 200"),
        ({"choices": "key"}, "two or more"),
        ({"choices": "key tea"}, "with commas"),
        ({"choices": "key, чай"}, "In the choice 'чай'"),
        ({"choices": "key, tea", "text": "key"}, "in place of a target"),
        ({"text": "bath", "accept": "both=/bɑf/"}, "'both', which is not a word of the target"),
        ({"text": "a bath", "accept": "/bɑf/"}, "which word"),
        ({"text": "bath", "accept": "bath /bɑf/"}, "cannot be read"),
        ({"text": "bath", "accept": "bath=/bɑf"}, "not closed"),
        ({"text": "bath", "accept": "bath="}, "nothing is listed"),
        ({"text": "bath", "accept": "bath=/bɑχ/"}, "for 'bath': Unknown phoneme"),
        ({"text": "bath", "accept": "bath=bɑf"}, "between slashes"),
        ({"text": "bath", "accept": "bath=baaph"}, "not in the dictionary"),
        ({"text": "a bath", "accept": "a=/ə/ bath=/bɑf/"}, "put a comma"),
        ({"text": "bath", "target": b"x", "accept": "bath=/bɑf/"}, "model recording"),
    ],
)
def test_refusals_name_the_cause(given, cause):
    with pytest.raises(InputError, match=cause):
        vocaltract.compare(np.zeros(8000), sample_rate=16_000, **given)


@pytest.mark.parametrize(
    "given", [{"choices": list(map(str, range(25)))}, {"text": "bath", "accept": "bath=" + "/bɑf/" * 9}]
)
def test_lists_have_limits(given):
    with pytest.raises(LimitError):
        vocaltract.compare(np.zeros(8000), sample_rate=16_000, **given)
