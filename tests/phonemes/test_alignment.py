import tracemalloc

import numpy as np
import pytest

from vocaltract.errors import InputError
from vocaltract.phonemes.alignment import align
from vocaltract.phonemes.english import read_text
from vocaltract.phonemes.notation import Notation
from vocaltract.phonemes.recognition import recognise
from vocaltract.phonemes.symbols import ENGLISH
from vocaltract.phonemes.timing import first_frame


def runs(phones):
    return [(phone.symbol, first_frame(phone.end, 50) - first_frame(phone.start, 50)) for phone in phones]


def aligned(log_posteriors, text):
    return runs(align(log_posteriors, read_text(text, Notation(ENGLISH, "en")), ENGLISH, 50))


def test_recognition_drops_flicker(posteriors):
    heard = posteriors([("sil", 5), ("s", 4), ("z", 1), ("s", 4), ("t", 2), ("i", 6)])
    assert runs(recognise(heard, ENGLISH, 50)) == [("sil", 5), ("s", 9), ("t", 2), ("i", 6)]
    assert runs(recognise(posteriors([("s", 1)]), ENGLISH, 50)) == [("s", 1)]


@pytest.mark.parametrize(
    "said",
    [
        [("sil", 9), ("ɹ", 3), ("i", 6), ("d", 2), ("m", 4), ("i", 5), ("sil", 3)],
        [("ɹ", 3), ("ɛ", 6), ("d", 2), ("sil", 40), ("m", 4), ("i", 5)],
    ],
)
def test_alignment_finds_the_variant_and_the_pauses(posteriors, said):
    assert aligned(posteriors(said), "read me") == said


@pytest.mark.parametrize("wrong", ["t", "h", "s", "w"])
def test_a_wrong_sound_keeps_its_stretch(posteriors, wrong):
    heard = posteriors([("sil", 10), (wrong, 6), ("i", 12), ("sil", 10)])
    assert aligned(heard, "key") == [("sil", 10), ("k", 6), ("i", 12), ("sil", 10)]


def test_a_wrong_sound_in_a_cluster_keeps_its_stretch(posteriors):
    heard = posteriors([("s", 6), ("t", 5), ("aɪ", 12)])
    assert aligned(heard, "sky") == [("s", 6), ("k", 5), ("aɪ", 12)]


def test_the_shortest_audio_that_fits(posteriors):
    assert aligned(posteriors([("sil", 3)]), "cat") == [("k", 1), ("æ", 1), ("t", 1)]
    with pytest.raises(InputError, match="too short for its 3 phonemes"):
        aligned(posteriors([("sil", 2)]), "cat")


def test_five_minutes_are_aligned_exactly_in_little_memory(posteriors):
    random = np.random.default_rng(0)
    words = [tuple(random.choice(ENGLISH[1 + half : 42 : 2]) for half in (0, 1, 0, 1)) for _ in range(850)]
    said = []
    for word in words:
        said += [(symbol, random.integers(2, 7)) for symbol in word] + [("sil", 20)] * (random.random() < 0.1)
    heard = posteriors(said)
    tracemalloc.start()
    phones = align(heard, [(word,) for word in words], ENGLISH, 50)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(heard) > 15_000
    assert runs(phones) == said
    assert peak < 40e6


def test_a_long_text_that_was_not_said_still_gets_every_phoneme(posteriors):
    phones = aligned(posteriors([("sil", 700), ("m", 800)]), "the cat " * 200)
    assert [symbol for symbol, _ in phones].count("k") == 200
    assert sum(frames for _, frames in phones) == 1500
