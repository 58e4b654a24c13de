from vocaltract.phonemes.sounds import NASALS, SIBILANTS, SOUNDS, VOICED_TWIN, VOWELS, consonants
from vocaltract.phonemes.symbols import ARPABET, ENGLISH


def test_every_english_sound_is_in_the_table():
    assert set(ENGLISH[1:]) <= SOUNDS.keys()
    assert {ipa for code, ipa in ARPABET.items() if code[0] in "AEIOU"} == VOWELS


def test_classes():
    assert {"s", "z", "ʃ", "ʒ", "tʃ", "dʒ"} == SIBILANTS
    assert {"m", "n", "ŋ", "ɲ"} == NASALS
    assert consonants("bilabial") == {"p", "b", "m"}
    assert consonants(("velar", "palatal"), "stop", voiced=False) == {"k", "c"}
    assert [VOICED_TWIN.get(each) for each in "kθh"] == ["ɡ", "ð", None]
