"""Finds the recordings in the folders of USC's corpora, and holds what all folder layouts share."""

import os
from collections.abc import Callable
from pathlib import Path

from vocaltract.errors import InputError
from vocaltract_training.corpus.importers.recording import Recording

USC_SOURCE = "USC SPAN real-time MRI contour tracks"


def file_in(folder: Path, name: str) -> Path | None:
    """Praat writes `.TextGrid` where a corpus has `.textgrid`, so case is ignored."""
    # Not Path.glob, which is slow where a folder of thousands is searched for each of its files.
    entries = os.scandir(folder) if folder.is_dir() else ()
    return min((folder / each.name for each in entries if each.name.lower() == name.lower()), default=None)


def companion(folder: Path, name: str) -> Path | None:
    """USC keeps sound and labels in a recording's folder, or in `wav` and `trans` beside it."""
    places = (folder, folder.parent / "wav", folder.parent / "trans")
    return next(filter(None, (file_in(place, name) for place in places)), None)


def usc_recordings(root: Path, note: Callable[[str], None]) -> list[Recording]:
    found = []
    for track in sorted(root.resolve().rglob("[!.]*_track.mat")):
        name, folder = track.name.removesuffix("_track.mat"), track.parent
        audio, textgrid, trans = (companion(folder, name + each) for each in (".wav", ".textgrid", ".trans"))
        speaker = (folder.parent if folder.name == "tracks" else folder).name
        found.append(Recording(contours=track, audio=audio, textgrid=textgrid or trans, speaker=speaker))
    if not found:
        raise InputError(f"{root} holds no *_track.mat file.")
    return complete(found, note)


def complete(recordings: list[Recording], note: Callable[[str], None]) -> list[Recording]:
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
