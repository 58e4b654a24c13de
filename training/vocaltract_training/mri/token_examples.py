"""Training clips out of real VCV recordings."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from vocaltract.errors import InputError
from vocaltract.media.video import Video
from vocaltract.mri.imaging import VIEW_RATE, Placement
from vocaltract.mri.labels import LABELS
from vocaltract.mri.registration import Locator, refine, register
from vocaltract_training.corpus.clips import Clip, by_video
from vocaltract_training.mri.examples import UNKNOWN, Distortion, Example

_KEPT_RATE = 40


@dataclass(frozen=True)
class _Token:
    clip: Clip
    video: Video
    placement: Placement
    spans: list[tuple[float, float]]
    """Every token in the same video. Outside them the speaker rests."""


class TokenExamples:
    """A clip outside the labels only shows where speech is."""

    def __init__(
        self, clips: Iterable[Clip], locator: Locator, strength: float = 1.2, labels: Sequence[str] = LABELS
    ) -> None:
        self._strength, self._labels = strength, labels
        self._tokens: list[_Token] = []
        for video, own in by_video(clips):
            placement = register(video.mean_frame(), locator).placement
            spans = [clip.span(video) for clip in own]
            thinned = _thinned(video)
            for clip, span in zip(own, spans, strict=True):
                if clip.label in labels:
                    settled = refine(video.mean_frame(*span), placement, locator).placement
                    self._tokens.append(_Token(clip, thinned, settled, spans))
        if not self._tokens:
            raise InputError("There are no clips to learn from in this split.")

    def token(self, random: Generator, frames: int) -> Example:
        token = self._tokens[random.integers(len(self._tokens))]
        start, end = token.clip.span(token.video)
        consonant = token.clip.consonant_time
        speed = np.exp(random.uniform(-0.3, 0.3))
        if consonant is None:  # Then the clip must cover the token to be sure of holding the consonant.
            speed *= max(1, 0.9 * (end - start) * VIEW_RATE / frames)
        shift = random.uniform(-0.22, 0.22) * frames / (1 if consonant else 2)
        middle = (consonant or (start + end) / 2) - shift * speed / VIEW_RATE
        consonant_frame = (frames - 1) / 2 + shift if consonant else UNKNOWN
        example = self._window(random, token, middle, speed, frames)
        return Example(example.views, example.speaking, self._labels.index(token.clip.label), consonant_frame)

    def between_tokens(self, random: Generator, frames: int) -> Example:
        """A stretch beside a token, which teaches where speech starts and stops."""
        token = self._tokens[random.integers(len(self._tokens))]
        edge = token.clip.span(token.video)[random.integers(2)]
        return self._window(random, token, edge + random.uniform(-0.6, 0.6), random.uniform(0.7, 1.4), frames)

    def _window(self, random: Generator, token: _Token, middle: float, speed: float, frames: int) -> Example:
        distortion = Distortion(random, self._strength)
        wanted = middle + speed * distortion.times(frames)
        views = distortion.finish(distortion.cut(token.video.at(wanted), token.placement), frames)
        times = np.linspace(wanted[0], wanted[-1], frames).clip(0, token.video.times[-1])
        starts, ends = np.array(token.spans).T[..., None]
        inside = np.minimum(times - starts, ends - times).max(0)
        # A token's edges are vague, and a video with one listed token may hold unlisted ones.
        resting = (inside < -0.15) & (len(token.spans) > 1)
        return Example(views, np.select([inside >= 0, resting], [1, 0], UNKNOWN))


def _thinned(video: Video) -> Video:
    """Averages runs of frames, since a corpus must fit in memory and is read at 20 frames a second."""
    run = max(1, int(video.frame_rate // _KEPT_RATE))
    count = len(video.times) // run
    frames = video.frames[: count * run].reshape(count, run, *video.frames.shape[1:])
    times = video.times[: count * run].reshape(count, run).mean(1)
    return Video(frames.mean(1, dtype=np.float32).astype(video.frames.dtype), times)
