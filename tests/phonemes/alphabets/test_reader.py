import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from vocaltract.errors import InputError, LimitError
from vocaltract.limits import Limits
from vocaltract.phonemes.alphabets.notation import Notation
from vocaltract.phonemes.alphabets.reader import PhonemeReader
from vocaltract.phonemes.symbols import ARPABET, ENGLISH

NOTATION = Notation(ENGLISH, "en")
FRENCH = Notation(["sil", "@", "2", "a", "a~", "E", "E/", "g", "l", "p", "p_cl", "R", "S", "s", "ɔ̃", "ç"])
sounds = st.lists(st.sampled_from(ENGLISH[1:]), min_size=1, max_size=12)


def read(text, alphabet=None, notation=NOTATION, dialect=None):
    groups = PhonemeReader(notation, alphabet, dialect).sequence(text)
    return " ".join(symbol for _, group in groups for symbol in group)


def tier(labels, **options):
    return " ".join("+".join(group) for group in PhonemeReader(NOTATION, **options).labels(labels.split()))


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
        "tS i: z b 3` g @`",
        '/"tSi:z%b3:`g@`/',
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
        ("k { t", None, "k æ t"),
        ("k{t", None, "k æ t"),
        ("T V m", None, "θ ʌ m"),
        ("T V M", None, "t v m"),
        ("S", "sampa", "ʃ"),
        ("h e d", "sampa", "h ɛ d"),
        ("dh ah k ae t ns sh ow", None, "ð ʌ k æ t sil ʃ oʊ"),
        ("k i noise spn ?", None, "k i sil ? ?"),
        ("ax-h q", None, "ə t"),
        ("/ˈlet̬.ɚ/", None, "l ɛ d ɚ"),
        ("/ˈtiː.tʃəʳ/", None, "t i tʃ ɚ"),
        ("/kɑː(r)/ /bɜːrd/", None, "k ɑ ɹ b ɝ d"),
        ("/ˈbʌt.ᵊn/", None, "b ʌ t ə n"),
        ("[ˈbʌʔn̩]", None, "b ʌ t n"),
        ("ʔʌʔoʊ", None, "ʌ oʊ"),
        ("/kait/", None, "k aɪ t"),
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
        ("dh ah k zz", "'zz' at position 4"),
        ("k { ʃ", "IPA and SAMPA cannot be mixed"),
        ("ship", "looks like spelling"),
        ("cat", "looks like spelling"),
        ("Sit", "alphabet unclear"),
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
    groups = PhonemeReader(NOTATION).labels(["", "sp", "aj", " tʰ ", "p_cl", "ts", "SIL"])
    assert groups == [("sil",), ("sil",), ("aɪ",), ("t",), ("p",), ("t", "s"), ("sil",)]
    assert PhonemeReader(NOTATION).labels(["h#", "pcl", "p", "ix"]) == [("sil",), ("p",), ("p",), ("ɪ",)]


@pytest.mark.parametrize("text", ["ɑ " * 11, "ɑ" * 11, "AA " * 11, "." * 1000])
def test_limit(text):
    with pytest.raises(LimitError, match="10 phonemes"):
        PhonemeReader(NOTATION).sequence(text, limits=Limits(max_phonemes=10))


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
        assert re.search("phoneme|ARPAbet|SAMPA|'e'|trigraph", str(error))


@pytest.mark.parametrize(
    ("text", "dialect", "expected"),
    [
        ("/hed/", "en-GB", "h ɛ d"),
        ("/ˈhed.eɪk/", None, "h ɛ d eɪ k"),
        ("/ˈjeləʊ/", None, "j ɛ l oʊ"),
        ("/ˈsekənd hiːt/", "en-US", "s ɛ k ə n d h i t"),
        ("/hed hɛd/", None, "h eɪ d h ɛ d"),
        ("/heɪd/", "en-GB", "h eɪ d"),
        ("/kat/", "en-GB", "k æ t"),
        ("/fɑːʳ ɒf/", "en-GB", "f ɑ ɹ ɑ f"),
    ],
)
def test_the_dialect_or_the_other_symbols_settle_a_vowel(text, dialect, expected):
    assert read(text, dialect=dialect) == expected


@pytest.mark.parametrize("dialect", [None, "en-US"])
def test_an_e_that_nothing_settles_is_refused_with_both_readings(dialect):
    with pytest.raises(InputError, match=r"ɛ.*eɪ"):
        read("/hed/", dialect=dialect)


def test_options_are_checked():
    with pytest.raises(InputError, match="dialect must be one of en-US, en-GB"):
        read("s", dialect="en")
    with pytest.raises(InputError, match="alphabet must be one of ipa, arpabet, sampa"):
        read("s", "xsampa")


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        # WebMAUS
        ("p b t d k g tS dZ f v T D s z S Z h", "p b t d k ɡ tʃ dʒ f v θ ð s z ʃ ʒ h"),
        (r"m n N l r R r\ w W j h\ 4 l= m= n= N= x", "m n ŋ l ɹ ɹ ɹ w w j h d l m n ŋ k"),
        ("I e { Q V U @ i: u: 3: A: O: eI aI OI @U aU", "ɪ ɛ æ ɑ ʌ ʊ ə i u ɝ ɑ ɔ eɪ aɪ ɔɪ oʊ aʊ"),
        ("I@ e@ U@ E 3` @` oU a~", "ɪ+ə ɛ+ə ʊ+ə ɛ ɝ ɚ oʊ ɑ"),
        ("{I Ae {O @} oI }: 6: o: e: 6", "eɪ aɪ aʊ oʊ ɔɪ u ɑ ɔ ɛ ʌ"),
        ("<p:> h e d <usb> ? I ? <nib> < >", "sil h ɛ d ? sil ɪ t sil sil sil"),
        # The Montreal Forced Aligner
        ("bʲ c cʰ dʲ d̪ fʲ kʰ mʲ m̩ n̩ pʰ pʲ tʰ tʲ t̪ vʲ", "b k k d d f k m m n p p t t t v"),
        ("ç ɟ ɫ ɫ̩ ɱ ɲ ɾ ɾʲ ɾ̃ ʎ ʔ", "h ɡ l l m n d d n l t"),
        ("cʷ kʷ pʷ tʷ ɟʷ ɡʷ fʷ vʷ kp ɡb", "k+w k+w p+w t+w ɡ+w ɡ+w f+w v+w k+p ɡ+b"),
        ("aj aw aː ej iː ow æ ɐ ɑ ɑː ɒ ɒː ɔj ɚ ɝ ʉ ʉː", "aɪ aʊ ɑ eɪ i oʊ æ ʌ ɑ ɑ ɔ ɔ ɔɪ ɚ ɝ u u"),
        ("a e ej ɒ ɒː əw ɛː ɜ ɜː", "æ ɛ eɪ ɑ ɔ oʊ ɛ ɝ ɝ"),
        ("fʲ ʉː ɲ ʉː s n ɒ ɹ", "f+j u n u s n ɔ ɹ"),
        ("h aw s", "h aʊ s"),
        # TIMIT's 61
        ("b d g p t k dx jh ch s sh z zh f th v dh", "b d ɡ p t k d dʒ tʃ s ʃ z ʒ f θ v ð"),
        ("m n ng em en eng nx l r w y hh hv el", "m n ŋ m n ŋ n l ɹ w j h h l"),
        ("iy ih eh ey ae aa aw ay ah ao oy ow uh", "i ɪ ɛ eɪ æ ɑ aʊ aɪ ʌ ɔ ɔɪ oʊ ʊ"),
        ("uw ux er ax ix axr ax-h q pau epi h#", "u u ɝ ə ɪ ɚ ə t sil sil sil"),
        ("bcl dcl gcl pcl tcl kcl", "b d ɡ p t k"),
        # Noises, unknown words and labels of several sounds
        ("[SIL] K IY {NS} {LG} spn <unk>", "sil k i sil sil ? ?"),
        ("k i noise breath [laughter] unk br", "k i sil sil sil ? sil"),
        ("dh ah k ae t ns", "ð ʌ k æ t sil"),
        ("SIL_S AH0_B T_E oov_S", "sil ə t ?"),
        ("pa st ɑɹ ju", "p+ɑ s+t ɑ+ɹ j+u"),
        ("kæt sit br", "k+æ+t s+i+t b+ɹ"),
    ],
)
def test_tiers_as_aligners_write_them(labels, expected):
    assert tier(labels) == expected


@pytest.mark.parametrize("labels", ["k i mistake", "ʃ i um", "S I hello", "k ɪ VOT", "K IY1 hmm", "ʃ i dh"])
def test_an_unknown_label_is_not_spelled_out(labels):
    with pytest.raises(InputError, match=f"'{labels.split()[-1]}' at position 3"):
        tier(labels)


def test_a_given_alphabet_vouches_for_a_label():
    assert tier("ʃ i um", alphabet="ipa") == "ʃ i u+m"


def test_a_model_keeps_the_narrow_symbols_that_it_has():
    narrow = Notation([*ENGLISH, "ʔ", "tʲ", "e"], "en")
    assert read("/ʔetʲiɲ/", notation=narrow) == "ʔ e tʲ i n"
