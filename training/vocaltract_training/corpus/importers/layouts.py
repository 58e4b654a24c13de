"""Finds the recordings in the folders of ArtSpeech and of USC's corpora."""

from collections.abc import Callable, Iterator
from pathlib import Path

from vocaltract.errors import InputError
from vocaltract_training.corpus.importers.recording import Recording

ARTSPEECH_SOURCE = "ArtSpeech real-time MRI corpus (Nancy)"
USC_SOURCE = "USC SPAN real-time MRI contour tracks"

_ARTSPEECH_FRAME_RATE, _ARTSPEECH_MM_PER_PIXEL = 50, 1.6176
_SINGLE_SPEAKER_OFFSET = 0.4


def _file(folder: Path, name: str) -> Path | None:
    """Praat writes `.TextGrid` where the corpus has `.textgrid`, so case is ignored."""
    return next((path for path in sorted(folder.glob("*")) if path.name.lower() == name.lower()), None)


def _within(root: Path, *patterns: str) -> list[Path]:
    """Matches up to two folders down, since a user may name the corpus, a speaker or one sequence."""
    depths = ("", "*/", "*/*/")
    return sorted(path for depth in depths for pattern in patterns for path in root.glob(depth + pattern))


def _single_speaker(root: Path) -> Iterator[Recording]:
    for contours in _within(root, "inference_contours"):
        sequence = contours.parent
        name = f"{sequence.parent.name}_{sequence.name}"
        yield Recording(
            contours=contours,
            audio=_file(sequence, f"{name}.wav"),
            textgrid=_file(sequence, f"{name}.textgrid"),
            corrected_textgrid=_file(sequence, f"{name}_adjusted.textgrid"),
            speaker=sequence.parent.name,
            offset=_SINGLE_SPEAKER_OFFSET,
        )


def _ten_speakers(root: Path, contour_root: Path | None) -> Iterator[Recording]:
    for sequence in _within(root, "OTHER/S*"):
        if contour_root is None:
            raise InputError("The ten speakers' contours lie in another folder. Name it with --contours.")
        speaker = sequence.parents[1].name
        name = f"{speaker}_{sequence.name}"
        yield Recording(
            contours=contour_root / speaker / sequence.name / "contours",
            audio=_file(sequence, f"DENOISED_SOUND_{name}.wav"),
            textgrid=_file(sequence, f"TEXT_ALIGNMENT_{name}.textgrid"),
            speaker=speaker,
        )


def artspeech_recordings(
    root: Path, contour_root: Path | None, note: Callable[[str], None]
) -> list[Recording]:
    root = root.resolve()
    scanner = {"frame_rate": _ARTSPEECH_FRAME_RATE, "mm_per_pixel": _ARTSPEECH_MM_PER_PIXEL}
    found = list(_single_speaker(root)) or list(_ten_speakers(root, contour_root))
    if not found:
        raise InputError(f"{root} holds neither <subject>/<sequence>/inference_contours nor P<n>/OTHER/S<k>.")
    return _complete([recording.model_copy(update=scanner) for recording in found], note)


def usc_recordings(root: Path, note: Callable[[str], None]) -> list[Recording]:
    """Sound and labels lie beside a track, or in `wav` and `trans` beside its folder."""
    found = []
    for track in sorted(root.resolve().rglob("[!.]*_track.mat")):
        name, folder = track.name.removesuffix("_track.mat"), track.parent
        places = (folder, folder.parent / "wav", folder.parent / "trans")
        audio, textgrid, trans = (
            next(filter(None, (_file(place, name + suffix) for place in places)), None)
            for suffix in (".wav", ".textgrid", ".trans")
        )
        speaker = (folder.parent if folder.name == "tracks" else folder).name
        found.append(Recording(contours=track, audio=audio, textgrid=textgrid or trans, speaker=speaker))
    if not found:
        raise InputError(f"{root} holds no *_track.mat file.")
    return _complete(found, note)


def _complete(recordings: list[Recording], note: Callable[[str], None]) -> list[Recording]:
    """Leaves out a recording that lacks what others have: large corpora have a few such."""

    def holdings(recording: Recording) -> set[str]:
        files = {
            "contours": recording.contours.exists(),
            "audio": recording.audio,
            "phoneme times": recording.textgrid or recording.corrected_textgrid,
        }
        return {name for name, present in files.items() if present}

    expected = {"contours"}.union(*map(holdings, recordings))
    for recording in recordings:
        if lacking := expected - holdings(recording):
            note(f"Left out {recording.contours}: no {' and no '.join(sorted(lacking))}.")
    return [recording for recording in recordings if holdings(recording) == expected]
