"""A recording's phones and sentences, from a TextGrid or a USC `.trans` file, with labels in IPA."""

import csv
import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from vocaltract.errors import InputError
from vocaltract.phonemes.alphabets.choice import alphabet_of
from vocaltract.phonemes.alphabets.non_speech import is_silence, non_speech
from vocaltract.phonemes.alphabets.notation import Alphabet, Notation, fold
from vocaltract.phonemes.alphabets.sampa import FRENCH_SAMPA
from vocaltract.phonemes.alphabets.textgrid import PHONE_TIER_NAME, Tier, interval_tiers, read_textgrid
from vocaltract.phonemes.symbols import CLOSURE, ENGLISH, SILENCE, Phone
from vocaltract.phonemes.timing import read_intervals
from vocaltract_training.common.naming import naming
from vocaltract_training.common.table import read_utf8
from vocaltract_training.corpus.importers.recording import OWN_FILES

_SENTENCE_TIER_NAME = re.compile(r"sentence|utterance|phrase", re.IGNORECASE)
# Labels of ArtSpeech that are no phonemes.
_FRENCH_NON_SPEECH = re.compile(r"[2eiuy]h|.*\*.*")
_ENGLISH = Notation([*ENGLISH, *(stop + CLOSURE for stop in "ptkbdɡ")], "en")


@dataclass(frozen=True)
class Annotation:
    """A sentence is an interval whose symbol is its text."""

    phones: list[Phone]
    sentences: list[Phone]


def _symbol(label: str, language: str, alphabets: Sequence[Alphabet]) -> str:
    """A label that the language's table does not have stays as it is: the inventory is the corpus's."""
    if is_silence(label) or non_speech(label, among_clusters=language != "en") == SILENCE:
        return SILENCE
    label = re.sub(r"[\sˈˌ]", "", label)
    if language == "fr":
        if _FRENCH_NON_SPEECH.fullmatch(label):
            return SILENCE
        label = FRENCH_SAMPA.get(label, label)
    for alphabet in alphabets if language == "en" else ():
        with suppress(InputError):
            if len(symbols := _ENGLISH.labels([label], alphabet)[0]) == 1:
                return symbols[0]
    return unicodedata.normalize("NFC", fold(label)) or SILENCE


def _phones_in_ipa(intervals: Sequence[Phone], language: str) -> list[Phone]:
    labels = {interval.symbol for interval in intervals}
    alphabets: list[Alphabet] = ["arpabet", "ipa"] if "".join(labels).isascii() else ["ipa"]
    symbols = {label: _symbol(label, language, alphabets) for label in labels}
    phones = [
        Phone(symbols[each.symbol], max(each.start, 0), each.end)
        for each in intervals
        if each.end > 0 and each.end != each.start
    ]
    return read_intervals(phones, Notation([SILENCE, *symbols.values()]), limits=OWN_FILES)


def _may_be_sampa(name: str, intervals: Sequence[Phone]) -> bool:
    with suppress(InputError):
        return name.upper() == "MAU" or alphabet_of([each.symbol.strip() for each in intervals]) == "sampa"
    return False


def phone_tiers(tiers: Sequence[Tier], wanted: str | None) -> list[Tier]:
    """Those with the wanted name or number, or else those whose names say that they hold phones."""
    if not wanted:
        return [each for each in tiers if len(tiers) == 1 or PHONE_TIER_NAME.search(each[0])]
    named = [each for each in tiers if each[0].lower() == wanted.lower()]
    return named or [each for number, each in enumerate(tiers, 1) if str(number) == wanted]


def _from_textgrid(path: Path, language: str, tier: str | None) -> Annotation:
    tiers = interval_tiers(data := path.read_bytes())
    if len(phones := phone_tiers(tiers, tier)) != 1:
        raise InputError(f"Name the phone tier with --tier: {', '.join(repr(name) for name, _ in tiers)}.")
    sentences = next((intervals for name, intervals in tiers if _SENTENCE_TIER_NAME.search(name)), [])
    name, intervals = phones[0]
    # Label by label, SAMPA's T and V would pass for ARPAbet's.
    if language == "en" and _may_be_sampa(name, intervals):
        intervals = read_textgrid(data, _ENGLISH, name, limits=OWN_FILES)
    return Annotation(intervals, sentences)


def _from_trans(path: Path) -> Annotation:
    """Lines of start, end, phone, word, sentence and perhaps its number. The sentence may hold commas."""
    rows = [row for row in csv.reader(read_utf8(path).splitlines(), quoting=csv.QUOTE_NONE) if row]
    rows = [row[:-1] if len(row) > 5 and re.fullmatch(r"\s*\d*\s*", row[-1]) else row for row in rows]
    try:
        timed = [(Phone(row[2], float(row[0]), float(row[1])), ",".join(row[4:]).strip()) for row in rows]
    except (ValueError, IndexError) as error:
        raise InputError("Each line must read start,end,phone,word,sentence, with times in s.") from error
    # A first line may end before it starts.
    timed = timed[1:] if timed and timed[0][0].end < timed[0][0].start else timed
    sentences = []
    for text, group in groupby((pair for pair in timed if pair[1]), key=lambda pair: pair[1]):
        phones = [phone for phone, _ in group]
        sentences.append(Phone(text, phones[0].start, phones[-1].end))
    return Annotation([phone for phone, _ in timed], sentences)


def in_ipa(raw: Annotation, language: str) -> Annotation:
    sentences = [sentence for sentence in raw.sentences if not is_silence(sentence.symbol)]
    return Annotation(_phones_in_ipa(raw.phones, language), sentences)


def read_annotation(path: Path, language: str, tier: str | None) -> Annotation:
    with naming(path):
        raw = _from_trans(path) if path.suffix.lower() == ".trans" else _from_textgrid(path, language, tier)
        return in_ipa(raw, language)
