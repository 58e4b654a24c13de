"""Frames from a picture file, which may have many pages."""

import io
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from PIL import Image, ImageSequence, UnidentifiedImageError, features

from vocaltract.errors import InputError, LimitError
from vocaltract.media.damage import reading_with
from vocaltract.media.frame_stack import FrameStack

TIFF_SIGNATURES = (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")
# Pillow hands some other formats to outside programs.
_FORMATS = ("PNG", "JPEG", "TIFF", "BMP", "PPM", "GIF", "WEBP")
_CODECS = ("jpg", "jpg_2000", "libtiff", "webp", "zlib")


def read_picture(content: bytes, stack: FrameStack, subject: str, *, optional: bool = False) -> None:
    """Adds every page. If the file is `optional`, it need not be a picture at all."""
    refusal = f"{subject} is damaged, or has an unusual kind of pixel. Export it again, in 8 or 16 bits."
    for page in _grey_pages(content, stack, refusal, optional):
        stack.add(np.asarray(page))


def _grey_pages(content: bytes, stack: FrameStack, refusal: str, optional: bool) -> Iterator[Image.Image]:
    with reading_with_pillow(refusal):
        try:
            picture = Image.open(io.BytesIO(content), formats=_FORMATS)
        except UnidentifiedImageError:
            if optional:
                return
            raise
        for page in ImageSequence.Iterator(picture):
            stack.expect(1, page.height, page.width)
            page.load()
            yield page if page.mode == "L" or page.mode[0] in "IF" else page.convert("L")


def require_pillow_codecs() -> None:
    """Pillow fails on a sound file whose codec it lacks just as it does on a damaged one."""
    if missing := [name for name in _CODECS if not features.check(name)]:
        raise RuntimeError(f"Pillow was built without {', '.join(missing)}.")


@contextmanager
def reading_with_pillow(refusal: str) -> Iterator[None]:
    try:
        with reading_with("PIL", refusal):
            yield
    except Image.DecompressionBombError as error:
        raise LimitError("The frames have far more pixels than the limit. Scale the video down.") from error
    except InputError:
        require_pillow_codecs()
        raise
