import pytest
from hypothesis import given
from hypothesis import strategies as st

from vocaltract import InputError, Limits
from vocaltract.phonemes.alphabets.notation import Notation
from vocaltract.phonemes.alphabets.reader import PhonemeReader
from vocaltract.phonemes.script import read_script
from vocaltract.phonemes.symbols import ENGLISH
from vocaltract.phonemes.text.letters import letter_spans
from vocaltract.phonemes.written_words import written_words


def read(text, dialect=None):
    return read_script(PhonemeReader(Notation(ENGLISH, "en"), None, dialect), Limits(), text)


def letters(text, dialect=None):
    script, found = read(text, dialect), []
    for word, writing in zip(script.transcript, script.writings, strict=True):
        own = script.text[writing.start : writing.end]
        found += [own[start:end] for start, end in letter_spans(own, writing.kind, word[0])]
    return "|".join(found)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *(("stop", "s|t|o|p"), ("cake", "c|a|k"), ("knight", "kn|igh|t"), ("box", "b|o|x|x")),
        *(("queen", "q|u|ee|n"), ("cute", "c|u|u|t"), ("giraffe", "g|ir|a|ff"), ("ball", "b|a|ll")),
        *(("jumped", "j|u|m|p|ed"), ("seeing", "s|ee|i|ng"), ("carry", "c|a|rr|y"), ("Don’t", "D|o|n|t")),
        *(("apple", "a|pp|le|le"), ("rhythm", "rh|y|th|m|m"), ("two", "t|o"), ("sssnake", "sss|n|a|k")),
        *(
            ("2", "2|2"),
            ("Peppa", "P|e|pp|a"),
            ("TV", "T|T|V|V"),
            ("'em", "e|m"),
            ("nai\u0308ve", "n|a|i\u0308|v"),
        ),
        *(("ﬁt é /ˈtʃiːz/", "ﬁ|ﬁ|t|é|tʃ|iː|z"), ("/t͡ʃəʊk/", "t͡ʃ|əʊ|k"), ("/tSi:z/", "tS|i:|z")),
    ],
)
def test_each_sound_has_its_letters(text, expected):
    assert letters(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("card", "c|ar|d"),
        ("girl", "g|ir|l"),
        ("fairy", "f|ai|ai|r|y"),
        ("/bɜːd/", "b|ɜː|d"),
        ("/kɑɹd/", "k|ɑ|d"),
    ],
)
def test_a_british_r_is_silent(text, expected):
    assert letters(text, "en-GB") == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('"Key," tea;car!', ["Key", "tea", "car"]),
        ("an ice-cream for $5 million", ["an", "ice-cream", "for", "$5 million"]),
        ("say /k i/ or /ðə kæt/", ["say", "k i", "or", "ðə", "kæt"]),
        ("/K-AE-T D-AO-G/", ["K-AE-T", "D-AO-G"]),
        ("/k i # t i/", ["k i", "t i"]),
    ],
)
def test_words_are_as_a_reader_counts_them(text, expected):
    assert [word.text for word in written_words(read(text))] == expected


def test_a_long_string_of_phonemes_is_divided_too():
    assert letter_spans("ˈtʃiːz" * 500, "phonemes", ["tʃ", "i", "z"] * 500)[-2:] == [
        (2997, 2999),
        (2999, 3000),
    ]


@given(st.text("aeirstxAQ '’-/,.12½éæﬁ\u0301\u200bɜːʃ¨", max_size=14), st.sampled_from([None, "en-GB"]))
def test_any_text_that_is_read_gives_every_sound_some_letters(text, dialect):
    try:
        script = read(text, dialect)
    except InputError:
        return
    for word in written_words(script):
        for part in word.parts:
            start, end, kind = script.writings[part]
            assert word.start <= start < end <= word.start + len(word.text)
            for way in script.transcript[part]:
                spans = letter_spans(script.text[start:end], kind, way)
                assert len(spans) == len(way)
                assert all(0 <= first < last <= end - start for first, last in spans)
