import pytest

from vocaltract.errors import InputError
from vocaltract.phonemes.alphabets.notation import Notation
from vocaltract.phonemes.alphabets.textgrid import read_textgrid
from vocaltract.phonemes.symbols import ENGLISH, Phone

NOTATION = Notation(ENGLISH, "en")
PHONES = [(0, 0.1, ""), (0.1, 0.25, "ʃ"), (0.25, 0.5, "i")]
EXPECTED = [Phone("sil", 0, 0.1), Phone("ʃ", 0.1, 0.25), Phone("i", 0.25, 0.5)]
WORDS = [(0, 0.1, ""), (0.1, 0.5, "she")]


def read(text, tier=None):
    return read_textgrid(text.encode(), NOTATION, tier)


@pytest.mark.parametrize("short", [False, True])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_forms_encodings_and_line_ends(textgrid, short, encoding, newline):
    text = textgrid({"words": WORDS, "phones": PHONES}, short=short).rstrip().replace("\n", newline)
    data = ("\ufeff" * encoding.startswith("utf-16") + text).encode(encoding)
    assert read_textgrid(data, NOTATION) == EXPECTED


@pytest.mark.parametrize("name", ["phones", "PhonTier", "Anna - phones", "MAU", "segments", "tier 2"])
def test_finds_the_phone_tier(textgrid, name):
    notes = [(0, 0.5, 'said ""she"" at item [2]\nxmin = 3')]
    assert read(textgrid({"Mary": WORDS, name: PHONES, "notes": notes})) == EXPECTED


def test_a_point_tier_is_passed_over(textgrid):
    text = textgrid({"a": PHONES}, short=True).replace("<exists>\n1", "<exists>\n2")
    assert read(text + '"TextTier"\n"phone marks"\n0\n0.5\n1\n0.2\n"H*"\n') == EXPECTED


def test_unclear_tiers_are_listed_and_can_be_named(textgrid):
    text = textgrid({"words": WORDS, "A - phones": [(0, 0.5, "m")], "B - phones": PHONES})
    with pytest.raises(InputError, match=r"unclear.*'words', 'A - phones', 'B - phones'"):
        read(text)
    with pytest.raises(InputError, match=r"no single interval tier 'C'.*'words'"):
        read(text, "C")
    assert read(text, "b - Phones") == EXPECTED


@pytest.mark.parametrize("name", ["words", "Mary"])
def test_words_are_not_spelled_out_as_phones(textgrid, name):
    with pytest.raises(InputError, match="unclear"):
        read(textgrid({name: [(0, 0.5, "she"), (0.5, 1, "ran")]}))


def test_gaps_silence_labels_arpabet_and_exponents(textgrid):
    intervals = [(0, 5e-05, "sil"), (5e-05, 0.1, "SH"), (0.2, 0.3, "IY1"), (0.3, 0.4, "sp"), (0.4, 0.5, " ")]
    phones = read(textgrid({"phones": intervals}))
    assert [phone.symbol for phone in phones] == ["sil", "ʃ", "i", "sil", "sil"]
    assert [phone.start for phone in phones] == [0, 5e-05, 0.2, 0.3, 0.4]


@pytest.mark.parametrize(
    ("intervals", "message"),
    [
        ([(0, 0.2, "ʃ"), (0.2, 0.3, "ʘ")], "'phones'.*'ʘ' at position 2"),
        ([(0, 0.2, "ʃ"), (0.1, 0.3, "i")], "Phoneme 2.*overlaps"),
        ([(-0.1, 0.2, "ʃ")], "from 0 up"),
    ],
)
def test_faults_in_the_tier(textgrid, intervals, message):
    with pytest.raises(InputError, match=message):
        read(textgrid({"phones": intervals}))


@pytest.mark.parametrize("short", [False, True])
def test_a_file_cut_anywhere_is_refused(textgrid, short):
    text = textgrid({"phones": PHONES}, short=short).rstrip()
    for length in range(len(text)):
        with pytest.raises(InputError):
            read(text[:length])


@pytest.mark.parametrize("data", [b"", b"RIFF\xff\xfe\x00", b'{"tiers": 1}', b"ooBinaryFile\x08TextGrid"])
def test_other_files(data):
    with pytest.raises(InputError, match="TextGrid"):
        read_textgrid(data, NOTATION)


def test_a_real_aligner_s_file(data):
    phones = read_textgrid((data / "measured/rainbow/rainbow.TextGrid").read_bytes(), NOTATION)
    assert [phone.symbol for phone in phones if phone.symbol != "sil"][:4] == ["h", "w", "ɛ", "n"]


def symbols(textgrid, name, labels):
    intervals = [(index, index + 1, label) for index, label in enumerate(labels.split())]
    return " ".join(phone.symbol for phone in read(textgrid({name: intervals})))


def test_a_maus_tier_is_sampa_unless_its_labels_say_otherwise(textgrid):
    assert symbols(textgrid, "MAU", "T V N") == "θ ʌ ŋ"
    assert symbols(textgrid, "phones", "T V N") == "t v n"
    assert symbols(textgrid, "MAU", "TH AH1 M") == symbols(textgrid, "MAU", "θ ʌ m") == "θ ʌ m"
    with pytest.raises(InputError, match="'um'"):
        symbols(textgrid, "MAU", "S I um")


def test_latin_1_is_read_unless_the_phones_need_it(textgrid):
    words = [(0, 1, "café")]
    data = textgrid({"words": words, "phones": [(0, 1, "AE1")]}).encode("latin-1")
    assert read_textgrid(data, NOTATION) == [Phone("æ", 0, 1)]
    with pytest.raises(InputError, match=r"Latin-1.*UTF-8"):
        read_textgrid(textgrid({"phones": [(0, 1, "æ")]}).encode("latin-1"), NOTATION)


def test_praat_s_other_forms_are_named(textgrid):
    with pytest.raises(InputError, match=r"binary.*Save as text file"):
        read_textgrid(b"ooBinaryFile\x08TextGrid\x00\x00", NOTATION)
    with pytest.raises(InputError, match=r"chronological.*Save as text file"):
        read('"Praat chronological TextGrid text file"\n0 1 ! Time domain.\n1 ! Number of tiers.\n')
    with pytest.raises(InputError, match=r"trigraphs.*Convert to Unicode"):
        symbols(textgrid, "phones", r"\sh \ic p")
