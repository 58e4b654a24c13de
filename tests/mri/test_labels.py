import pytest

from vocaltract.mri.labels import consonant_of, parts_of, place_of, voiced_twin, vowel_of


@pytest.mark.parametrize(
    ("label", "parts"),
    [
        ("asha", ("a", "sh", "postalveolar")),
        ("ede", ("e", "d", "alveolar")),
        ("aya", ("a", "y", "palatal")),
        ("ydy", ("y", "d", "alveolar")),
        ("aːtʃaː", ("aː", "tʃ", "postalveolar")),
        ("ɔ̃ʁɔ̃", ("ɔ̃", "ʁ", None)),
        ("äbi", ("ä_i", "b", "bilabial")),
        ("açça", ("a", "çç", None)),
        ("th", (None, "th", "dental")),
        ("u", ("u", None, None)),
    ],
)
def test_a_label_is_made_of_sounds(label, parts):
    assert (vowel_of(label), consonant_of(label), place_of(label)) == parts


@pytest.mark.parametrize("label", ["", "pa", "apapa", "aia", "a pa", "apa2", "=apa"])
def test_other_words_are_no_tokens(label):
    assert parts_of(label) == ()


def test_only_stops_have_twins():
    labels = ["eke", "ege", "aga", "afa", "ava"]
    assert [voiced_twin(label, labels) for label in labels] == ["ege", None, None, None, None]
