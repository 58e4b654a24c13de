"""Runs every measure that applies to a model."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from rich.table import Table

from vocaltract.inversion.model import InversionModel
from vocaltract.model_folder.catalogue import (
    DEFAULT_AUDIO_MODEL,
    DEFAULT_PHONEME_MODEL,
    Catalogue,
)
from vocaltract.phonemes.symbols import SILENCE, Phone
from vocaltract.phonemes.timing import with_typical_times
from vocaltract_training.common.model_writer import Scores
from vocaltract_training.common.places import CLOSED_AT
from vocaltract_training.corpus.format import Corpus
from vocaltract_training.evaluation.articulography import channels_of, correlations, haskins, japanese_mri
from vocaltract_training.evaluation.comparison import measure_comparison
from vocaltract_training.evaluation.consonants import closure_scores, stops_in, velar_port_scores
from vocaltract_training.evaluation.plausibility import plausibility
from vocaltract_training.evaluation.voices import Voices
from vocaltract_training.evaluation.vowels import mouth
from vocaltract_training.inversion.predictions import before_contact


def _phoneme_scores(model: InversionModel, speech: Corpus) -> Scores:
    def said(*symbols: str) -> list[Phone]:
        return with_typical_times(symbols, model.manifest.durations, model.manifest.frame_rate)

    sentences = [found.phones for found in speech.split("test") if found.source == "librispeech"]
    syllables = [said(vowel, stop, vowel) for vowel in "ɑiu" for stop in CLOSED_AT]
    in_sentences, in_syllables = (
        [stop for phones in group for stop in stops_in(model.from_phones(phones), phones)]
        for group in (sentences, syllables)
    )
    lips = model.from_phones(said("ɑ", "p", "ɑ")).tract_variables["lip_aperture"]
    return {
        "closure_in_sentences": closure_scores(in_sentences),
        "closure_in_syllables": closure_scores(in_syllables),
        "velar_port": velar_port_scores(in_sentences),
        "apa_lip_narrowing_mm": float(np.ptp(lips)),
    }


def _audio_scores(model: InversionModel, data: Path, speech: Corpus, models: Catalogue) -> Scores:
    voices = Voices(model, data, speech)
    textbook = InversionModel(models.folders[DEFAULT_PHONEME_MODEL])
    rest = mouth(textbook.from_phones([Phone(SILENCE, 0, 2)]))[50]
    scores = voices.vowels() | voices.consonants()
    scores["haskins"], scores["japanese_mri"] = haskins(model, data), japanese_mri(model, data)
    scores["running_speech"] = plausibility(model, textbook, speech, voices.sentences[::3])
    scores["held_sounds"], scores["silence"] = voices.held_sounds(), voices.silence(rest)
    scores["conditions"] = voices.conditions()
    if model.name == DEFAULT_AUDIO_MODEL:
        scores["comparison"] = measure_comparison(speech.folder, models.folders[model.name].parent)
    if model.manifest.live:
        offline = InversionModel(models.folders[DEFAULT_AUDIO_MODEL])
        recordings = (speech.samples(found) for found in voices.utterances[::5])
        pairs = (
            [channels_of(each.from_samples(samples)) for each in (model, offline)] for samples in recordings
        )
        scores["r_with_offline_model"] = float(np.mean([correlations(*pair) for pair in pairs]))
    return scores


def english_scores(folder: Path, data: Path, speech: Corpus) -> Scores:
    """The measures on real voices, for a model that has the English inventory and the whole anatomy."""
    model, network = InversionModel(folder), before_contact(folder)
    if not model.takes_audio:
        return _phoneme_scores(model, speech) | {"before_contact": _phoneme_scores(network, speech)}
    scores = _audio_scores(model, data, speech, Catalogue(folder.absolute().parent))
    return scores | {"before_contact": Voices(network, data, speech).consonants()}


def score_table(scores: Scores) -> Table:
    def rows(group: Scores, prefix: str) -> Iterator[tuple[str, str]]:
        for name, value in group.items():
            if isinstance(value, dict):
                yield from rows(value, f"{prefix}{name}: ")
            else:
                yield (
                    f"{prefix}{name}".replace("_", " "),
                    f"{value:.3f}" if isinstance(value, float) else str(value),
                )

    table = Table("Measure", "Score")
    for row in rows(scores, ""):
        table.add_row(*row)
    return table
