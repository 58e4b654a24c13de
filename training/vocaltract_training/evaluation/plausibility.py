"""False closures, jitter, confidence and voicing, in running speech."""

from collections.abc import Sequence

import numpy as np

from vocaltract.inversion.model import InversionModel
from vocaltract.phonemes.sounds import consonants
from vocaltract.phonemes.timing import frames_of
from vocaltract.units import FRAME_RATE
from vocaltract_training.common.geometry import Array
from vocaltract_training.corpus.format import Corpus, Utterance
from vocaltract_training.evaluation.consonants import false_closures
from vocaltract_training.evaluation.vowels import mouth, mouth_distance

# Sounds whose voicing hardly depends on their neighbours.
_CLEARLY_VOICED = {"i", "ɑ", "æ", "ɛ", "eɪ", "aɪ", "oʊ", "m", "l"}
_CLEARLY_VOICELESS = consonants(manner="fricative", voiced=False) - consonants("glottal")


def _jitter(shapes: Array) -> float:
    """How far a frame lies from halfway between its neighbours."""
    return float(mouth_distance(shapes[1:-1], (shapes[:-2] + shapes[2:]) / 2).mean())


def plausibility(
    model: InversionModel, textbook: InversionModel, speech: Corpus, sentences: Sequence[Utterance]
) -> dict[str, float]:
    """Errors here are against the phoneme model's shapes for the aligned text, not against measurements."""
    closed, jitters, errors, confidences, voicing = [], [], [], [], []
    between_teeth: dict[str, list[bool]] = {"s": [], "ð": []}
    for utterance in sentences:
        inversion = model.from_samples(speech.samples(utterance))
        expected = mouth(textbook.from_phones(utterance.phones, utterance.frames / FRAME_RATE))[
            : utterance.frames
        ]
        teeth = inversion.fixed["upper_incisor"][:, 0].min()
        interdental = inversion.contours["tongue"][..., 0].min(axis=1) < teeth
        closed += false_closures(inversion, utterance.phones)
        jitters.append((_jitter(mouth(inversion)), _jitter(expected)))
        errors.append(mouth_distance(mouth(inversion), expected))
        confidences.append(np.asarray(inversion.confidence))
        for phone in utterance.phones:
            if phone.symbol in between_teeth:
                shown = interdental[frames_of(phone, FRAME_RATE)]
                between_teeth[phone.symbol].append(shown[len(shown) // 2])
            if phone.symbol in _CLEARLY_VOICED | _CLEARLY_VOICELESS:
                span = np.asarray(inversion.voicing)[frames_of(phone, FRAME_RATE)]
                voicing.append((span[len(span) // 2] > 0.5) == (phone.symbol in _CLEARLY_VOICED))
    error, confidence = np.concatenate(errors), np.concatenate(confidences)
    bands = np.digitize(confidence, [0.5, 0.8])
    return {
        "open_sounds_drawn_closed": float(np.mean(closed)),
        **{f"{symbol}_between_teeth": float(np.mean(shown)) for symbol, shown in between_teeth.items()},
        "jitter_mm": float(np.mean(jitters, axis=0)[0]),
        "phoneme_model_jitter_mm": float(np.mean(jitters, axis=0)[1]),
        "voicing_right": float(np.mean(voicing)),
        "error_mm_at_confidence_under_0.5": float(error[bands == 0].mean()),
        "error_mm_at_confidence_0.5_to_0.8": float(error[bands == 1].mean()),
        "error_mm_at_confidence_over_0.8": float(error[bands == 2].mean()),
    }
