import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from vocaltract.errors import InputError, LimitError
from vocaltract.limits import Limits
from vocaltract.phonemes.notation import Notation
from vocaltract.phonemes.symbols import ARPABET, ENGLISH

NOTATION = Notation(ENGLISH, "en")
FRENCH = Notation(["sil", "@", "2", "a", "a~", "E", "E/", "g", "l", "p", "p_cl", "R", "S", "s", "ɔ̃", "ç"])
sounds = st.lists(st.sampled_from(ENGLISH[1:]), min_size=1, max_size=12)


def read(text, alphabet=None, notation=NOTATION):
    return " ".join(symbol for group in notation.sequence(text, alphabet) for symbol in group)


@pytest.mark.parametrize(
    "text",
    [
        "tʃ i z b ɝ ɡ ɚ",
        "tʃizbɝɡɚ",
        "/ˈtʃiːzˌbɝːɡɚ/",
        "[ˈt͡ʃʰiz.bɜ˞.ɡə˞]",
        "t͜ʃi:z 'bɝgɚ",
        "ʧiz-bɝɡɚ",
        "\ufeff tʃ,\u00a0i,\tz, b, ɝ, ɡ, ɚ\r\n",
        "/tʃiz/ /bɝɡɚ/",
        "CH IY1 Z B ER2 G ER0",
        "ch iy1 z b er2 g er0",
        "{CH IY Z} {B ER G AXR}",
        "/Ch-Iy1-z-b-ER-g-er0/",
    ],
)
def test_ways_to_write_one_word(text):
    assert read(text) == "tʃ i z b ɝ ɡ ɚ"


@pytest.mark.parametrize(
    ("text", "alphabet", "expected"),
    [
        ("a e o r", None, "ɑ eɪ oʊ ɹ"),
        ("aja", None, "ɑ j ɑ"),
        ("aɪ", None, "aɪ"),
        ("t ʃ", None, "t ʃ"),
        ("t.ʃ", None, "t ʃ"),
        ("ˈbʌɾɚ", None, "b ʌ d ɚ"),
        ("ɡəʊ", None, "ɡ oʊ"),
        ("ˈbɑɫ̩", None, "b ɑ l"),
        ("pápà", None, "p ɑ p ɑ"),
        ("s", None, "s"),
        ("S", None, "s"),
        ("sh", None, "ʃ"),
        ("sh", "ipa", "s h"),
        ("aw", None, "aʊ"),
        ("y", "arpabet", "j"),
        ("AH0 AH1", None, "ə ʌ"),
        ("sil AA sp P AA SIL", None, "sil ɑ sil p ɑ sil"),
        ("sil ɑ sp ɑ # ɑ", None, "sil ɑ s p ɑ sil ɑ"),
        ("/sil/", None, "s i l"),
    ],
)
def test_readings(text, alphabet, expected):
    assert read(text, alphabet) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("ɑ ʘ ɑ", "'ʘ' at position 2"),
        ("ɑʁɑ", "'ʁ' in 'ɑʁɑ'"),
        ("s̪ i", "'s̪' at position 1"),
        ("ɑ̃", "'ɑ̃'"),
        ("AA P QX AA", "'QX' at position 3"),
        ("AA3 P", "'AA3' at position 1"),
        ("AA p ɑ", "cannot be mixed"),
        ("y", "'y'"),
        ("", "no phonemes"),
        ("/ˈ/", "no phonemes"),
    ],
)
def test_refusals_name_the_symbol(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("S a~ p_cl p @", "S a~ p_cl p @"),
        ("Sa~p_clp@", "S a~ p_cl p @"),
        ("l E/ # l E", "l E/ sil l E"),
        ("/lE/", "l E"),
        ("/ l E/ /", "l E/"),
        ("ɡ 2", "g 2"),
        (unicodedata.normalize("NFD", "çɔ̃"), "ç ɔ̃"),
        ("S R", "S R"),
    ],
)
def test_another_inventory(text, expected):
    assert read(text, notation=FRENCH) == expected


def test_english_spellings_belong_to_english():
    with pytest.raises(InputError, match="Unknown phoneme 'r'"):
        read("r a", notation=FRENCH)
    with pytest.raises(InputError, match="needs an English model"):
        read("AA", "arpabet", FRENCH)


def test_labels_of_intervals():
    groups = NOTATION.labels(["", "sp", "aj", " tʰ ", "p_cl", "ts", "SIL"])
    assert groups == [("sil",), ("sil",), ("aɪ",), ("t",), ("p",), ("t", "s"), ("sil",)]
    assert NOTATION.labels(["h#", "pcl", "p", "ix"]) == [("sil",), ("p",), ("p",), ("ɪ",)]


@pytest.mark.parametrize("text", ["ɑ " * 11, "ɑ" * 11, "AA " * 11, "." * 1000])
def test_limit(text):
    with pytest.raises(LimitError, match="10 phonemes"):
        NOTATION.sequence(text, limits=Limits(max_phonemes=10))


@given(sounds)
def test_output_reads_back(symbols):
    assert read(" ".join(symbols)) == " ".join(symbols)


@given(sounds)
def test_nothing_is_lost_without_spaces(symbols):
    assert read(f"/{''.join(symbols)}/", "ipa").replace(" ", "") == "".join(symbols)


@given(sounds, st.data(), st.sampled_from(["{}", "/{}/", "[{}]"]), st.sampled_from(["NFC", "NFD"]))
def test_marks_change_nothing(symbols, data, brackets, form):
    marked = [
        data.draw(st.sampled_from(["", "ˈ", "ˌ", "'"]))
        + data.draw(st.sampled_from(["", "\u0361"])).join(symbol.replace("ɡ", "g"))
        + data.draw(st.sampled_from(["", "ː", ":", "\u0301", "."]))
        for symbol in symbols
    ]
    assert read(unicodedata.normalize(form, brackets.format(" ".join(marked)))) == " ".join(symbols)


@given(st.lists(st.sampled_from(sorted(ARPABET)), max_size=8), st.sampled_from([str.upper, str.lower]))
def test_arpabet_in_either_case(codes, case):
    text = case(" ".join(code + "1" * (code[0] in "AEIOU") for code in ["AA", *codes]))
    assert read(text) == " ".join(ARPABET[code] for code in ["AA", *codes])


@given(sounds, st.sampled_from("ʘǃxqɣʁ5€漢"), st.integers(0, 12), st.sampled_from(["", " "]))
def test_an_unknown_symbol_is_never_skipped(symbols, unknown, place, space):
    with pytest.raises(InputError, match=unknown):
        read(space.join(["ɑ", *symbols[:place], unknown, *symbols[place:]]))


@given(st.text(max_size=20) | st.text("ɑaptʃSHIY01/[]ˈː_# \u0361\u0303", max_size=12))
def test_any_text_gives_known_symbols_or_an_input_error(text):
    try:
        assert set(read(text).split()) <= set(ENGLISH)
    except InputError as error:
        assert "phoneme" in str(error) or "ARPAbet" in str(error)
