import gzip
import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from vocaltract.errors import InputError, LimitError
from vocaltract.limits import Limits
from vocaltract.phonemes.alphabets.notation import Notation
from vocaltract.phonemes.alphabets.reader import PhonemeReader
from vocaltract.phonemes.remarks import Guess
from vocaltract.phonemes.symbols import ENGLISH
from vocaltract.phonemes.text import lexicon
from vocaltract.phonemes.text.english import read_text
from vocaltract.phonemes.transcript import usual_symbols

READER = PhonemeReader(Notation(ENGLISH, "en"))


def said(text):
    return " ".join(usual_symbols(read_text(text, READER).transcript))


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
        ("2/3", "two thirds"),
        ("¾ or 1/2", "three quarters or one half"),
        ("1 1/2 or 2½", "one and a half or two and a half"),
        ("24/7", "twenty four seven"),
        ("$5 million", "five million dollars"),
        ("£2.5bn", "two point five billion pounds"),
        ("$0.99 or 5€", "ninety nine cents or five euros"),
        ("-5°C", "minus five degrees celsius"),
        ("1 kg in 10km", "one kilogram in ten kilometers"),
        ("3:00", "three o'clock"),
        ("pages 5–10", "pages five to ten"),
        ("No. 5 or #6", "number five or number six"),
        ("No. I did", "no, I did"),
        ("Jan. 5", "January fifth"),
        ("St. Louis", "saint Louis"),
        ("Visit St. Louis", "visit saint Louis"),
        ("Main St. is long", "main street is long"),
        ("on Elm Dr.", "on elm drive"),
        ("Mt. Everest vs. Ft. Worth", "mount Everest versus fort Worth"),
        ("and/or", "and or"),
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
        ("the кот and the ʃip", "'кот', 'ʃip'"),
        ("la" * 50, "dictionary"),
        ("say /hed/", "In '/hed/', which is read as phonemes"),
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
        read_text("rabbit " * 3, READER, Limits(max_phonemes=10))


def test_words_need_an_english_model():
    french = PhonemeReader(Notation(["sil", "l", "a"], "fr"))
    with pytest.raises(InputError, match="English model"):
        read_text("lapin", french)
    assert read_text("/la/", french).transcript == [(("l", "a"),)]


@given(st.text(max_size=20) | st.from_regex(r"[$£]?[0-9]{1,20}([.,:][0-9]{1,4})?(th|s|%)?", fullmatch=True))
def test_any_text_gives_known_symbols_or_an_input_error(text):
    try:
        assert set(said(text).split()) <= set(ENGLISH)
    except InputError as error:
        assert re.search("dictionary|no words|read as phonemes", str(error))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A B C", "eɪ b i s i"),
        ("a b c", "eɪ b i s i"),
        ("C-A-T", "s i eɪ t i"),
        ("A is", "eɪ ɪ z"),
        ("Am I a cat", "æ m aɪ ə k æ t"),
        ("A cat", "ə k æ t"),
        ("a B", "ə b i"),
        ("a T-shirt", "ə t i ʃ ɝ t"),
        ("ba ma ka ca", "b ɑ m ɑ k ɑ k ɑ"),
        ("PA TA BA", "p ɑ t ɑ b ɑ"),
        ("my BA", "m aɪ b i eɪ"),
        ("puhtuhkuh", "p ʌ t ʌ k ʌ"),
        ("aba ipi", "ɑ b ɑ i p i"),
        ("Ava", "eɪ v ə"),
        ("hi banana", "h aɪ b ə n æ n ə"),
        ("th ch str", "θ tʃ s t ɹ"),
        ("sssss shhh aaa mmm", "s ʃ ɑ m"),
        ("sssnake mooooo nooo", "s n eɪ k m u n oʊ"),
        ("the NHS", "ð ə ɛ n eɪ tʃ ɛ s"),
        ("roo wug", "ɹ u w ʌ ɡ"),
        ("/s/", "s"),
        ("/ ʃ i /", "ʃ i"),
        ("a /s/, not /θ ɪ/-", "ə s sil n ɑ t θ ɪ"),
        ("/k/ 2/3", "k t u θ ɝ d z"),
    ],
)
def test_letters_drills_and_phonemes(text, expected):
    assert said(text) == expected


def test_guesses_are_listed_once_as_written():
    assert read_text("Peppa Pig, Peppa's ba, Peppa!", READER).guessed == [
        Guess("Peppa", ["p", "ɛ", "p", "ə"]),
        Guess("Peppa's", ["p", "ɛ", "p", "ə", "z"]),
    ]


def test_each_word_knows_where_it_was_written():
    script = read_text("pay  $5 million for\n/ʃ i/ café-bars", READER)
    assert [" ".join(script.written[each.start : each.stop]) for each in script.places] == [
        *("pay", "$5 million", "for", "/ʃ", "i/", "café-bars", "café-bars")
    ]


def test_the_other_readings_of_a_number_are_kept_for_the_sound_to_choose():
    (word,) = read_text("105", READER).transcript
    assert [" ".join(way) for way in word] == [said("one hundred five"), said("one hundred and five")]


@given(st.text("abcehilosty'", min_size=1, max_size=12).filter(lambda word: word.strip("'")))
def test_any_spelling_gets_sounds(word):
    assert set(said(word).split()) <= set(ENGLISH[1:])


def test_plain_words_load_neither_the_number_speller_nor_the_network():
    code = (
        "import sys, vocaltract; from vocaltract.phonemes.text.letter_to_sound import _session;"
        "vocaltract.invert(text='a cat');"
        "print('unicode_rbnf' in sys.modules, _session.cache_info().currsize)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["False", "0"]
