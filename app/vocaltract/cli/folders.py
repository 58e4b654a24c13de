"""Which files a folder holds, and where their results go."""

import os
import unicodedata
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from vocaltract.cli.terminal import describe, say
from vocaltract.errors import InputError

TEXTGRID_SUFFIX = ".textgrid"

_RECORDING_SUFFIXES = frozenset(
    ".3gp .aac .ac3 .aif .aifc .aiff .amr .au .avi .caf .flac .m4a .m4v .mka .mkv .mov .mp3 .mp4 .mpg "  # noqa: SIM905
    ".nist .oga .ogg .opus .snd .sph .w64 .wav .wave .weba .webm .wma .wmv .wv".split()
)


def plan(folder: Path, results: Path, suffix: str) -> dict[Path, Path]:
    """A result's path for each recording below the folder, or for each TextGrid if it has no recordings."""
    folder, results = folder.resolve(), results.resolve()
    files = sorted(_files(folder, results))
    sources = [path for path in files if path.suffix.lower() in _RECORDING_SUFFIXES] or [
        path for path in files if path.suffix.lower() == TEXTGRID_SUFFIX
    ]
    if not sources:
        raise InputError(f"{folder} holds no recordings and no TextGrids.")
    # a.wav and a.flac would share a.json, so they keep their whole names.
    stems = Counter(_as_any_disk_sees(path.with_suffix("")) for path in sources)
    wholes = {_as_any_disk_sees(path) for path in sources}
    planned = {}
    for path in sources:
        stem = _as_any_disk_sees(path.with_suffix(""))
        name = path.name if stems[stem] > 1 or stem in wholes else path.stem
        planned[path] = results / path.parent.relative_to(folder) / (name + suffix)
    return planned


def _files(folder: Path, results: Path) -> Iterator[Path]:
    """All but hidden files and earlier results. Says which folders it cannot enter."""
    for parent, folders, names in os.walk(folder, onerror=lambda error: say(f"Skipped {describe(error)}")):
        folders[:] = [name for name in folders if name[0] != "." and Path(parent, name) != results]
        for link in filter(Path.is_symlink, (Path(parent, name) for name in folders)):
            say(f"Skipped {link.relative_to(folder)}: it is a link. Name that folder itself to invert it.")
        for path in (Path(parent, name) for name in names if name[0] != "."):
            # A broken link is kept, so that it is reported as a file that cannot be read.
            if path.is_file() or not path.exists():
                yield path


def _as_any_disk_sees(path: Path) -> str:
    return unicodedata.normalize("NFC", str(path)).casefold()
