"""Running a model folder on test clips, as they are and as other scanners would have recorded them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np
from scipy import ndimage

from vocaltract.errors import InputError
from vocaltract.media.video import Video
from vocaltract.mri.classification import Token
from vocaltract.mri.classifier import VcvModel
from vocaltract_training.corpus.clips import Clip, by_video, label_in
from vocaltract_training.evaluation.vcv_scores import REFUSED

AS_RECORDED = "as recorded"


def _rescanned(video: Video, side: int, rate: float) -> Video:
    times = np.arange(0, video.times[-1], 1 / rate)
    zoom = side / max(video.frames.shape[1:])
    return Video(np.array([ndimage.zoom(frame, zoom, order=1) for frame in video.at(times)]), times)


def _moved(video: Video) -> Video:
    """Tilted by 15 degrees, in the corner of a field half as wide again."""
    half = video.frames.shape[1] // 2
    padded = np.pad(video.frames, ((0, 0), (half, 0), (0, half)))
    return replace(video, frames=ndimage.rotate(padded, 15, (1, 2), reshape=False, order=1))


def _noisy(video: Video) -> Video:
    noise = np.random.default_rng(0).normal(0, 0.05 * np.ptp(video.frames), video.frames.shape)
    return replace(video, frames=np.abs(video.frames + noise))


CONDITIONS: dict[str, Callable[[Video], Video]] = {
    AS_RECORDED: lambda video: video,
    "68 px, 23 frames/s": lambda video: _rescanned(video, 68, 23.18),
    "64 px, 7 frames/s": lambda video: _rescanned(video, 64, 7),
    "facing right": lambda video: replace(video, frames=video.frames[:, :, ::-1]),
    "dim, low contrast": lambda video: replace(video, frames=(0.2 * video.frames + 30).round()),
    "tilted, off centre": _moved,
    "5% noise": _noisy,
}


def _answers(model: VcvModel, clips: Iterable[Clip], condition: str) -> Iterator[tuple[Clip, Token]]:
    """What the service would answer to each token, cut out as a clip."""
    for video, own in by_video(clips):
        for clip in own:
            frames = video.between(*clip.span(video))
            cut = CONDITIONS[condition](Video(frames, np.arange(len(frames)) / video.frame_rate))
            try:
                yield clip, model.classify_video(cut, split=False).tokens[0]
            except InputError:
                yield clip, REFUSED


def predict(
    model: VcvModel, clips: Sequence[Clip], condition: str = AS_RECORDED
) -> tuple[list[str], list[Token]]:
    """The true label and the answer, for each clip that the model has a label for."""
    labels = model.manifest.labels
    answers = list(_answers(model, (clip for clip in clips if label_in(labels, clip.label)), condition))
    if not answers:
        raise InputError(f"There are no test clips that the model {model.name} has a label for.")
    return [str(label_in(labels, clip.label)) for clip, _ in answers], [token for _, token in answers]


def outside_labels(model: VcvModel, clips: Sequence[Clip]) -> list[Token]:
    """The answers to the other clips, which should be no match."""
    others = (clip for clip in clips if not label_in(model.manifest.labels, clip.label))
    return [token for _, token in _answers(model, others, AS_RECORDED)]
