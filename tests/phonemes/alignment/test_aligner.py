import tracemalloc
from itertools import pairwise

import numpy as np
import pytest

from vocaltract.errors import InputError
from vocaltract.media.audio import decode_audio
from vocaltract.phonemes.alignment.aligner import align
from vocaltract.phonemes.alphabets.notation import Notation
from vocaltract.phonemes.alphabets.reader import PhonemeReader
from vocaltract.phonemes.symbols import ENGLISH
from vocaltract.phonemes.text.english import read_text
from vocaltract.phonemes.timing import first_frame
from vocaltract.phonemes.transcript import Script


def runs(phones):
    return [(phone.symbol, first_frame(phone.end, 50) - first_frame(phone.start, 50)) for phone in phones]


def alignment(log_posteriors, text, **options):
    return align(
        log_posteriors, read_text(text, PhonemeReader(Notation(ENGLISH, "en"))), ENGLISH, 50, **options
    )


def aligned(log_posteriors, text, **options):
    return runs(alignment(log_posteriors, text, **options).phones)


def saying(symbols, frames=5):
    return [(symbol, frames) for symbol in symbols.split()]


def reported(found):
    return [(each.kind, each.text, each.word) for each in found.mismatches]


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
    assert aligned(posteriors([("sil", 3)]), "cat", judged=True) == [("k", 1), ("æ", 1), ("t", 1)]
    with pytest.raises(InputError, match="too short for its 3 phonemes"):
        aligned(posteriors([("sil", 2)]), "cat")


@pytest.fixture(scope="module")
def reading():
    """Five minutes of made-up words: each as (sounds, the runs in which it is said)."""
    random = np.random.default_rng(0)
    words = [tuple(random.choice(ENGLISH[1 + half : 42 : 2]) for half in (0, 1, 0, 1)) for _ in range(850)]
    pauses = ([("sil", 20)] * (number % 10 == 9) for number in range(len(words)))
    return [(word, [(each, random.integers(2, 7)) for each in word] + next(pauses)) for word in words]


def read_aloud(posteriors, said, written):
    places = [range(number, number + 1) for number in range(len(written))]
    script = Script(["".join(word) for word, _ in written], [(word,) for word, _ in written], places)
    return align(posteriors([run for _, each in said for run in each]), script, ENGLISH, 50)


def test_five_minutes_are_aligned_exactly_in_little_memory(posteriors, reading):
    tracemalloc.start()
    found = read_aloud(posteriors, reading, reading)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert found.phones[-1].end > 300
    assert (runs(found.phones), found.mismatches) == ([run for _, each in reading for run in each], [])
    assert peak < 40e6


@pytest.mark.parametrize(("first", "stop"), [(0, 120), (300, 420), (730, 850), (100, 800), (30, 850)])
def test_a_long_reading_recovers_from_a_skip(posteriors, reading, first, stop):
    said = [((), [("sil", 5)]), *reading[:first], *reading[stop:]]
    found = read_aloud(posteriors, said, reading)
    assert reported(found) == [
        ("not_said", " ".join("".join(word) for word, _ in reading[first:stop]), first)
    ]
    wanted = [run for _, each in said for run in each]
    assert runs(found.phones) == wanted
    assert sum(slot.symbol != "sil" for slot in found.slots) == 4 * len(reading)


@pytest.mark.parametrize(("first", "stop"), [(0, 120), (300, 420), (730, 850)])
def test_a_long_reading_recovers_from_speech_that_the_text_lacks(posteriors, reading, first, stop):
    found = read_aloud(posteriors, reading, reading[:first] + reading[stop:])
    assert reported(found) == [("not_in_text", "", first)]
    start, end = (sum(frames for _, each in reading[:at] for _, frames in each) / 50 for at in (first, stop))
    (unknown,) = (phone for phone in found.phones if phone.symbol == "?")
    assert (unknown.start, unknown.end) == (found.mismatches[0].start, found.mismatches[0].end)
    assert (unknown.start, unknown.end) == pytest.approx((start, end - 0.4), abs=0.05)


def test_a_wholly_other_text_is_one_mismatch(posteriors, reading):
    found = read_aloud(posteriors, reading[:400], reading[400:])
    assert [(each.kind, len(each.text.split())) for each in found.mismatches] == [("other_words", 450)]
    assert {phone.symbol for phone in found.phones} == {"sil", "?"}


def test_another_passage_in_a_long_reading(posteriors, reading):
    found = read_aloud(posteriors, reading[:200], reading[:80] + reading[500:520] + reading[100:200])
    ((kind, text, word),) = reported(found)
    assert (kind, word, len(text.split())) == ("other_words", 80, 20)


def test_words_are_not_placed_in_silence_unless_they_are_to_be_judged(posteriors):
    heard = posteriors([*saying("ɹ ɛ d"), ("sil", 60), *saying("ʃ u z")])
    assert aligned(heard, "Red, comfortable shoes") == [*saying("ɹ ɛ d"), ("sil", 60), *saying("ʃ u z")]
    judged = alignment(heard, "Red, comfortable shoes", judged=True)
    assert reported(judged) == [("not_said", "comfortable", 1)]
    assert judged.slots == judged.phones
    assert reported(alignment(posteriors([("sil", 50)]), "key")) == [("not_said", "key", 0)]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("rabbit", saying("w æ b ɪ t", 8)),
        ("banana", saying("n æ n ə", 8)),
        ("the green car is red", saying("d ə d w i n t ɑ ɪ d w ɛ d", 7)),
        ("/s/", saying("θ", 150)),
        ("sun", [("θ", 100), *saying("ʌ n", 10)]),
        ("/b/", [("b", 4), ("ʌ", 30)]),
    ],
)
def test_a_misarticulated_word_is_no_mismatch(posteriors, text, said):
    found = alignment(posteriors([("sil", 20), *said, ("sil", 20)], 0.9), text)
    assert found.mismatches == []
    assert found.slots == found.phones


def test_an_unknown_word_takes_the_speech_in_its_place(posteriors):
    heard = posteriors([*saying("ʃ i"), *saying("m ɑ l oʊ"), *saying("ʃ i")])
    assert aligned(heard, "she /?/ she") == [*saying("ʃ i"), ("?", 20), *saying("ʃ i")]


def test_a_long_text_is_refused_for_audio_that_holds_none_of_it(posteriors):
    with pytest.raises(InputError, match="too short for its 1000 phonemes"):
        aligned(posteriors([("sil", 70), ("m", 80)]), "the cat " * 200)


def test_a_real_reading_that_skips_four_sentences(inverter, data):
    folder = data / "librispeech/test-clean/1284"
    rows = [line.split(maxsplit=1) for path in sorted(folder.rglob("*.txt")) for line in path.open()]
    clips = [
        (decode_audio(path.read_bytes()), text.strip())
        for name, text in rows
        for path in folder.rglob(f"{name}.*")
    ]
    said = clips[:3] + clips[7:]
    audio = np.concatenate([samples for samples, _ in said])
    right, skipping = (
        inverter.invert(audio, text=" ".join(text for _, text in each)) for each in (said, clips)
    )
    assert right.mismatches == []
    assert [(each.kind, each.text) for each in skipping.mismatches] == [
        ("not_said", " ".join(text for _, text in clips[3:7]))
    ]
    assert len(set(skipping.phones) & set(right.phones)) > 0.99 * len(right.phones)


@pytest.mark.parametrize("seed", range(30))
def test_any_reading_gives_each_sound_a_slot_in_order_and_covers_the_frames(posteriors, reading, seed):
    random = np.random.default_rng(seed)
    written = reading[: random.choice([1, 3, 12, 60])]
    said = [
        each
        for start in random.integers(0, 80, 4)
        for each in reading[start : start + random.integers(9, 30)]
    ]
    found = read_aloud(posteriors, said, written)
    sounds = [slot.symbol for slot in found.slots if slot.symbol not in ("sil", "?")]
    assert sounds == [symbol for word, _ in written for symbol in word]
    assert all(one.end == other.start for one, other in pairwise(found.slots))
    assert sum(frames for _, frames in runs(found.phones)) == sum(n for _, each in said for _, n in each)
