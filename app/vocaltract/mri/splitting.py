"""Finding the tokens in a whole recording, from where the speaker leaves the resting posture."""

from collections.abc import Callable, Iterator

import numpy as np

from vocaltract.media.video import Video
from vocaltract.mri.imaging import VIEW_RATE, Placement, cut_view, even_out
from vocaltract.mri.token_frames import Span
from vocaltract.units import Floats

# All in frames at the view rate.
_WINDOW, _HOP = 20, 10
_SHORTEST_TOKEN, _LONGEST_TOKEN, _SHORTEST_PAUSE = 8, 48, 4


def speech_track(video: Video, placement: Placement, speaking: Callable[[Floats], Floats]) -> Floats:
    """The probability of speech at the view rate. The network reads overlapping seconds, as in training."""
    count = max(2, int(video.times[-1] * VIEW_RATE) + 1)
    size = min(_WINDOW, count)
    taper = np.hanning(size + 2)[1:-1]
    sums, weights = np.zeros((2, count), np.float32)
    for first in {*range(0, count - size, _HOP), count - size}:
        window = np.arange(first, first + size)
        views = even_out(cut_view(video.at(window / VIEW_RATE), placement))
        sums[window] += taper * speaking(views[None])[0]
        weights[window] += taper
    track: Floats = sums / weights
    return track


def token_spans(track: Floats) -> list[Span]:
    """Start and end, in seconds, of each stretch of speech."""
    runs: list[tuple[int, int]] = []
    for start, end in np.flatnonzero(np.diff(track > 0.5, prepend=False, append=False)).reshape(-1, 2):
        joined = runs and start - runs[-1][1] < _SHORTEST_PAUSE
        runs.append((runs.pop()[0] if joined else int(start), int(end)))
    return [
        (start / VIEW_RATE, end / VIEW_RATE)
        for run in runs
        for start, end in _parts(track, *run)
        if end - start >= _SHORTEST_TOKEN
    ]


def _parts(track: Floats, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Cuts a stretch that is too long for one token where it is least like speech."""
    pending = [(start, end)]
    while pending:
        start, end = pending.pop()
        if end - start <= _LONGEST_TOKEN:
            yield start, end
        else:
            margin = 2 * _SHORTEST_TOKEN
            cut = start + margin + int(track[start + margin : end - margin].argmin())
            pending += [(cut, end), (start, cut)]
