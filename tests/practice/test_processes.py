import pytest

from vocaltract.practice.processes import positions, process_of_extra, processes


@pytest.mark.parametrize(
    ("meant", "said", "process"),
    [
        ("k i", "t i", "fronting"),
        ("ɹ ɪ ŋ", "ɹ ɪ n", "fronting"),
        ("k æ t", "t æ t", "fronting"),
        ("k ɑ ɹ", "d ɑ ɹ", "fronting"),
        ("t i", "k i", "backing"),
        ("s ʌ n", "t ʌ n", "stopping"),
        ("ð ɪ s", "d ɪ s", "stopping"),
        ("dʒ æ m", "d æ m", "stopping"),
        ("ɹ ɛ d", "w ɛ d", "gliding"),
        ("t ɹ i", "t w i", "gliding"),
        ("l ɛ ɡ", "j ɛ ɡ", "gliding"),
        ("b ɛ l", "b ɛ oʊ", "vowelisation"),
        ("b ɛ l", "b ɛ w", "vowelisation"),
        ("b ɝ d", "b ə d", "vowelisation"),
        ("k ɑ ɹ", "k ɑ ə", "vowelisation"),
        ("p i", "b i", "voicing"),
        ("p ɪ ɡ", "p ɪ k", "devoicing"),
        ("tʃ ɪ p", "ʃ ɪ p", "deaffrication"),
        ("ʃ u", "tʃ u", "affrication"),
        ("ʃ u", "s u", "depalatalisation"),
        ("s i", "ʃ i", "palatalisation"),
        ("n oʊ z", "d oʊ z", "denasalisation"),
        ("b i", "m i", "nasalisation"),
        ("θ ʌ m", "f ʌ m", "th-fronting"),
        ("s ʌ n", "θ ʌ n", "lisp"),
        ("θ ʌ m", "s ʌ m", "alveolarisation"),
        ("t aɪ", "p aɪ", "labialisation"),
        ("s ʌ n", "h ʌ n", "glottal replacement"),
        ("d ɔ ɡ", "ɡ ɔ ɡ", "assimilation"),
        ("t ɑ p", "p ɑ p", "assimilation"),
        ("b ʌ n i", "m ʌ n i", "assimilation"),
        ("j ɛ l oʊ", "l ɛ l oʊ", "assimilation"),
        ("s t ɑ p", "- t ɑ p", "cluster reduction"),
        ("l æ s t", "l æ s -", "cluster reduction"),
        ("l æ s t", "l æ - -", "final consonant deletion"),
        ("ɹ oʊ d", "ɹ oʊ -", "final consonant deletion"),
        ("k ʌ p", "- ʌ p", "initial consonant deletion"),
        ("b ʌ n i", "b ʌ - i", "medial consonant deletion"),
        ("b ə n æ n ə", "- - n æ n ə", "weak syllable deletion"),
        ("k ə m p j u t ɚ", "- - - p j u t ɚ", "weak syllable deletion"),
        ("s ɪ t", "s - t", None),
        ("b ɛ d", "b æ d", None),
        ("ɹ ɛ d", "l ɛ d", None),
        ("R a~", "l -", None),
    ],
)
def test_an_error_has_its_clinical_name(meant, said, process):
    meant, said = meant.split(), [None if each == "-" else each for each in said.split()]
    assert processes(meant, said) == [
        None if one == other else process for one, other in zip(meant, said, strict=True)
    ]


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("s t ɑ m p", "iimff"),
        ("ɹ æ b ɪ t", "immmf"),
        ("æ p ə l z", "immff"),
        ("k i", "if"),
        ("s", "i"),
        ("aɪ", "i"),
    ],
)
def test_a_cluster_shares_its_position(word, expected):
    assert "".join(each[0] for each in positions(word.split())) == expected


def test_epenthesis_is_beside_consonants():
    assert process_of_extra("ə", "b", "l") == process_of_extra("ə", "ɡ", None) == "epenthesis"
    assert process_of_extra("s", None, "t") is process_of_extra("ə", "i", "l") is None
