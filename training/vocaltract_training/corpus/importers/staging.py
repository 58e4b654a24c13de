"""Puts an imported corpus in its folder whole, or not at all."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from vocaltract.errors import InputError
from vocaltract_training.corpus.format import ARRAYS_FOLDER, INDEX_FILE

PREVIEW_FILE = "preview.png"

# The index comes last, since it makes the folder a corpus.
_CONTENTS = (ARRAYS_FOLDER, PREVIEW_FILE, INDEX_FILE)


@contextmanager
def staged_corpus(folder: Path) -> Iterator[Path]:
    """A scratch folder to build in. `folder` itself is never replaced: a shell may be standing in it."""
    for path in [folder] if folder.is_file() else [folder / name for name in reversed(_CONTENTS)]:
        if path.exists():
            raise InputError(f"{path} exists already. Choose a new folder for the corpus.")
    nearest = next(path for path in (folder, *folder.absolute().parents) if path.is_dir())
    with TemporaryDirectory(prefix=".import-", dir=nearest) as scratch:
        yield Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for name in _CONTENTS:
            Path(scratch, name).replace(folder / name)
