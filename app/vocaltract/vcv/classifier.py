"""Labelling the VCV tokens in a real-time MRI video."""

import io
import os
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vocaltract.anatomy import Floats
from vocaltract.audio import decode_audio
from vocaltract.errors import InputError, ModelError
from vocaltract.functions import File, read_file
from vocaltract.limits import DEFAULT_LIMITS, Limits
from vocaltract.manifest import GRAPH_FILE, VcvManifest
from vocaltract.model_folder import (
    DEFAULT_RUNTIME,
    DEFAULT_VCV_MODEL,
    Catalogue,
    Runtime,
    open_session,
    read_manifest,
)
from vocaltract.vcv.classification import Classification, Token, best_first
from vocaltract.vcv.imaging import VIEW_SIZE, Placement
from vocaltract.vcv.registration import LOCATOR_FILE, find_head, refine
from vocaltract.vcv.splitting import speech_track, token_spans
from vocaltract.vcv.token_frames import (
    PAPER_FRAMES,
    Span,
    movement,
    registered_views,
    view_times,
    whole_frames,
)
from vocaltract.vcv.video import Video, decode_video
from vocaltract.vcv.voicing import voicing_log_odds, with_voicing

# Up to the first length a video is taken as a cut clip; up to the second, as one if no token is found in it.
_CUT_CLIP_SECONDS, _LONGEST_CLIP_SECONDS = 1.3, 2.5
# A quarter of what the subtlest real token shows, and far above a still picture's noise.
_LEAST_MOVEMENT = 0.025
_LEAST_SPEAKING = 0.2


class VcvModel:
    """A model folder, ready for any number of threads to use at once."""

    def __init__(self, folder: Path, limits: Limits = DEFAULT_LIMITS, runtime: Runtime = DEFAULT_RUNTIME):
        self.name = folder.absolute().name
        self.manifest = read_manifest(folder, VcvManifest)
        if LOCATOR_FILE not in self.manifest.checksums:
            raise ModelError(f"The manifest in {folder} lists no {LOCATOR_FILE}. Export the model again.")
        self.limits = limits
        self._graph = open_session(folder / GRAPH_FILE, runtime)
        self._locator = open_session(folder / LOCATOR_FILE, runtime)

    def warm_up(self) -> None:
        views = np.zeros((1, PAPER_FRAMES, VIEW_SIZE, VIEW_SIZE), np.float32)
        self.locate(views[0])
        self._graph.run(None, {"views": views})

    def classify(
        self, data: bytes, *, fps: float | None = None, split: bool | None = None, use_sound: bool = False
    ) -> Classification:
        """The tokens in a video file's bytes. See `classify_vcv`."""
        video = decode_video(data, self.limits, fps)
        if use_sound and not video.has_sound:
            raise InputError("The video has no sound track to settle voicing. Leave that option off.")
        return self.classify_video(video, split, decode_audio(data, self.limits) if use_sound else None)

    def classify_video(
        self, video: Video, split: bool | None = None, sound: Floats | None = None
    ) -> Classification:
        placement = find_head(video.mean_frame(), self.locate)
        spans = self._spans(video, placement, split)
        tokens = [token for span in spans if (token := self._label(video, span, placement, sound))]
        if not tokens:
            raise InputError(
                "Nothing moves as in speech in the video. Send a clip in which a vowel, a consonant and "
                "the vowel again are spoken."
            )
        return Classification(self.name, video.frame_rate, video.duration, tokens)

    def locate(self, views: Floats) -> list[Floats]:
        """The folder's `registration.Locator`."""
        return list(self._locator.run(None, {"views": views}))

    def _label(self, video: Video, span: Span, placement: Placement, sound: Floats | None) -> Token | None:
        """The token between two times, or None if the speaker is still or only breathes."""
        if movement(video, span, placement) < _LEAST_MOVEMENT:
            return None
        if self.manifest.frames == "whole":
            if sound is not None:
                raise InputError(f"The model {self.name} cannot use the sound track. Leave that option off.")
            return self._token(span, self._graph.run(["logits"], {"views": whole_frames(video, span)})[0][0])
        placement = refine(video.mean_frame(*span), placement, self.locate).placement
        times = view_times(video, span)
        outputs = self._graph.run(
            ["logits", "speaking", "focus"], {"views": registered_views(video, times, placement)}
        )
        logits, speaking, focus = (each.mean(0) for each in outputs)
        if speaking.max() < _LEAST_SPEAKING:
            return None
        token = self._token(span, logits)
        if sound is None:
            return token
        consonant_time = float(np.average(times, weights=focus**2))
        return with_voicing(token, voicing_log_odds(sound, consonant_time))

    def _spans(self, video: Video, placement: Placement, split: bool | None) -> list[Span]:
        whole = [(0.0, video.duration)]
        may_be_clip = not split and video.duration <= _LONGEST_CLIP_SECONDS
        if self.manifest.frames == "whole":
            if may_be_clip or split is False:
                return whole
            raise InputError(
                f"The model {self.name} cannot split a recording. Send one token, with split off."
            )
        if not split and video.duration <= _CUT_CLIP_SECONDS:
            return whole
        track = speech_track(
            video, placement, lambda views: self._graph.run(["speaking"], {"views": views})[0]
        )
        spans = [(start, min(end, video.duration)) for start, end in token_spans(track)]
        if split is False:
            return [(spans[0][0], spans[-1][1])] if spans else whole
        return spans or (whole if may_be_clip else [])

    def _token(self, span: Span, logits: Floats) -> Token:
        odds = np.exp(logits.astype(float) - logits.max())
        return Token(
            *span, best_first(dict(zip(self.manifest.labels, (odds / odds.sum()).tolist(), strict=True)))
        )


def classify_vcv(
    video: File | NDArray[Any],
    *,
    fps: float | None = None,
    split: bool | None = None,
    use_sound: bool = False,
    model: str | os.PathLike[str] | None = None,
    models_dir: str | os.PathLike[str] | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> Classification:
    """Ranked labels for each vowel-consonant-vowel token in a midsagittal real-time MRI video.

    The video is a path, a file's bytes, or an array of [frames, height, width]. `fps` gives or overrides
    its rate. A long recording is split into its tokens unless `split` is False. `use_sound` settles voicing
    from the sound track. A model is a name or a model folder. Raises `InputError` if the video is unusable.
    """
    if isinstance(video, np.ndarray):
        file = io.BytesIO()
        np.save(file, video)
        video = file.getvalue()
    model = model or DEFAULT_VCV_MODEL
    if isinstance(model, str) and Path(model).name == model:
        model = Catalogue(None if models_dir is None else Path(models_dir)).folder(model, "vcv")
    loaded = _model(Path(model).resolve(), limits)
    return loaded.classify(read_file(video, limits), fps=fps, split=split, use_sound=use_sound)


@lru_cache(maxsize=4)
def _model(folder: Path, limits: Limits) -> VcvModel:
    return VcvModel(folder, limits)
