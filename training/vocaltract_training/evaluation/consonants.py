"""Whether stops and nasals close in the right place, and whether nasals open the velar port."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from vocaltract.inversion.result import Inversion
from vocaltract.phonemes.symbols import SILENCE, VOWELS, Phone
from vocaltract.phonemes.timing import frames_of
from vocaltract.tract.parts import POINTS
from vocaltract_training.common.geometry import Array, least_gap

PLACES = {"p": 0, "b": 0, "m": 0, "t": 1, "d": 1, "n": 1, "k": 2, "ɡ": 2, "ŋ": 2}
_NASALS = {"m", "n", "ŋ"}
_OPEN = VOWELS | {"s", "z", "ʃ", "f", "v", "θ", "h", "w", "j", "ɹ"}
_CLOSED_MM = 1.0
_THIRD = POINTS // 3 + 1


@dataclass(frozen=True)
class Stop:
    """A stop or nasal as a model drew it. `gaps` is [frame, place], and `port` is at its middle."""

    symbol: str
    neighbours: tuple[str, str]
    gaps: Array
    port: float

    @property
    def closed(self) -> Array:
        """For each frame, whether the right place is the narrowest, and is closed."""
        place = PLACES[self.symbol]
        return np.asarray((self.gaps.argmin(axis=1) == place) & (self.gaps[:, place] <= _CLOSED_MM))


def place_gaps(inversion: Inversion, frames: slice | list[int]) -> Array:
    """Lips; tongue to the palate's front third; tongue to its back third or the velum."""
    tongue, palate = inversion.contours["tongue"][frames], inversion.fixed["hard_palate"]
    lips = least_gap(inversion.contours["lower_lip"][frames], inversion.contours["upper_lip"][frames])
    body = np.minimum(
        least_gap(tongue, palate[-_THIRD:]), least_gap(tongue, inversion.outlines["velum"][frames])
    )
    return np.stack([lips, least_gap(tongue, palate[:_THIRD]), body], axis=1)


def stops_in(inversion: Inversion, phones: Sequence[Phone]) -> Iterator[Stop]:
    symbols = [SILENCE, *(phone.symbol for phone in phones), SILENCE]
    for number, phone in enumerate(phones):
        start, stop, _ = frames_of(phone, inversion.frame_rate).indices(inversion.frames)
        if phone.symbol in PLACES and stop > start:
            middle = (start + stop - 1) // 2
            port = least_gap(
                inversion.outlines["velum"][middle], inversion.contours["pharyngeal_wall"][middle]
            )
            gaps = place_gaps(inversion, slice(start, stop))
            yield Stop(phone.symbol, (symbols[number], symbols[number + 2]), gaps, float(port))


def false_closures(inversion: Inversion, phones: Sequence[Phone]) -> list[bool]:
    """For each sound that should leave the tract open, whether it is closed at its middle."""
    spans = (frames_of(phone, inversion.frame_rate) for phone in phones if phone.symbol in _OPEN)
    middles = [
        (span.start + span.stop - 1) // 2 for span in spans if span.start < span.stop <= inversion.frames
    ]
    return list(place_gaps(inversion, middles).min(axis=1) <= _CLOSED_MM)


def closure_scores(stops: Iterable[Stop]) -> dict[str, float]:
    closed = [stop.closed for stop in stops]
    return {
        "tokens": len(closed),
        "at_middle": float(np.mean([frames[(len(frames) - 1) // 2] for frames in closed])),
        "at_any_frame": float(np.mean([frames.any() for frames in closed])),
    }


def velar_port_scores(stops: Iterable[Stop]) -> dict[str, float]:
    """Over all pairs of a nasal and an oral stop between the same two vowels."""
    ports: dict[tuple[str, str], tuple[list[float], list[float]]] = defaultdict(lambda: ([], []))
    for stop in stops:
        if VOWELS.issuperset(stop.neighbours):
            ports[stop.neighbours][stop.symbol in _NASALS].append(stop.port)
    wider = np.concatenate([np.less.outer(oral, nasal).ravel() for oral, nasal in ports.values()])
    return {"pairs": len(wider), "wider_in_nasal": float(wider.mean())}
