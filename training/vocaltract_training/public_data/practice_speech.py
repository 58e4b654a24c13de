"""Recordings like those of therapy: single words, learners with experts' marks, and rooms to hear them in."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from vocaltract.media.audio import decode_audio
from vocaltract.phonemes.symbols import ARPABET
from vocaltract.units import Floats
from vocaltract_training.common.table import rows_of
from vocaltract_training.corpus.format import Split, split_of
from vocaltract_training.public_data import speech_sources as sources

PRACTICE_SOURCES = [
    *sources.SPEECH_SOURCES[1:],
    "Speech Commands and its household noise (Warden 2018; CC BY 4.0)",
    "English Consistent Confusion Corpus 1.2 (CC BY 4.0)",
    "Picovoice's wake word benchmark (Apache-2.0)",
    "TSP speech (Kabal, McGill University; BSD 2-clause)",
    "MIT Impulse Response Survey (reported CC BY 4.0)",
]
WORD_SOURCES = ("speech-commands", "british", "vowels")
LEARNER_SOURCES = ("children", "learners")
RIGHT_MARK, GOOD_MARK, BAD_MARK = 2.0, 1.75, 0.75

# fmt: off
_MARKED_CODES = ARPABET | {
    "TS": "t s", "DZ": "d z", "TR": "t ɹ", "DR": "d ɹ", "OO": "ɑ", "EE": "ɝ",
    "AR": "ɛ ɹ", "IR": "ɪ ɹ", "UR": "ʊ ɹ",
}
# The experts accept these without their r.
_R_OPTIONAL = ("AXR", "ER", "EE", "AR", "IR", "UR")
# And an s or a z for these.
_MARKED_KINDLY = ("TH", "DH")
_BRITISH = {"e": "ɛ", "ɒ": "ɑ", "ɪə": "ɪ ə", "ɛə": "ɛ ə", "ʊə": "ʊ ə"}
_PHONICS = {
    "a": "æ", "ai": "eɪ", "c": "k", "ch": "tʃ", "e": "ɛ", "ee": "i", "g": "ɡ", "i": "ɪ", "igh": "aɪ",
    "j": "dʒ", "ng": "ŋ", "o": "ɑ", "oa": "oʊ", "oi": "ɔɪ", "r": "ɹ", "sh": "ʃ", "th": "θ", "u": "ʌ",
    "y": "j",
    **{letter: letter for letter in "bdfhlmnpstvwz"},
}
# fmt: on
_BRITISH_SPLITS: dict[str, Split] = {"british-s1": "test", "british-s3": "train", "british-s4": "valid"}


@dataclass(frozen=True)
class Marked:
    """A sound as it was transcribed, which may be two of ours. 2 is right, 1 heavily accented and 0 wrong."""

    symbols: tuple[str, ...]
    mark: float
    doubtful: bool = False  # whether the mark may not be about our symbols
    instead: str | None = None  # what was said, where the mark is 0 and that is known


@dataclass(frozen=True)
class Attempt:
    """Without `words`, every sound of the text counts as right."""

    path: Path
    source: str
    speaker: str
    split: Split
    text: str
    words: tuple[tuple[Marked, ...], ...] = ()

    def samples(self) -> Floats:
        return decode_audio(self.path.read_bytes())

    @property
    def sounds(self) -> list[Marked]:
        return [sound for word in self.words for sound in word]

    @property
    def target(self) -> str:
        """As a user would type it."""
        spelt = (".".join(each for sound in word for each in sound.symbols) for word in self.words)
        return f"/{' '.join(spelt)}/" if self.words else self.text


def rightness(marks: Floats) -> Floats:
    """From 0 to 1. An expert or two often give a wrong sound some credit, or a right one less than all."""
    return np.asarray(((marks - 0.3) / (GOOD_MARK - 0.3)).clip(0, 1), np.float32)


def attempts(data: Path) -> list[Attempt]:
    """A test speaker is one for the audio model too. The judge learns from the `valid` speakers."""
    read = (*sources.librispeech(data), *sources.an4(data))
    return [
        *(Attempt(each.path, each.source, each.speaker, _split(each.speaker, 8), each.text) for each in read),
        *_vowels(data),
        *_sentences(data),
        *_words(data),
        *_learners(data / "speechocean762", "children", 10),
        *_learners(data / "speechocean762-older", "learners", 25),
    ]


def _split(speaker: str, valid_percent: int, test_percent: int = 10) -> Split:
    return split_of(speaker, valid_percent, test_percent)


def _vowels(data: Path) -> Iterator[Attempt]:
    for token in sources.hillenbrand(data):
        speaker = f"hillenbrand-{token.talker}"
        split = "test" if token.held_out else _split(speaker, 20, 0)
        yield Attempt(token.path, "vowels", speaker, split, f"/h.{token.vowel}.d/")


def _sentences(data: Path) -> Iterator[Attempt]:
    for name, text in sources.keyed_lines(data / "tsp/text.tsv").items():
        speaker, girl = f"tsp-{name[:2]}", name.startswith("C")
        split = "test" if girl else _split(speaker, 20, 0)
        yield Attempt(data / "tsp" / name, "girls" if girl else "tsp", speaker, split, text)


def _words(data: Path) -> Iterator[Attempt]:
    for row in rows_of(data / "words/tokens.csv"):
        path, source, speaker = (
            data / "words" / row["file"],
            row["file"].partition("/")[0],
            row.get("speaker", ""),
        )
        if source == "british":
            # The vowel of "bird" is a real /ɝ/ without its r.
            word = tuple(
                Marked(("ɝ",), 0, instead="ə")
                if each == "ɜ"
                else Marked(tuple(_BRITISH.get(each, each).split()), RIGHT_MARK)
                for each in row["phonemes"].split()
            )
            yield Attempt(path, source, speaker, _BRITISH_SPLITS[speaker], row["text"], (word,))
        else:
            split = _split(speaker, 30, 25) if speaker else "train"
            yield Attempt(path, source, speaker or path.stem, split, row["text"])


def _learners(folder: Path, source: str, test_percent: int) -> Iterator[Attempt]:
    audio = sources.audio_files(folder)
    speakers = {
        name: f"ocean-{number}"
        for part in folder.glob("*/utt2spk")
        for name, number in sources.keyed_lines(part).items()
    }
    utterances = defaultdict(list)
    for row in rows_of(folder / "expert-marks.csv"):
        utterances[row["utterance"]].append(row)
    for name, rows in utterances.items():
        words = tuple(
            tuple(
                _marked(code, float(mark))
                for code, mark in zip(row["phones"].split(), row["scores"].split(), strict=True)
            )
            for row in rows
        )
        text, speaker = " ".join(row["word"] for row in rows), speakers[name]
        yield Attempt(audio[name], source, speaker, _split(speaker, 25, test_percent), text, words)


def _marked(code: str, mark: float) -> Marked:
    doubtful = code in _R_OPTIONAL or (code in _MARKED_KINDLY and mark > BAD_MARK)
    return Marked(tuple(_MARKED_CODES[code].split()), mark, doubtful)


def phonics(data: Path) -> dict[str, Path]:
    """Sounds said alone, by symbol, where the spelling names one sound in any accent."""
    return {symbol: data / "phonics" / f"{name}.m4a" for name, symbol in _PHONICS.items()}


def rooms(data: Path, *, test: bool) -> tuple[list[Floats], list[Floats]]:
    """Impulse responses and noises. Every third room, and the last quarter of each noise, is for testing."""
    responses, noises = (
        [decode_audio(path.read_bytes()) for path in sources.audio_files(data / "rooms" / kind).values()]
        for kind in ("impulses", "noise")
    )
    return (
        [each for number, each in enumerate(responses) if (number % 3 == 2) == test],
        [each[len(each) * 3 // 4 :] if test else each[: len(each) * 3 // 4] for each in noises],
    )
