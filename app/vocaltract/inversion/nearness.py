"""How near a live voice is to one sound."""

import math
from collections import deque

import numpy as np

from vocaltract.units import Floats

_MOST_SILENCE = 0.2
# The live model hears a steady hum as /f/, so a sound must also stand out from the last few seconds.
_ABOVE_QUIETEST = 10
_MEMORY_SECONDS = 8
# A microphone gives zeros while it starts. A frame with a stretch of those says nothing of the room.
_DEAD_SAMPLES, _DEAD_POWER = 64, 2.0**-32


class Nearness:
    """Follows one stream. `accepted` is 1 for each symbol of the inventory that counts as the sound."""

    def __init__(self, accepted: Floats, frame_rate: int) -> None:
        self._accepted = accepted
        self._powers: deque[float] = deque(maxlen=_MEMORY_SECONDS * frame_rate)

    def of_next(self, samples: Floats, log_posteriors: Floats) -> list[float | None]:
        """For samples as [frame, sample]: the probability of the sound, or None where nobody speaks."""
        # The difference leaves out rumble.
        squares = np.square(np.diff(samples))
        dead = (squares[:, :_DEAD_SAMPLES].mean(axis=1) < _DEAD_POWER).tolist()
        posteriors = np.exp(log_posteriors)
        found: list[float | None] = []
        for frame, power in enumerate(squares.mean(axis=1).tolist()):
            self._powers.append(math.inf if dead[frame] else power)
            spoken = posteriors[frame, 0] < _MOST_SILENCE and power > _ABOVE_QUIETEST * min(self._powers)
            found.append(float(posteriors[frame] @ self._accepted) if spoken else None)
        return found
