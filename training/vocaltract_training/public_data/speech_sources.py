"""Lists the transcribed recordings of each speech corpus in the data folder."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from vocaltract_training.common.table import rows_of
from vocaltract_training.corpus.format import Split, split_of

SPEECH_SOURCES = [
    "USC-TIMIT audio (Narayanan et al. 2014; reported CC BY 4.0)",
    "LibriSpeech (Panayotov et al. 2015; CC BY 4.0)",
    "speechocean762 (Zhang et al. 2021; free for commercial and other use)",
    "AN4 (Carnegie Mellon University; any purpose, see its LICENSE)",
    "Hillenbrand vowels (Hillenbrand et al. 1995; hosted under MIT with the author's permission)",
]

# fmt: off
HILLENBRAND_VOWELS = {
    "iy": "i", "ih": "ɪ", "ei": "eɪ", "eh": "ɛ", "ae": "æ", "ah": "ɑ",
    "aw": "ɔ", "oa": "oʊ", "oo": "ʊ", "uw": "u", "uh": "ʌ", "er": "ɝ",
}
# fmt: on


@dataclass(frozen=True)
class SpokenText:
    path: Path
    source: str
    speaker: str
    split: Split
    text: str
    child: bool = False
    verified: bool = True


@dataclass(frozen=True)
class VowelToken:
    """An h-V-d word. A formant of 0 could not be measured."""

    path: Path
    talker: str
    vowel: str
    held_out: bool
    start: float
    end: float
    f1: float
    f2: float

    @property
    def group(self) -> str:
        return {"m": "men", "w": "women"}.get(self.talker[0], "children")


def keyed_lines(path: Path) -> dict[str, str]:
    rows = (line.split(maxsplit=1) for line in path.read_text(encoding="utf-8").splitlines())
    return {row[0]: row[1].strip() for row in rows if len(row) == 2}


def audio_files(folder: Path) -> dict[str, Path]:
    suffixes = {".opus", ".wav", ".flac", ".ogg", ".sph"}
    return {path.stem: path for path in sorted(folder.rglob("*")) if path.suffix.lower() in suffixes}


def _speaker_split(speaker: str) -> Split:
    return split_of(speaker, valid_percent=5)


def usc_prompts(data: Path) -> dict[int, str]:
    return {int(number): text for number, text in keyed_lines(data / "usc-timit/transcriptions.txt").items()}


def usc_timit(data: Path) -> Iterator[SpokenText]:
    prompts = usc_prompts(data)
    for name, path in audio_files(data / "usc-timit/audio").items():
        speaker, number = name.split("_")
        yield SpokenText(path, "usc-timit", speaker.upper(), "train", prompts[int(number)])


def librispeech(data: Path) -> Iterator[SpokenText]:
    audio = audio_files(data / "librispeech")
    for transcript in sorted((data / "librispeech").rglob("*.trans.txt")):
        for name, text in keyed_lines(transcript).items():
            if name in audio:
                speaker = f"libri-{name.split('-')[0]}"
                yield SpokenText(audio[name], "librispeech", speaker, _speaker_split(speaker), text)


def speechocean(data: Path) -> Iterator[SpokenText]:
    audio = audio_files(data / "speechocean762")
    for part in sorted((data / "speechocean762").glob("*/utt2spk")):
        texts = keyed_lines(part.with_name("text"))
        for name, number in keyed_lines(part).items():
            speaker = f"ocean-{number}"
            split = _speaker_split(speaker)
            yield SpokenText(
                audio[name], "speechocean", speaker, split, texts[name], child=True, verified=False
            )


def an4(data: Path) -> Iterator[SpokenText]:
    audio = audio_files(data / "an4/wav")
    for transcript in sorted((data / "an4/etc").glob("*.transcription")):
        for text, name in re.findall(r"(.*)\((.*)\)", transcript.read_text(encoding="utf-8")):
            speaker = f"an4-{name.split('-')[1]}"
            words = re.sub(r"</?s>", "", text).strip()
            yield SpokenText(audio[name], "an4", speaker, _speaker_split(speaker), words)


def hillenbrand(data: Path) -> list[VowelToken]:
    audio = audio_files(data / "hillenbrand/audio")
    return [
        VowelToken(
            audio[row["token"]],
            talker=row["token"][:3],
            vowel=HILLENBRAND_VOWELS[row["token"][3:]],
            held_out=row["split"] != "train",
            start=float(row["start_ms"]) / 1000,
            end=float(row["end_ms"]) / 1000,
            f1=float(row["f1_mid"]),
            f2=float(row["f2_mid"]),
        )
        for row in rows_of(
            data / "hillenbrand/tokens.csv", "token", "split", "start_ms", "end_ms", "f1_mid", "f2_mid"
        )
    ]
