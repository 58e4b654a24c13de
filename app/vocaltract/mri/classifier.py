"""Labelling the VCV tokens in a real-time MRI video."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from vocaltract.errors import InputError, ModelError
from vocaltract.limits import DEFAULT_LIMITS, Limits
from vocaltract.media.sound_track import with_sound
from vocaltract.media.video import Video, decode_video
from vocaltract.model_folder.catalogue import read_manifest
from vocaltract.model_folder.graphs import DEFAULT_RUNTIME, Runtime, check_axes, open_session, trial_run
from vocaltract.model_folder.manifest import GRAPH_FILE, VcvManifest
from vocaltract.mri.classification import Classification, Token, best_first
from vocaltract.mri.imaging import VIEW_SIZE, Placement, cut_view, even_out
from vocaltract.mri.matching import is_running_speech, vowels_fit
from vocaltract.mri.registration import LOCATOR_FILE, find_head, refine
from vocaltract.mri.splitting import speech_track, token_spans
from vocaltract.mri.token_frames import (
    PAPER_FRAMES,
    Span,
    movement,
    registered_views,
    view_times,
    whole_frames,
)
from vocaltract.mri.voicing import voicing_log_odds, with_voicing
from vocaltract.units import Floats

# Up to the first length a video is taken as a cut clip; up to the second, as one if no token is found in it.
_CUT_CLIP_SECONDS, _LONGEST_CLIP_SECONDS = 1.3, 2.5
# A quarter of what the subtlest real token shows, and far above a still picture's noise.
_LEAST_MOVEMENT = 0.025
_LEAST_SPEAKING = 0.2
_REGISTERED_OUTPUTS = ["logits", "speaking", "focus"]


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
        with trial_run(folder):
            views = np.zeros((1, PAPER_FRAMES, VIEW_SIZE, VIEW_SIZE), np.float32)
            self.locate(views[0, :1])
            names = ["logits"] if self.manifest.frames == "whole" else _REGISTERED_OUTPUTS
            logits = self._graph.run(names, {"views": views})[0][0]
            check_axes({"logits": logits}, "logits", (len(self.manifest.labels), "`labels`"))

    def classify(
        self, data: bytes, *, fps: float | None = None, split: bool | None = None, use_sound: bool = False
    ) -> Classification:
        """The tokens in a video file's bytes. See `vocaltract.classify_vcv`."""
        video = decode_video(data, self.limits, fps)
        video, sound = with_sound(video, data, self.limits) if use_sound else (video, None)
        return self.classify_video(video, split, sound)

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
        times = view_times(video, span)
        if self.manifest.frames == "whole":
            if sound is not None:
                raise InputError(f"The model {self.name} cannot use the sound track. Leave that option off.")
            match = not is_running_speech(even_out(cut_view(video.at(times), placement)))
            return self._token(span, self._read(whole_frames(video, span))[0], match)
        placement = refine(video.mean_frame(*span), placement, self.locate).placement
        views = registered_views(video, times, placement)
        outputs = self._graph.run(_REGISTERED_OUTPUTS, {"views": views})
        logits, speaking, focus = (each.mean(0) for each in outputs)
        if speaking.max() < _LEAST_SPEAKING:
            return None
        consonant_frame = float(np.average(np.arange(len(times)), weights=focus**2))
        match = not is_running_speech(views[0]) and vowels_fit(
            views[0], consonant_frame, self.manifest.labels, self._read
        )
        token = self._token(span, _softmax(logits), match)
        if sound is None:
            return token
        consonant_time = float(np.average(times, weights=focus**2))
        return with_voicing(token, voicing_log_odds(sound, video.time_in_sound(consonant_time)))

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

    def _read(self, views: Floats) -> NDArray[np.float64]:
        return _softmax(self._graph.run(["logits"], {"views": views})[0])

    def _token(self, span: Span, probabilities: NDArray[np.float64], match: bool) -> Token:
        ranked = best_first(dict(zip(self.manifest.labels, probabilities.tolist(), strict=True)))
        return Token(*span, ranked, match=match)


def _softmax(logits: Floats) -> NDArray[np.float64]:
    odds = np.exp(logits.astype(float) - logits.max(-1, keepdims=True))
    return np.asarray(odds / odds.sum(-1, keepdims=True))
