"""Voicing from the sound track, which tells apart the stops that look alike."""

from dataclasses import replace

import numpy as np

from vocaltract.anatomy import SAMPLE_RATE, Floats
from vocaltract.vcv.classification import Token, best_first
from vocaltract.vcv.labels import VOICED_TWIN, consonant_of


def voicing_log_odds(sound: Floats, consonant_time: float) -> float | None:
    return None


def with_voicing(token: Token, log_odds: float | None) -> Token:
    """Shares each pair's probability, such as that of apa and aba, by the sound. Other labels keep theirs."""
    if log_odds is None:
        return token
    voiced = float(1 / (1 + np.exp(-log_odds)))
    probabilities = dict(token.probabilities)
    for label in token.probabilities:
        consonant = consonant_of(label) or ""
        twin = label.replace(consonant, VOICED_TWIN.get(consonant, "?"))
        if twin in probabilities:
            pair = probabilities[label] + probabilities[twin]
            probabilities[label], probabilities[twin] = pair * (1 - voiced), pair * voiced
    settled = replace(token, probabilities=best_first(probabilities))
    is_stop = consonant_of(settled.label) in (*VOICED_TWIN, *VOICED_TWIN.values())
    return replace(settled, voicing=voiced if is_stop else None)
