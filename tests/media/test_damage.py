import zipfile

import av
import imagecodecs
import numpy as np
import pydicom
import pytest
from PIL import Image, features
from pydicom import uid
from tests.media.made_files import dicom, movie, picture, zipped

from vocaltract.errors import InputError
from vocaltract.media.audio import decode_audio
from vocaltract.media.frame_stack import FrameStack
from vocaltract.media.timeline import Timeline
from vocaltract.media.video import decode_video
from vocaltract_training.mri.phantom import encode_video, phantom_frames

FRAMES = phantom_frames(4, 40)
SOUND = np.sin(np.arange(3000, dtype=np.float32))
PAGES = {"save_all": True, "append_images": list(map(Image.fromarray, FRAMES))}
MOVIES = ["mp4", "matroska", "avi", "mpegts", "flv"]
RECORDINGS = {"wav": "pcm_s16le", "flac": "flac", "mp3": "libmp3lame", "ogg": "libopus", "adts": "aac"}


@pytest.fixture(scope="module")
def files(npy, encode):
    return {
        **{name: movie(FRAMES, {0: SOUND}, name) for name in MOVIES},
        **{name: encode(SOUND, 16_000, name, codec) for name, codec in RECORDINGS.items()},
        "gif": encode_video(FRAMES, 25, "gif", "gif", "gray"),
        "npy": npy(FRAMES),
        "tiff": picture(FRAMES[0], "TIFF", **PAGES),
        "zip": zipped({f"{index}.png": picture(frame) for index, frame in enumerate(FRAMES)}),
        "dicom": dicom(FRAMES, FrameTimeVector=[0, 40, 40, 40], RescaleSlope=2, AcquisitionTime="120000"),
        "rle": dicom(FRAMES, uid.RLELossless),
        "jpeg": dicom(
            FRAMES, uid.JPEGLosslessSV1, encoder=lambda each: imagecodecs.jpeg8_encode(each, lossless=True)
        ),
        "jpeg-ls": dicom(FRAMES, uid.JPEGLSLossless, encoder=imagecodecs.jpegls_encode),
        "jpeg 2000": dicom(FRAMES, uid.JPEG2000Lossless, encoder=lambda each: picture(each, "JPEG2000")),
    }


def decode_frames(data):
    return decode_video(data, fps=25).frames


def damaged(data):
    """Cut off, or with a few bytes changed in the header, the index at the end, or anywhere."""
    random = np.random.default_rng(0)
    for _ in range(20):
        yield data[: random.integers(len(data))]
        for low, high in ((0, 100), (0, 900), (-400, 0), (0, len(data))):
            changed = np.frombuffer(data, np.uint8).copy()
            changed[random.integers(low, high, 3) % len(data)] = random.integers(256, size=3)
            yield changed.tobytes()


@pytest.mark.filterwarnings("ignore::UserWarning", "ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize(
    ("name", "decode"),
    [(name, decode_audio) for name in (*RECORDINGS, *MOVIES)]
    + [
        (name, decode_frames)
        for name in (*MOVIES, "gif", "npy", "tiff", "zip", "dicom", "rle", "jpeg", "jpeg-ls", "jpeg 2000")
    ],
)
def test_a_damaged_file_is_read_or_refused(files, name, decode):
    assert decode(files[name]).size
    refusals = 0
    for data in damaged(files[name]):
        try:
            assert np.isfinite(decode(data)).all()
        except InputError:
            refusals += 1
    assert refusals


@pytest.mark.parametrize("fault", [TypeError, ValueError, AttributeError, ImportError])
@pytest.mark.parametrize(
    ("owner", "function", "name", "decode"),
    [
        (av, "open", "wav", decode_audio),
        (av, "AudioResampler", "mp3", decode_audio),
        (Timeline, "add", "mp3", decode_audio),
        (av, "open", "mp4", decode_frames),
        (pydicom, "dcmread", "dicom", decode_frames),
        (Image, "open", "tiff", decode_frames),
        (zipfile, "ZipFile", "zip", decode_frames),
        (np.lib.format, "read_magic", "npy", decode_frames),
        *[
            (FrameStack, each, name, decode_frames)
            for each in ("add", "expect")
            for name in ("mp4", "tiff", "zip", "jpeg")
        ],
    ],
)
def test_our_own_fault_is_not_blamed_on_the_file(files, monkeypatch, fault, owner, function, name, decode):
    def broken(*_, **__):
        raise fault("ours")

    with monkeypatch.context() as patch, pytest.raises(fault, match="ours"):
        patch.setattr(owner, function, broken)
        decode(files[name])


def test_a_codec_that_pillow_lacks_is_a_fault(files, monkeypatch):
    monkeypatch.delattr(Image.core, "zip_decoder")
    monkeypatch.setattr(features, "check", lambda name: name != "zlib")
    with pytest.raises(RuntimeError, match="built without zlib"):
        decode_frames(files["zip"])


def test_an_unknown_codec_is_the_files_unless_ffmpeg_lacks_a_usual_one(files, monkeypatch):
    data = files["matroska"].replace(b"V_MPEG4/ISO/AVC", b"V_NOBODYS/CODEC").replace(b"A_AAC", b"A_NEW")
    for decode in (decode_audio, decode_frames):
        with pytest.raises(InputError, match="unknown codec"):
            decode(data)
    monkeypatch.setattr(av, "codecs_available", av.codecs_available - {"h264"})
    with pytest.raises(RuntimeError, match="built without h264"):
        decode_frames(data)
