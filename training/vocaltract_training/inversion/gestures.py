"""Which gestures a phoneme calls for, and whether it is voiced."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from vocaltract.phonemes.sounds import AFFRICATES, FRICATIVES, NASALS, STOPS, VOICELESS, consonants
from vocaltract.phonemes.symbols import CLOSURE, SILENCE, Phone
from vocaltract.phonemes.timing import frames_of
from vocaltract.tract.contact import GESTURES
from vocaltract.units import FRAME_RATE, Floats
from vocaltract_training.common.places import CLOSED_AT
from vocaltract_training.inversion.features import with_edges

_SYMBOLS = {
    "lips": consonants("bilabial", ("stop", "nasal")),
    "tip": consonants("alveolar", ("stop", "nasal", "tap", "approximant")) | AFFRICATES,
    "body": consonants(("palatal", "velar"), ("stop", "nasal")),
    "labiodental": consonants("labiodental", "fricative"),
    "dental": consonants("dental", "fricative"),
    "alveolar": consonants("alveolar", "fricative"),
    "postalveolar": consonants("postalveolar", ("fricative", "affricate")),
    "nasal": NASALS,
    "oral": (STOPS | AFFRICATES | FRICATIVES) - consonants("glottal"),
}
# An aligner's voiceless stop runs on through its burst, and an affricate through its friction.
_CLOSED_SHARE = dict.fromkeys(VOICELESS & STOPS & CLOSED_AT.keys(), 0.75) | dict.fromkeys(AFFRICATES, 0.5)
_CLOSURES, _FRICATION = 3, slice(3, 6)

# Chosen on the validation speakers. The tip is the commonest place in running speech, which says nothing
# about a therapy word, so the others are favoured.
_PLACE_WEIGHTS = (1.7, 1.0, 1.7)
# The probabilities between which a gesture goes from none to whole.
_RAMPS = dict.fromkeys(GESTURES, (0.08, 0.25)) | {"nasal": (0.03, 0.6)}
_NEIGHBOUR_STRENGTH = 0.45


def gesture_targets(phones: Sequence[Phone], frames: int) -> Floats:
    targets = np.zeros((frames, len(GESTURES)), dtype=np.float32)
    previous = SILENCE
    for phone in phones:
        sound = phone.symbol.removesuffix(CLOSURE)
        closed = 0 if previous == phone.symbol + CLOSURE else _CLOSED_SHARE.get(phone.symbol, 1)
        for number, gesture in enumerate(GESTURES):
            if sound in _SYMBOLS[gesture]:
                share = closed if number < _CLOSURES else 1
                held = Phone(sound, phone.start, phone.start + (phone.end - phone.start) * share)
                targets[frames_of(held, FRAME_RATE), number] = 1
        previous = phone.symbol
    return targets


def gesture_strengths(probabilities: Tensor, causal: bool) -> Tensor:
    """How far to complete each gesture, as [batch, frame, gesture].

    Doubt about where a stop is made must not leave the tract open, so the likeliest place takes it all.
    """
    places = probabilities[..., :_CLOSURES]
    closed = places.sum(2, keepdim=True).clamp(max=1) - 0.3 * probabilities[..., _FRICATION].sum(
        2, keepdim=True
    )
    votes = (10 * torch.log(places * torch.tensor(_PLACE_WEIGHTS) + 1e-3)).softmax(dim=2)
    decided = torch.cat([votes * closed, probabilities[..., _CLOSURES:]], dim=2)
    doubtful, certain = torch.tensor(list(_RAMPS.values())).unbind(1)
    strengths = ((decided - doubtful) / (certain - doubtful)).clamp(0, 1)
    for _ in range(0 if causal else 2):
        wide = with_edges(strengths, 1)
        strengths = torch.maximum(strengths, torch.maximum(wide[:, :-2], wide[:, 2:]) * _NEIGHBOUR_STRENGTH)
    return strengths


def is_voiced(symbol: str) -> bool:
    return symbol != SILENCE and symbol.removesuffix(CLOSURE) not in VOICELESS


def can_be_held(symbol: str) -> bool:
    """False for sounds that are a movement: stops, affricates and diphthongs."""
    return len(symbol) == 1 and symbol not in STOPS


def has_gestures(inventory: Sequence[str]) -> bool:
    """False if no symbol is a consonant in IPA, as when the labels are numbers or capitals."""
    return any(symbol.removesuffix(CLOSURE) in sounds for symbol in inventory for sounds in _SYMBOLS.values())
