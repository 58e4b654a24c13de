"""Which files a folder holds, and a result for each of them."""

import os
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import BinaryIO

import typer

from vocaltract.cli.output import whole_file
from vocaltract.cli.terminal import describe, say
from vocaltract.errors import InputError

TEXTGRID_SUFFIX = ".textgrid"

_RECORDING_SUFFIXES = frozenset(
    ".3gp .aac .ac3 .aif .aifc .aiff .amr .au .avi .caf .flac .m4a .m4v .mka .mkv .mov .mp3 .mp4 .mpg "  # noqa: SIM905
    ".nist .oga .ogg .opus .snd .sph .w64 .wav .wave .weba .webm .wma .wmv .wv".split()
)
_VIDEO_SUFFIXES = frozenset(
    ".avi .dcm .dicom .gif .ima .m4v .mkv .mov .mp4 .mpg .npy .tif .tiff .webm .zip".split()  # noqa: SIM905
)

Job = Callable[[Path, BinaryIO], None]


def speech_in(folder: Path, results: Path) -> dict[Path, list[Path]]:
    """Each recording below the folder with the TextGrids of its name; or else each TextGrid alone."""
    files = sorted(_files(folder, results))
    textgrids = defaultdict(list)
    for path in files:
        if path.suffix.lower() == TEXTGRID_SUFFIX:
            textgrids[_beside(path)].append(path)
    recordings = [path for path in files if path.suffix.lower() in _RECORDING_SUFFIXES]
    if not recordings and not textgrids:
        raise InputError(f"{folder} holds no recordings and no TextGrids.")
    if not recordings:
        return {path: [] for paths in textgrids.values() for path in paths}
    found = {}
    for path in recordings:
        named = textgrids.get(_as_any_disk_sees(path)) or textgrids.get(_beside(path), [])
        found[path] = [each for each in named if each.stem == path.stem] or named
    for path in sorted(set().union(*textgrids.values()).difference(*found.values())):
        say(f"Skipped {path.relative_to(folder)}: no recording has its name.")
    return found


def videos_in(folder: Path, results: Path | None = None) -> list[Path]:
    if videos := sorted(path for path in _files(folder, results) if path.suffix.lower() in _VIDEO_SUFFIXES):
        return videos
    raise InputError(f"{folder} holds no videos.")


def results_folder(source: Path, output: str | None, ending: str) -> Path:
    folder = Path(output or f"{source.name}-{ending}")
    if folder.is_file():
        raise InputError(f"{folder} is a file, but a folder's results need a folder.")
    return folder


def in_turn(paths: Collection[Path], title: str) -> Iterable[Path]:
    from rich.console import Console
    from rich.progress import track

    console = Console(stderr=True)
    return track(paths, title, console=console, disable=not console.is_terminal)


def run_folder(
    job: Job, inputs: Mapping[Path, Sequence[Path]], folder: Path, results: Path, suffix: str, overwrite: bool
) -> None:
    """A result for each of `inputs`, which gives the files that belong to it. A bad one stops no other."""
    planned = _plan(inputs, folder, results.resolve(), suffix)
    kept = {_as_any_disk_sees(each) for path, others in inputs.items() for each in (path, *others)}
    written = existing = 0
    for path in in_turn(planned, "Working"):
        result = planned[path]
        try:
            if _as_any_disk_sees(result) in kept:
                raise InputError(
                    f"Its result would replace the input {result.name}. Choose another --output."
                )
            if result.exists() and not overwrite:
                existing += 1
                continue
            with whole_file(result) as file:
                job(path, file)
            written += 1
        except (InputError, OSError) as error:
            say(f"{path.relative_to(folder)}: {describe(error)}")
    if existing:
        say(f"{existing} of the results exist, and were left as they are. Add --overwrite to replace them.")
    say(f"Wrote {written} of {len(planned)} results to {results}")
    if written < len(planned):
        raise typer.Exit(1)


def _plan(sources: Collection[Path], folder: Path, results: Path, suffix: str) -> dict[Path, Path]:
    # a.wav and a.flac would share a.json, so they keep their whole names.
    stems = Counter(_beside(path) for path in sources)
    wholes = {_as_any_disk_sees(path) for path in sources}
    planned = {}
    for path in sources:
        stem = _beside(path)
        name = path.name if stems[stem] > 1 or stem in wholes else path.stem
        planned[path] = results / path.parent.relative_to(folder) / (name + suffix)
    return planned


def _files(folder: Path, results: Path | None) -> Iterator[Path]:
    """All but hidden files and earlier results. Says which folders it cannot enter."""
    results = results and results.resolve()
    for parent, folders, names in os.walk(folder, onerror=lambda error: say(f"Skipped {describe(error)}")):
        folders[:] = [name for name in folders if name[0] != "." and Path(parent, name) != results]
        for link in filter(Path.is_symlink, (Path(parent, name) for name in folders)):
            say(f"Skipped {link.relative_to(folder)}: it is a link. Name that folder itself to read it.")
        for path in (Path(parent, name) for name in names if name[0] != "."):
            # A broken link is kept, so that it is reported as a file that cannot be read.
            if path.is_file() or not path.exists():
                yield path


def _beside(path: Path) -> str:
    """What files share that differ only in their suffix."""
    return _as_any_disk_sees(path.with_suffix(""))


def _as_any_disk_sees(path: Path) -> str:
    return unicodedata.normalize("NFC", str(path)).casefold()
