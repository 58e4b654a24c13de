"""Whether stops and nasals close in the right place, and whether nasals open the velar port."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from vocaltract.inversion.result import Inversion
from vocaltract.phonemes.sounds import NASALS, VOWELS, consonants
from vocaltract.phonemes.symbols import SILENCE, Phone
from vocaltract.phonemes.timing import frames_of
from vocaltract.tract.gaps import narrowest_gaps
from vocaltract.tract.parts import POINTS
from vocaltract_training.common.geometry import Array
from vocaltract_training.common.places import CLOSED_AT

_OPEN = VOWELS | (consonants(manner=("fricative", "approximant")) - {"l"})
_THIRD = POINTS // 3 + 1


@dataclass(frozen=True)
class Stop:
    """A stop or nasal as a model drew it. `gaps` is [frame, place], and `port` is at its middle."""

    symbol: str
    neighbours: tuple[str, str]
    gaps: Array
    port: float

    @property
    def narrowest(self) -> Array:
        """For each frame, whether the right place is narrower than both others."""
        place = CLOSED_AT[self.symbol]
        return np.asarray(self.gaps[:, place] < np.delete(self.gaps, place, axis=1).min(axis=1))

    @property
    def closed(self) -> Array:
        """For each frame, whether the right place touches, and no other."""
        return np.asarray(self.narrowest & (self.gaps.min(axis=1) == 0))


def place_gaps(inversion: Inversion, frames: slice | list[int]) -> Array:
    """Lips; tongue to the palate's front third; tongue to its back third or the velum. 0 where they touch."""
    tongue, lower, upper = (inversion.contours[name][frames] for name in ("tongue", "lower_lip", "upper_lip"))
    palate = np.broadcast_to(inversion.fixed["hard_palate"], tongue.shape)
    roofs = palate[:, :_THIRD], palate[:, -_THIRD:], inversion.outlines["velum"][frames]
    pairs = [(lower, upper), *((tongue, roof) for roof in roofs)]
    lips, tip, back, velum = (gap.width for gap in narrowest_gaps(pairs))
    return np.stack([lips, tip, np.minimum(back, velum)], axis=1)


def stops_in(inversion: Inversion, phones: Sequence[Phone]) -> Iterator[Stop]:
    symbols = [SILENCE, *(phone.symbol for phone in phones), SILENCE]
    for number, phone in enumerate(phones):
        start, stop, _ = frames_of(phone, inversion.frame_rate).indices(inversion.frames)
        if phone.symbol in CLOSED_AT and stop > start:
            port = inversion.tract_variables["velum_opening"][(start + stop - 1) // 2]
            gaps = place_gaps(inversion, slice(start, stop))
            yield Stop(phone.symbol, (symbols[number], symbols[number + 2]), gaps, float(port))


def false_closures(inversion: Inversion, phones: Sequence[Phone]) -> list[bool]:
    """For each sound that should leave the tract open, whether it is closed at its middle."""
    spans = (frames_of(phone, inversion.frame_rate) for phone in phones if phone.symbol in _OPEN)
    middles = [
        (span.start + span.stop - 1) // 2 for span in spans if span.start < span.stop <= inversion.frames
    ]
    return list(place_gaps(inversion, middles).min(axis=1) == 0)


def closure_scores(stops: Iterable[Stop]) -> dict[str, float]:
    found = [(stop.closed, stop.narrowest, (len(stop.gaps) - 1) // 2) for stop in stops]
    return {
        "tokens": len(found),
        "at_middle": float(np.mean([closed[middle] for closed, _, middle in found])),
        "at_any_frame": float(np.mean([closed.any() for closed, _, _ in found])),
        "narrowest_at_middle": float(np.mean([narrowest[middle] for _, narrowest, middle in found])),
    }


def velar_port_scores(stops: Iterable[Stop]) -> dict[str, float]:
    """Over all pairs of a nasal and an oral stop between the same two vowels."""
    ports: dict[tuple[str, str], tuple[list[float], list[float]]] = defaultdict(lambda: ([], []))
    for stop in stops:
        if VOWELS.issuperset(stop.neighbours):
            ports[stop.neighbours][stop.symbol in NASALS].append(stop.port)
    wider = np.concatenate([np.less.outer(oral, nasal).ravel() for oral, nasal in ports.values()])
    return {"pairs": len(wider), "wider_in_nasal": float(wider.mean())}
