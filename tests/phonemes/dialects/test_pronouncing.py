from typing import get_args

import pytest

from vocaltract import Limits, Phone
from vocaltract.phonemes.alphabets.notation import Dialect, Notation
from vocaltract.phonemes.alphabets.reader import PhonemeReader
from vocaltract.phonemes.dialects.accent import Accent, Change
from vocaltract.phonemes.dialects.pronouncing import in_dialect
from vocaltract.phonemes.dialects.table import ACCENTS
from vocaltract.phonemes.script import read_script
from vocaltract.phonemes.symbols import ENGLISH
from vocaltract.phonemes.transcript import usual_symbols


def read(text=None, phonemes=None, dialect="en-GB"):
    return read_script(PhonemeReader(Notation(ENGLISH, "en"), None, dialect), Limits(), text, phonemes)


def usual(*given, **named):
    return "".join(usual_symbols(read(*given, **named).transcript))


def ways(text):
    (word,) = read(text).transcript
    return ["".join(way) for way in word]


@pytest.mark.parametrize(
    "entry",
    """car=kɑ girl=ɡəl teacher=titʃə here=hɪə chair=tʃɛə door=dɔ poor=pɔ fire=faɪə card=kɑd 4=fɔ half=hɑf
    bath=bɑθ castle=kɑsəl dance=dɑns can't=kɑnt gas=ɡæs math=mæθ classic=klæsɪk plastic=plæstɪk hand=hænd
    dog=dɑɡ want=wɑnt caught=kɔt water=wɔtə new=nju tune=tjun duke=djuk two=tu noon=nun blue=blu tu=tu
    tomato=təmɑtoʊ tomatoes=təmɑtoʊz zebra=zɛbɹə vases=vɑzɪz hurry=hʌɹi furry=fəɹi around=əɹaʊnd
    carry=kæɹi fairy=fɛəɹi very=vɛɹi story=stɔɹi orange=ɑɹəndʒ library=laɪbɹəɹi red=ɹɛd tree=tɹi
    colour=kʌlə centre=sɛntə metre=mitə favourite=feɪvəɹɪt flour=flaʊə missile=mɪsaɪl""".split(),  # noqa: SIM905
)
def test_british_words(entry):
    word, sounds = entry.split("=")
    assert usual(word) == sounds


def test_an_r_may_be_kept_and_is_demanded_before_a_vowel():
    assert ways("car") == ["kɑ", "kɑɹ"]
    assert {"ɑftɚ", "æftə", "æftɚ"} < set(ways("after"))
    for word in ("red", "tree", "carrot", "around", "hurry", "zero", "camera"):
        assert all({"ɹ", "ɝ", "ɚ"} & set(way) for way in ways(word))


def test_an_r_links_to_a_following_vowel_but_need_not():
    assert (usual("far away"), usual("far, away"), usual("far behind")[:3]) == ("fɑɹəweɪ", "fɑsiləweɪ", "fɑb")
    assert ("f", "ɑ") in read("far away").transcript[0]


@pytest.mark.parametrize(
    ("phonemes", "sounds"),
    [
        *(("/bɜːd/", "bəd"), ("b ɜː d", "bəd"), ("B ER1 D", "bəd"), ("b 3: d", "bəd"), ("/ˈfɜːri/", "fəɹi")),
        *(
            ("/kɑːʳ/", "kɑ"),
            ("/kɑː(r)/", "kɑ"),
            ("k ɑ ɹ d", "kɑd"),
            ("/hɪə/", "hɪə"),
            ("/ˈtiːtʃəʳ/", "titʃə"),
        ),
        *(("ɑ ɹ ɑ", "ɑɹɑ"), ("ɹ", "ɹ"), ("/bæθ/", "bæθ"), ("/nuː/", "nu"), ("/ˈbʌtəʳ ɪz/", "bʌtəɹɪz")),
    ],
)
def test_phonemes_lose_their_r_and_keep_their_vowels(phonemes, sounds):
    assert usual(phonemes=phonemes) == sounds


def test_phonemes_written_apart_have_the_same_ways():
    assert read(phonemes="k ɑ ɹ").transcript == [(("k",),), (("ɑ",), ("ɑ", "ɹ"))]
    assert all("ɹ" in way for word in read(phonemes="ɑ ɹ i").transcript[:-1][-1:] for way in word)


def test_timed_labels_keep_what_was_measured():
    labels = [Phone(symbol, at, at + 1) for at, symbol in enumerate(["ɜː", "ɹ", "d", "əʳ"])]
    assert usual(phonemes=labels) == "əɹdə"


def test_american_is_the_dictionary_s_own():
    assert read("car bath new", dialect="en-US") == read("car bath new", dialect=None)
    assert usual("car bath new", dialect=None) == "kɑɹbæθnu"


def test_a_guess_is_told_as_it_is_read():
    script = read("Zorbler")
    assert script.guessed[0].phonemes == usual_symbols(script.transcript)
    assert "ɹ" not in script.guessed[0].phonemes


def test_another_dialect_is_a_table():
    accent = Accent([Change("ʌ", "ʊ"), Change("ŋ", "ŋ ɡ", before="$")], {"book": "b u k"})
    script = in_dialect(read("sung books", dialect=None), accent, ENGLISH)
    assert "".join(usual_symbols(script.transcript)) == "sʊŋɡbuks"


def test_the_tables_have_every_dialect_and_only_known_symbols():
    assert set(ACCENTS) == set(get_args(Dialect))
    for accent in ACCENTS.values():
        listed = [*accent.words.values(), *(each for change in accent.changes for each in change[:2])]
        assert set(" ".join(listed).replace("|", " ").split()) <= set(ENGLISH)
