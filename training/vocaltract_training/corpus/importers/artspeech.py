"""Finds the recordings of Nancy's two ArtSpeech corpora, and settles their frame rate."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import soundfile

from vocaltract.errors import InputError
from vocaltract.phonemes.alphabets.textgrid import interval_tiers
from vocaltract_training.corpus.importers.annotation import phone_tiers
from vocaltract_training.corpus.importers.contour_files import last_frame
from vocaltract_training.corpus.importers.layouts import complete, file_in
from vocaltract_training.corpus.importers.recording import Recording

ARTSPEECH_SOURCE = "ArtSpeech real-time MRI corpus (Nancy)"

_MM_PER_PIXEL = 1.6176
_SINGLE_SPEAKER_OFFSET = 0.4
_ONE_WOMANS_SESSIONS = frozenset({"1775", "1777", "1789", "1791", "1804"})
_CONTOUR_FOLDERS = ("inference_contours_registered", "inference_contours")
# Seconds. Public readers disagree on the period, and are 80 ms apart at the end of a sequence.
_PERIODS, _LARGEST_MISFIT = (0.02, 0.01998), 0.04
# In fewer, the two periods part by less than half a frame.
_TELLING_FRAMES = 500


def _within(root: Path, *patterns: str) -> list[Path]:
    """Matches up to two folders down, since a user may name the corpus, a speaker or one sequence."""
    depths = ("", "*/", "*/*/")
    return sorted(path for depth in depths for pattern in patterns for path in root.glob(depth + pattern))


def _single_speaker(root: Path) -> Iterator[Recording]:
    for sequence in sorted({path.parent for path in _within(root, *_CONTOUR_FOLDERS)}):
        name, folders = (
            f"{sequence.parent.name}_{sequence.name}",
            [sequence / each for each in _CONTOUR_FOLDERS],
        )
        yield Recording(
            contours=next((folder for folder in folders if any(folder.glob("[!.]*"))), folders[-1]),
            audio=file_in(sequence, f"{name}.wav"),
            textgrid=file_in(sequence, f"{name}.textgrid"),
            corrected_textgrid=file_in(sequence, f"{name}_adjusted.textgrid"),
            speaker=sequence.parent.name,
            offset=_SINGLE_SPEAKER_OFFSET,
            mm_per_pixel=_MM_PER_PIXEL,
        )


def _ten_speakers(root: Path, contour_root: Path | None) -> Iterator[Recording]:
    for sequence in _within(root, "OTHER/S*"):
        if contour_root is None:
            raise InputError("The ten speakers' contours lie in another folder. Name it with --contours.")
        speaker = sequence.parents[1].name
        name = f"{speaker}_{sequence.name}"
        textgrid = file_in(sequence, f"TEXT_ALIGNMENT_{name}.textgrid")
        yield Recording(
            contours=contour_root / speaker / sequence.name / "contours",
            audio=file_in(sequence, f"DENOISED_SOUND_{name}.wav"),
            textgrid=textgrid,
            tier="2" if textgrid and _names_no_phone_tier(textgrid) else None,
            speaker=speaker,
            mm_per_pixel=_MM_PER_PIXEL,
        )


def _names_no_phone_tier(textgrid: Path) -> bool:
    with suppress(InputError):  # A damaged one is reported if its speaker is imported.
        return not phone_tiers(interval_tiers(textgrid.read_bytes()), None)
    return False


def artspeech_recordings(
    root: Path, contour_root: Path | None, note: Callable[[str], None]
) -> list[Recording]:
    root = root.resolve()
    found = list(_single_speaker(root)) or list(_ten_speakers(root, contour_root))
    if not found:
        raise InputError(f"{root} holds neither <subject>/<sequence>/inference_contours nor P<n>/OTHER/S<k>.")
    return complete(found, note)


def with_all_sessions(
    recordings: Sequence[Recording], speakers: Sequence[str], note: Callable[[str], None]
) -> Sequence[str]:
    """The subjects to import. Those of the single-speaker corpus are sessions, and need no choice."""
    present = {recording.speaker for recording in recordings}
    if not speakers and present <= _ONE_WOMANS_SESSIONS:
        return sorted(present)
    if _ONE_WOMANS_SESSIONS & {*speakers} and (others := present & _ONE_WOMANS_SESSIONS - {*speakers}):
        note(f"Left out the same woman's {', '.join(sorted(others))}. Without --speaker, all are taken.")
    return speakers


def _fitting_period(recording: Recording, frames: int) -> float | None:
    """The period at which the images end with the sound, if one does and the sequence is long enough."""
    with suppress(soundfile.LibsndfileError):  # The import reports it.
        if recording.audio and frames > _TELLING_FRAMES:
            seconds = soundfile.info(recording.audio).duration - recording.offset
            misfit, period = min((abs(seconds - frames * each), each) for each in _PERIODS)
            return period if misfit < _LARGEST_MISFIT else None
    return None


def with_frame_rate(recordings: Sequence[Recording], note: Callable[[str], None]) -> list[Recording]:
    """A scanner has one period, so all get the one that fits most. A sequence's end may be untraced."""
    lengths = [last_frame(recording.contours) for recording in recordings]
    votes = Counter(map(_fitting_period, recordings, lengths))
    period = max(_PERIODS, key=votes.__getitem__)
    if len({votes[each] for each in _PERIODS}) > 1:
        share = f"{votes[period]} of {len(recordings)} sequences"
        note(f"A frame lasts {1000 * period:g} ms, by the audio's length in {share}.")
    elif max(lengths, default=0) > _TELLING_FRAMES:
        note(
            "The audio's length does not tell whether a frame lasts 20 ms or 19.98 ms. "
            "20 ms is taken; --frame-rate 50.05 takes the other."
        )
    return [recording.model_copy(update={"frame_rate": 1 / period}) for recording in recordings]
