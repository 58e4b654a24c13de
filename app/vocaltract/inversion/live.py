"""Shapes for sound that is still arriving, from a causal model."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vocaltract.errors import InputError
from vocaltract.inversion.model import InversionModel
from vocaltract.inversion.nearness import Nearness
from vocaltract.media.resampler import Resampler
from vocaltract.units import SAMPLE_RATE, Floats

SAMPLE_BYTES = 2
LOWEST_RATE, HIGHEST_RATE = 8_000, 192_000

_PER_FRAME = ("voicing", "confidence", "closures", "log_posteriors")


@dataclass(frozen=True)
class LiveFrames:
    """A stream's next frames."""

    first_frame: int
    shapes: Floats  # [articulators then outlines, frames, 50, 2]
    voicing: Floats | None
    confidence: Floats | None
    nearness: list[float | None] | None  # to the stream's target, if it has one


class LiveModel:
    """Keeps no state of its own: that lies in the streams."""

    def __init__(self, model: InversionModel) -> None:
        if model.manifest.live is None:
            raise InputError(f"{model.name} needs the whole recording. Choose a live model from /models.")
        self.model = model
        self.window = model.manifest.live
        self.hop = SAMPLE_RATE // model.manifest.frame_rate
        given = {output.name for output in model.session.get_outputs()}
        self._per_frame = [name for name in _PER_FRAME if name in given]

    def advance(self, streams: Sequence["LiveStream"]) -> list[LiveFrames]:
        """The ready frames of each stream, which must have some.

        Many streams cost little more than one, because a frame's time goes to calls, not to arithmetic.
        """
        alike = defaultdict(list)
        for stream in streams:
            alike[stream.ready].append(stream)
        shapes, *rest = zip(*(self._run(group, count) for count, group in alike.items()), strict=True)
        all_shapes = np.concatenate(shapes, axis=1)
        outputs = {name: np.concatenate(each) for name, each in zip(self._per_frame, rest, strict=True)}
        if self.model.contact:
            self.model.contact.apply(all_shapes, outputs["closures"])

        results = {}
        start = 0
        for count, group in alike.items():
            for stream in group:
                own = slice(start, start + count)
                voicing, confidence = (
                    outputs[name][own] if name in outputs else None for name in ("voicing", "confidence")
                )
                first_frame = stream.next_frame - count
                nearness = None
                if stream.target:
                    nearness = stream.target.of_next(
                        stream.last_frames(count), outputs["log_posteriors"][own]
                    )
                results[stream] = LiveFrames(first_frame, all_shapes[:, own], voicing, confidence, nearness)
                start += count
        return [results[stream] for stream in streams]

    def _run(self, streams: list["LiveStream"], count: int) -> list[Floats]:
        """Shapes and the other outputs, with the streams' frames laid end to end."""
        inputs = {
            "samples": np.array([stream.take() for stream in streams]),
            "state": np.array([stream.state for stream in streams]),
        }
        states, shapes, *rest = self.model.session.run(["next_state", "shapes", *self._per_frame], inputs)
        for stream, state in zip(streams, states, strict=True):
            stream.state = state
        frames = len(streams) * count
        return [
            shapes.reshape(len(shapes), frames, *shapes.shape[3:]),
            *(each.reshape(frames, *each.shape[2:]) for each in rest),
        ]


class LiveStream:
    """One speaker's 16-bit little-endian mono PCM, cut anywhere, and the model's state after it."""

    def __init__(
        self, live: LiveModel, sample_rate: int = SAMPLE_RATE, target: Nearness | None = None
    ) -> None:
        self.live, self.target = live, target
        self.next_frame = 0
        self.state: Floats = np.zeros(live.window.state_size, np.float32)
        self._samples: Floats = np.zeros(live.window.before, np.float32)
        self._start = 0  # of the next frame's window in `_samples`; past their end if windows leave gaps
        self._taken = self._samples[:0]
        self._resampler = Resampler(sample_rate)
        self._half_sample = b""

    @property
    def ready(self) -> int:
        """How many frames have all the sound that they read."""
        spare = len(self._samples) - self._start - self.live.window.before - self.live.window.after
        return max(0, spare // self.live.hop + 1)

    def feed(self, pcm: bytes) -> None:
        pcm = self._half_sample + pcm
        count = len(pcm) // SAMPLE_BYTES
        self._half_sample = pcm[count * SAMPLE_BYTES :]
        if count:
            self._append(self._resampler.push(np.frombuffer(pcm, "<i2", count) * np.float32(2**-15)))

    def end(self) -> None:
        """Pads with silence, so that every frame that starts within the sound becomes ready."""
        self._append(self._resampler.finish())
        self._append(np.zeros(self.live.window.after - 1, np.float32))

    def take(self) -> Floats:
        """The samples that the ready frames read. Those frames then count as done."""
        count, window = self.ready, self.live.window
        start = self._start
        self._start += count * self.live.hop
        self.next_frame += count
        self._taken = self._samples[start : self._start - self.live.hop + window.before + window.after]
        return self._taken

    def last_frames(self, count: int) -> Floats:
        """[frame, sample]: what each of the frames that were last taken read."""
        length = len(self._taken) - (count - 1) * self.live.hop
        return np.lib.stride_tricks.sliding_window_view(self._taken, length)[:: self.live.hop]

    def _append(self, samples: Floats) -> None:
        spent = min(self._start, len(self._samples))
        self._samples = np.concatenate([self._samples[spent:], samples])
        self._start -= spent
