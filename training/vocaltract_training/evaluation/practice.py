"""Measures `compare` on what therapy sends: single words, real errors, lone sounds and empty rooms."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, pairwise
from pathlib import Path

import numpy as np
from scipy.stats import mannwhitneyu

from vocaltract.errors import InputError
from vocaltract.inverter import Inverter
from vocaltract.media.audio import decode_audio
from vocaltract.phonemes.sounds import VOWELS
from vocaltract.phonemes.substitutions import substitution_odds
from vocaltract.phonemes.symbols import ENGLISH, SILENCE
from vocaltract.practice.comparison import Comparison, SoundComparison
from vocaltract.units import SAMPLE_RATE, Floats
from vocaltract_training.common.model_writer import Scores
from vocaltract_training.corpus.format import Split
from vocaltract_training.evaluation.whole_attempts import whole_attempt_scores
from vocaltract_training.evaluation.word_pairs import Symbols, minimal_pairs, symbols_of
from vocaltract_training.listening.pieces import pieces_of
from vocaltract_training.listening.rooms import Rooms
from vocaltract_training.public_data.practice_speech import (
    LEARNER_SOURCES,
    WORD_SOURCES,
    Attempt,
    attempts,
    phonics,
    rooms,
)

_WRONG_MARK, _RIGHT_MARK = 0.5, 1.8
_EMPTY_TARGETS = ("key", "rabbit", "sun", "/s/", "go", "/f/", "thumb", "/ɹ/")
_EMPTY_RECORDINGS = 200


def practice_scores(inverter: Inverter, data: Path, split: Split = "test") -> Scores:
    """Held-out rooms and the phonics sounds are used with the test speakers only."""
    everyone = attempts(data)
    chosen = [each for each in everyone if each.split == split]
    words = [each for each in chosen if each.source in WORD_SOURCES]
    right = [each for each in words if all(sound.mark for sound in each.sounds)]
    vocabulary = sorted({symbols_of(each) for each in everyone if each.source in WORD_SOURCES})
    places = Rooms(*rooms(data, test=split == "test"), np.random.default_rng(0))
    scores = {
        source: _single_words(inverter, [each for each in right if each.source == source], vocabulary)
        for source in WORD_SOURCES
    }
    home = [each for each in right if each.source == "speech-commands"]
    degraded = (inverter.compare(places.recorded(each.samples()), text=each.target) for each in home)
    scores["in_other_rooms"] = _of_right_attempts(list(degraded))
    scores["model_recordings"] = _model_recordings(inverter, right)
    scores["marks"] = _marks(inverter, [each for each in chosen if each.source in LEARNER_SOURCES])
    r_less = [each for each in words if each not in right]
    scores["british_bird"] = _shares([heard for _, mark, heard in _marked(inverter, r_less) if not mark])
    scores["no_speech"] = _no_speech(inverter, places, home)
    scores["whole_attempts"] = whole_attempt_scores(inverter, words, vocabulary)
    if split == "test":
        said = ((decode_audio(path.read_bytes()), symbol) for symbol, path in phonics(data).items())
        scores["phonics"] = _of_right_attempts(
            [inverter.compare(each, phonemes=symbol) for each, symbol in said]
        )
        girls = [each for each in chosen if each.source == "girls"]
        compared = (inverter.compare(each.samples(), text=each.target) for each in girls)
        scores["girls_sounds"] = _shares([sound for each in compared for sound in each.sounds])
    return scores


def _shares(sounds: Sequence[SoundComparison]) -> Scores:
    verdicts = np.array([sound.verdict for sound in sounds])
    return {"sounds": len(sounds), **{each: float(np.mean(verdicts == each)) for each in ("right", "wrong")}}


def _of_right_attempts(comparisons: Sequence[Comparison]) -> Scores:
    """An extra sound counts as a wrong one."""
    verdicts = [
        {sound.verdict for sound in each.sounds} | {"wrong" for _ in each.extra} for each in comparisons
    ]
    return {
        "attempts": len(comparisons),
        "wholly_right": float(np.mean([each == {"right"} for each in verdicts])),
        "some_sound_wrong": float(np.mean(["wrong" in each for each in verdicts])),
        **{name: _called(name, comparisons) for name in ("no_speech", "other_words")},
    }


def _called(verdict: str, comparisons: Sequence[Comparison]) -> float:
    return float(np.mean([each.verdict == verdict for each in comparisons]))


def _single_words(inverter: Inverter, words: Sequence[Attempt], vocabulary: Sequence[Symbols]) -> Scores:
    """Against their own text, a minimal pair's other word, an unrelated word, and other consonants."""
    own, pairs, others, garbled = [], [], [], []
    for number, attempt in enumerate(words):
        samples, said, chance = attempt.samples(), symbols_of(attempt), random.Random(number)
        own.append(inverter.compare(samples, text=attempt.target))
        if near := list(minimal_pairs(said, vocabulary)):
            target, position = chance.choice(near)
            pairs.append(
                inverter.compare(samples, phonemes=".".join(target), alphabet="ipa").sounds[position]
            )
        if number % 3 == 0:
            target = chance.choice([each for each in vocabulary if not set(each) & set(said)])
            others.append(inverter.compare(samples, phonemes=".".join(target), alphabet="ipa"))
        elif number % 3 == 1:
            target = tuple(each if each in VOWELS else chance.choice(_usual_errors(each)) for each in said)
            garbled.append(inverter.compare(samples, phonemes=".".join(target), alphabet="ipa"))
    thetas = [sound for each in own for sound in each.sounds if sound.symbol == "θ"]
    return _of_right_attempts(own) | {
        **({"theta": _shares(thetas)} if thetas else {}),
        "minimal_pair": _shares(pairs),
        "called_other_words": {
            "unrelated_word": _called("other_words", others),
            "every_consonant_wrong": _called("other_words", garbled),
        },
    }


def _usual_errors(symbol: str) -> list[str]:
    odds = substitution_odds(ENGLISH)[ENGLISH.index(symbol)]
    return [each for each, usual in zip(ENGLISH, odds, strict=True) if usual == 1 and each != symbol]


def _model_recordings(inverter: Inverter, words: Sequence[Attempt]) -> Scores:
    """Without their words: another speaker's saying of the same word, or of another h-V-d word."""
    sayings = defaultdict(list)
    for attempt in words:
        sayings[attempt.source, attempt.target].append(attempt)
    pairs = [
        (one, other)
        for group in sayings.values()
        for one, other in pairwise(group)
        if one.speaker != other.speaker
    ]
    scores = {}
    for source in ("speech-commands", "vowels"):
        own = [pair for pair in pairs if pair[0].source == source]
        same = []
        for one, other in own:
            with suppress(InputError):
                same.append(inverter.compare(one.samples(), recording=other.samples()))
        scores[source] = _of_right_attempts(same) | {"refused": len(own) - len(same)}
    vowels = [each for each in words if each.source == "vowels"]
    unlike = [
        inverter.compare(one.samples(), recording=other.samples())
        for one, other in zip(vowels, vowels[len(vowels) // 2 + 5 :], strict=False)
        if list(minimal_pairs(symbols_of(one), [symbols_of(other)]))
    ]
    return scores | {"other_vowel_passed": _of_right_attempts(unlike)["wholly_right"]}


def _marked(
    inverter: Inverter, marked: Sequence[Attempt]
) -> Iterator[tuple[Symbols, float, SoundComparison]]:
    """Each marked sound, with the worse of our verdicts where it is two of our sounds."""
    for attempt in marked:
        ours = iter(inverter.compare(attempt.samples(), text=attempt.target).sounds)
        for sound in attempt.sounds:
            yield (
                sound.symbols,
                sound.mark,
                min(islice(ours, len(sound.symbols)), key=lambda each: each.score),
            )


def _marks(inverter: Inverter, learners: Sequence[Attempt]) -> Scores:
    found = list(_marked(inverter, learners))
    marks, scores = np.array([(mark, sound.score) for _, mark, sound in found]).T
    good, bad = scores[marks >= _WRONG_MARK], scores[marks < _WRONG_MARK]
    groups = {"all": found, "r": [each for each in found if each[0] == ("ɹ",)]}
    return {
        "correlation": float(np.corrcoef(marks, scores)[0, 1]),
        "auc": float(mannwhitneyu(good, bad).statistic / (len(good) * len(bad))),
        **{
            name: {
                "errors": _shares([sound for _, mark, sound in group if mark < _WRONG_MARK]),
                "correct": _shares([sound for _, mark, sound in group if mark >= _RIGHT_MARK]),
            }
            for name, group in groups.items()
        },
    }


def _no_speech(inverter: Inverter, places: Rooms, words: Sequence[Attempt]) -> Scores:
    """The share of recordings in which some sound is called right or wrong."""

    def judged(recordings: Sequence[Floats]) -> Scores:
        targets = (_EMPTY_TARGETS[number % len(_EMPTY_TARGETS)] for number in range(len(recordings)))
        compared = (inverter.compare(each, text=text) for each, text in zip(recordings, targets, strict=True))
        some = [any(sound.verdict != "unsure" for sound in each.sounds) for each in compared]
        return {"recordings": len(recordings), "judged": float(np.mean(some))}

    margin, least = SAMPLE_RATE // 20, SAMPLE_RATE // 4
    openings = (pieces[0] for pieces in map(pieces_of, words) if pieces and pieces[0].symbol == SILENCE)
    return {
        "room_tone": judged(
            [each.samples[:-margin] for each in openings if len(each.samples) > least + margin]
        ),
        "noise_and_taps": judged([places.empty() for _ in range(_EMPTY_RECORDINGS)]),
    }
