"""The frames of one token that a network is given, and whether anything moves in them."""

import numpy as np

from vocaltract.media.video import Times, Video
from vocaltract.mri.imaging import VIEW_RATE, Placement, blur, cut_view, even_out
from vocaltract.mri.registration import NUDGES
from vocaltract.units import Floats

PAPER_FRAMES, PAPER_STRIDE = 16, 3
_FEWEST_VIEWS, _MOST_VIEWS = 10, 20
_MOVEMENT_STEPS = 10

Span = tuple[float, float]


def view_times(video: Video, span: Span) -> Times:
    """20 a second, but a token that is slower or quicker than any in training is brought into that range."""
    start, end = span[0], min(span[1], video.times[-1])
    count = np.clip(round((end - start) * VIEW_RATE) + 1, _FEWEST_VIEWS, _MOST_VIEWS)
    return np.linspace(start, end, count)


def registered_views(video: Video, times: Times, placement: Placement) -> Floats:
    """[nudges, frames, size, size]."""
    frames = video.at(times)
    return np.stack([even_out(cut_view(frames, placement @ nudge)) for nudge in NUDGES])


def whole_frames(video: Video, span: Span) -> Floats:
    """[1, 16, height, width] in 0..1: at stride 3 as in the paper, or spread over a shorter token."""
    frames = video.between(*span)
    reach = min(len(frames) - 1, PAPER_STRIDE * (PAPER_FRAMES - 1))
    first = (len(frames) - 1 - reach) // 2
    chosen = frames[np.linspace(first, first + reach, PAPER_FRAMES).round().astype(int)].astype(np.float32)
    scaled: Floats = (chosen[None] - chosen.min()) / (np.ptp(chosen) + np.float32(1e-30))
    return scaled


def movement(video: Video, span: Span, placement: Placement) -> float:
    """How much the liveliest spot changes beyond the noise, as a share of the mean brightness.

    Noise is the same everywhere, while speech changes a few edges, so the median spot gives the noise.
    """
    frames = video.between(*span)
    steps = [each.mean(0, dtype=np.float32) for each in np.array_split(frames, _MOVEMENT_STEPS) if len(each)]
    views = blur(cut_view(np.array(steps), placement), 1.0)
    views -= views.min()
    # Flicker in gain or black level is not movement.
    mean = views.mean(0) - views.mean()
    changes = views - views.mean((1, 2), keepdims=True)
    changes -= np.tensordot(changes, mean)[:, None, None] * mean / (np.square(mean).sum() + 1e-30)
    variance = blur(np.square(changes / (views.mean() + 1e-30)).mean(0), 1.0)[3:-3, 3:-3]
    return float(np.sqrt(max(0, variance.max() - 4 * np.median(variance))))
