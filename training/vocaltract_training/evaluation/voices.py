"""Measures of an audio model on voices that it was not trained on."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from pathlib import Path

import numpy as np

from vocaltract import invert
from vocaltract.inversion.model import InversionModel
from vocaltract.inversion.result import Inversion
from vocaltract.media.audio import decode_audio
from vocaltract.phonemes.sounds import VOWELS
from vocaltract.phonemes.symbols import SILENCE, Phone
from vocaltract.units import FRAME_RATE, SAMPLE_RATE, Floats
from vocaltract_training.common.geometry import Array
from vocaltract_training.common.model_writer import Scores
from vocaltract_training.common.places import CLOSED_AT
from vocaltract_training.common.table import rows_of
from vocaltract_training.corpus.format import Corpus, Split, Utterance
from vocaltract_training.evaluation import vowels
from vocaltract_training.evaluation.conditions import CONDITIONS, held_vowel
from vocaltract_training.evaluation.consonants import (
    Stop,
    closure_scores,
    stops_in,
    velar_port_scores,
)
from vocaltract_training.public_data.speech_corpus import read_audio
from vocaltract_training.public_data.speech_sources import hillenbrand

_LETTERS = {("b", "i"), ("d", "i"), ("p", "i"), ("t", "i"), ("k", "eɪ"), ("t", "u"), ("ɛ", "m"), ("ɛ", "n")}
_SWAPS = {"k": "t", "t": "k", "ɡ": "d", "d": "ɡ", "m": "n", "n": "m"}
_SCANNER_RECORDING = "sub001_2drt_01_vcv1_r1"
_PAUSE = 0.3
_STEADY = slice(FRAME_RATE // 2, 5 * FRAME_RATE // 2)
_SUBSET = 5


def _cut(samples: Floats, start: float, end: float) -> Floats:
    return samples[round(start * SAMPLE_RATE) : round(end * SAMPLE_RATE)]


class Voices:
    def __init__(self, model: InversionModel, data: Path, speech: Corpus, split: Split = "test") -> None:
        self.model, self._data, self.speech = model, data, speech
        self.utterances = speech.split(split)
        self.sentences = [
            found for found in self.utterances if found.source == "librispeech" and found.verified
        ]
        self._tokens = [token for token in hillenbrand(data) if token.held_out]
        self._words = [read_audio(token.path) for token in self._tokens]

    def _invert(self, samples: Array, condition: str = "clean") -> Inversion:
        return self.model.from_samples(CONDITIONS[condition](samples).astype(np.float32))

    def _stops(self, utterances: Sequence[Utterance]) -> list[Stop]:
        return [
            stop
            for found in utterances
            for stop in stops_in(self._invert(self.speech.samples(found)), found.phones)
        ]

    def _vowel_shapes(self, condition: str) -> Array:
        inversions = (self._invert(word, condition) for word in self._words)
        return np.array([vowels.vowel_shapes(*pair) for pair in zip(self._tokens, inversions, strict=True)])

    @cached_property
    def _clean_vowels(self) -> Array:
        return self._vowel_shapes("clean")

    def vowels(self) -> Scores:
        return {
            "read_off": vowels.by_group(self._tokens, vowels.read_off(self._tokens, self._clean_vowels)),
            "graded_response": vowels.graded_response(self._tokens, self._clean_vowels),
            "heed_above_hod_mm": vowels.heed_above_hod(self._tokens, self._clean_vowels),
        }

    def consonants(self) -> Scores:
        adults = self._stops(self.sentences)
        children = self._stops([found for found in self.utterances if found.child])
        return {
            "closure_in_sentences": closure_scores(adults),
            "closure_in_syllables": closure_scores(self._syllable_stops()),
            "closure_in_learner_children": closure_scores(children),
            "closure_in_swapped_sounds": closure_scores(self._swapped_stops()),
            "closure_in_scanner_audio": closure_scores(self._scanner_stops()),
            "closure_in_scanner_sentences": closure_scores(self._scanner_sentence_stops()),
            "velar_port": velar_port_scores(adults),
            "velar_port_in_learner_children": velar_port_scores(children),
        }

    def _syllable_stops(self) -> Iterator[Stop]:
        """Spoken letters and numbers, each cut out and set in silence."""
        for utterance in (found for found in self.utterances if found.source == "an4"):
            for pair in pairwise(utterance.phones):
                if (pair[0].symbol, pair[1].symbol) in _LETTERS:
                    syllable = _cut(self.speech.samples(utterance), pair[0].start, pair[1].end)
                    shift = _PAUSE - pair[0].start
                    phones = [Phone(phone.symbol, phone.start + shift, phone.end + shift) for phone in pair]
                    yield from stops_in(self._invert(np.pad(syllable, round(_PAUSE * SAMPLE_RATE))), phones)

    def _swapped_stops(self) -> Iterator[Stop]:
        """A wrong sound in a known word: a consonant and its vowel give way to the speaker's own with the
        same vowel and another place. The closure counts if it is that of the sound put in."""
        onsets = [
            (utterance, consonant, vowel)
            for utterance in self.sentences
            for consonant, vowel in pairwise(utterance.phones)
            if consonant.symbol in _SWAPS and vowel.symbol in VOWELS
        ]
        donors = {(onset[0].speaker, onset[1].symbol, onset[2].symbol): onset for onset in onsets}
        for utterance, consonant, vowel in onsets:
            if donor := donors.pop((utterance.speaker, _SWAPS[consonant.symbol], vowel.symbol), None):
                samples = self.speech.samples(utterance)
                before = _cut(samples, max(consonant.start - 1, 0), consonant.start)
                put_in = _cut(self.speech.samples(donor[0]), donor[1].start, donor[2].end)
                spliced = np.concatenate([before, put_in, _cut(samples, vowel.end, vowel.end + 1)])
                start = len(before) / SAMPLE_RATE
                said = Phone(donor[1].symbol, start, start + donor[1].end - donor[1].start)
                yield from stops_in(self._invert(spliced), [said])

    def _scanner_stops(self) -> Iterator[Stop]:
        """Vowel-stop-vowel tokens under scanner noise, within 70 ms of the closure that the video shows."""
        video = next((self._data / "usc-vcv/original").rglob(f"{_SCANNER_RECORDING}*.mp4"))
        rows = [
            row
            for row in rows_of(self._data / "usc-vcv/train/tokens.csv", "recording", "label", "consonant_s")
            if row["recording"] == _SCANNER_RECORDING
        ]
        times = [(row["label"][1].replace("g", "ɡ"), float(row["consonant_s"])) for row in rows]
        phones = [Phone(symbol, time - 0.07, time + 0.07) for symbol, time in times if symbol in CLOSED_AT]
        return stops_in(self._invert(decode_audio(video.read_bytes())), phones)

    def _scanner_sentence_stops(self) -> Iterator[Stop]:
        """The Rainbow passage, at the times of its own TextGrid."""
        recording = self._data / "measured/rainbow/rainbow.wav"
        phones = invert(textgrid=recording.with_suffix(".TextGrid")).phones
        return stops_in(self._invert(read_audio(recording)), phones)

    def conditions(self) -> Scores:
        sentences = [(found, self.speech.samples(found)) for found in self.sentences[::_SUBSET]]
        clean = [vowels.mouth(self._invert(samples)) for _, samples in sentences]
        scores = {}
        for condition in CONDITIONS:
            stops: list[Stop] = []
            changes, confidences = [], []
            for (utterance, samples), reference in zip(sentences, clean, strict=True):
                inversion = self._invert(samples, condition)
                stops += stops_in(inversion, utterance.phones)
                changes.append(
                    vowels.mouth_distance(vowels.mouth(inversion)[: len(reference)], reference).mean()
                )
                confidences.append(np.asarray(inversion.confidence)[: len(reference)].mean())
            scores[condition] = {
                "vowel_read_off": float(vowels.read_off(self._tokens, self._vowel_shapes(condition)).mean()),
                "closure": closure_scores(stops)["at_middle"],
                "change_mm": float(np.mean(changes)),
                "confidence": float(np.mean(confidences)),
            }
        return scores

    def held_sounds(self) -> Scores:
        """Three seconds of one vowel and nothing else, judged from 0.5 to 2.5 s."""
        pairs = [
            pair
            for pair in zip(self._tokens, self._words, strict=True)
            if pair[0].vowel in ["i", "ɑ", "u", "æ", "ɝ"]
        ]
        tokens = [token for token, _ in pairs]
        held = np.array(
            [vowels.mouth(self._invert(held_vowel(word, t.start, t.end)))[_STEADY] for t, word in pairs]
        )
        return {
            "five_vowel_read_off": vowels.by_group(tokens, vowels.read_off(tokens, held[:, [0, 50, -1]])),
            "vowel_wander_mm": float(vowels.mouth_distance(held, held.mean(axis=1, keepdims=True)).mean()),
        }

    def silence(self, rest: Array) -> Scores:
        """How far the mouth is from its resting shape, from one second into a long silence."""
        distances = [
            vowels.mouth_distance(
                vowels.mouth(self._invert(self.speech.samples(found), "long_silence")), rest
            )[found.frames + FRAME_RATE :]
            for found in self.sentences[::_SUBSET]
            if found.phones[-1].symbol == SILENCE
        ]
        return {"from_rest_mm": float(np.concatenate(distances).mean())}
