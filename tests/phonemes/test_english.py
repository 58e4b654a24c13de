import gzip
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from vocaltract.errors import InputError, LimitError
from vocaltract.limits import Limits
from vocaltract.phonemes import lexicon
from vocaltract.phonemes.english import read_text
from vocaltract.phonemes.notation import Notation
from vocaltract.phonemes.symbols import ENGLISH
from vocaltract.phonemes.transcript import usual_symbols

NOTATION = Notation(ENGLISH, "en")


def said(text):
    return " ".join(usual_symbols(read_text(text, NOTATION)))


def test_pronunciations():
    assert lexicon.pronunciations("Rabbit")[0] == ("ɹ", "æ", "b", "ə", "t")
    assert lexicon.pronunciations("read") == [("ɹ", "ɛ", "d"), ("ɹ", "i", "d")]
    assert lexicon.pronunciations("'bout") and lexicon.pronunciations("zywicki")
    assert [lexicon.pronunciations(word) for word in ("", "rabbi t", "zzzzz", "read(2)")] == [[]] * 4


def test_the_dictionary_is_sorted_for_searching():
    lines = gzip.decompress(Path(lexicon.__file__).with_name("cmudict.txt.gz").read_bytes()).splitlines()
    headwords = [line.split()[0].partition(b"(")[0] for line in lines]
    assert headwords == sorted(headwords)


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("  “Don’t!”\r\n", "don't"),
        ("\ufeff‘Red’\u00a0RAB\u00adBIT…", "red rabbit"),
        ("rabbit-hole", "rabbit hole"),
        ("café naïve ﬁsh", "cafe naive fish"),
        ("the cats' *bones*", "the cats bones"),
        ("Mr. Fox & Dr. Who", "mister fox and doctor who"),
        ("U.S.", "you ess"),
        ("3 cats", "three cats"),
        ("1,204,015", "one million two hundred four thousand fifteen"),
        ("21st 12th 30th", "twenty first twelfth thirtieth"),
        ("in 1984", "in nineteen eighty four"),
        ("2005", "two thousand five"),
        ("the 1990s", "the nineteen nineties"),
        ("3.14", "three point one four"),
        ("$1.50", "one dollar fifty"),
        ("50%", "fifty percent"),
        ("at 3:05", "at three oh five"),
        ("007", "zero zero seven"),
        ("5 stars", "five stars"),
    ],
)
def test_text_as_people_type_it(text, plain):
    assert said(text) == said(plain)


def test_punctuation_between_words_is_a_pause():
    assert said("...Go, go — go?!") == "ɡ oʊ sil ɡ oʊ sil ɡ oʊ"


def test_plurals_and_possessives_that_the_dictionary_lacks():
    assert said("giraffe's") == said("giraffe") + " s"
    assert said("crayfishes") == said("crayfish") + " ɪ z"
    assert said("walrus's") == said("walrus") + " ɪ z"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("the wabbitt and the Zxqv", "'wabbitt', 'zxqv'"),
        ("cat 猫", "'猫'"),
        ("", "no words"),
        (" ?! ", "no words"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(InputError, match=message):
        said(text)


def test_limit():
    with pytest.raises(LimitError):
        read_text("rabbit " * 3, NOTATION, Limits(max_phonemes=10))


def test_text_needs_an_english_model():
    with pytest.raises(InputError, match="English model"):
        read_text("lapin", Notation(["sil", "l"], "fr"))


@given(st.text(max_size=20) | st.from_regex(r"[$£]?[0-9]{1,20}([.,:][0-9]{1,4})?(th|s|%)?", fullmatch=True))
def test_any_text_gives_known_symbols_or_an_input_error(text):
    try:
        assert set(said(text).split()) <= set(ENGLISH)
    except InputError as error:
        assert "dictionary" in str(error) or "no words" in str(error)
