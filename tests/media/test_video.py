import zipfile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from tests.media.made_files import assert_same_movement, dicom, picture, zipped

from vocaltract.errors import InputError, LimitError
from vocaltract.limits import Limits
from vocaltract.media.video import decode_video
from vocaltract_training.mri.phantom import encode_video, phantom_frames


@pytest.mark.parametrize(
    "form",
    [
        ("mp4", "libx264", "yuv420p", {"crf": "15"}),
        ("avi", "rawvideo", "bgr24"),
        ("avi", "rawvideo", "pal8"),
        ("avi", "mjpeg", "yuvj420p", {"qmax": "3"}),
        ("avi", "libx264", "yuv420p", {"crf": "15"}),
        ("webm", "libvpx-vp9", "yuv420p", {"lossless": "1", "cpu-used": "8"}),
        ("matroska", "ffv1", "gray16le"),
        ("gif", "gif", "gray"),
    ],
    ids=lambda form: "-".join(form[:3]),
)
def test_containers(head, form):
    video = decode_video(encode_video(head, 25, *form))
    assert_same_movement(video, head)
    assert video.frame_rate == pytest.approx(25, rel=0.01)


def test_fast_gif_keeps_its_rate():
    video = decode_video(encode_video(phantom_frames(40, 64), 83, "gif", "gif", "gray"))
    assert video.frame_rate == pytest.approx(83, rel=0.02)


def test_gif_that_merged_equal_frames_keeps_their_times(head):
    pictures = [Image.fromarray(head[index]) for index in (0, 0, 0, 9, 10, 12)]
    data = picture(head[0], "GIF", save_all=True, append_images=pictures, duration=40)
    assert decode_video(data).times == pytest.approx([0, 0.16, 0.2, 0.24])


def test_fps_overrides_the_stated_rate(head):
    data = encode_video(head, 1)
    with pytest.raises(InputError, match="give the real rate as fps"):
        decode_video(data)
    assert decode_video(data, fps=50).duration == pytest.approx(0.5)


@pytest.mark.parametrize("fps", [0, -5, float("nan"), float("inf"), 1000])
def test_impossible_fps(head, npy, fps):
    with pytest.raises(InputError, match="fps must be"):
        decode_video(npy(head), fps=fps)


@pytest.mark.parametrize(
    "saved",
    [
        lambda frames: frames / 255,
        lambda frames: frames.astype(">i2") * 100,
        lambda frames: np.asfortranarray(frames.transpose(1, 2, 0)),
        lambda frames: np.repeat(frames[..., None], 3, 3),
        lambda frames: frames[..., None],
        lambda frames: frames * np.exp(1j),
    ],
)
def test_arrays(head, npy, saved):
    assert_same_movement(decode_video(npy(saved(head)), fps=25), head, 0.999)


@pytest.mark.parametrize(("count", "width"), [(84, 96), (96, 84), (84, 84), (40, 84), (40, 96)])
@pytest.mark.parametrize("time_axis", [0, 2])
def test_the_time_axis_is_told_from_the_pictures(npy, count, width, time_axis):
    frames = np.pad(phantom_frames(count), ((0, 0), (0, 0), (0, width - 84)), mode="edge")
    assert np.array_equal(decode_video(npy(np.moveaxis(frames, 0, time_axis)), fps=25).frames, frames)


def test_an_unclear_time_axis_is_refused_with_a_remedy(npy):
    noise = np.random.default_rng(0).random((84, 84, 96))
    with pytest.raises(InputError, match=r"first or the last axis.*\(frames, height, width, 1\)"):
        decode_video(npy(noise), fps=25)
    assert decode_video(npy(noise[..., None]), fps=25).frames.shape == (84, 84, 96)


@pytest.mark.parametrize(
    ("array", "message"),
    [
        (np.zeros((9, 64, 64)), "does not state its frame rate"),
        (np.zeros((64, 64)), "shape"),
        (np.zeros((1, 64, 64)), "too few"),
        (np.zeros((9, 8, 8)), "too small"),
        (np.full((9, 64, 64), np.nan), "NaN"),
        (np.array([[[{}]]], dtype=object), "object"),
    ],
)
def test_unusable_arrays(npy, array, message):
    with pytest.raises(InputError, match=message):
        decode_video(npy(array))


@pytest.mark.parametrize("depth", [np.uint8, np.uint16])
def test_zip_of_pictures_as_a_mac_makes_it(head, depth):
    scale = depth(np.iinfo(depth).max // 255)
    files = {f"clip/frame{index}.png": picture(frame * scale) for index, frame in enumerate(head)}
    litter = {"__MACOSX/clip/._frame1.png": b"\0", "clip/.DS_Store": b"\0", "notes.txt": b"Session 2"}
    assert_same_movement(decode_video(zipped(dict(sorted(files.items())) | litter), fps=25), head, 0.999)


@pytest.mark.parametrize(
    ("kind", "options"),
    [("u1", {}), ("<u2", {"compression": "tiff_lzw"}), (">u2", {}), ("f4", {}), ("u1", {"big_tiff": True})],
)
def test_a_tiff_stack(head, kind, options):
    first, *others = head.astype(kind)
    data = picture(first, "TIFF", save_all=True, append_images=list(map(Image.fromarray, others)), **options)
    assert np.array_equal(decode_video(data, fps=25).frames, head)
    with pytest.raises(LimitError):
        decode_video(data, Limits(max_pixels=5000), fps=25)


def test_unusable_zips(head):
    frames = {f"a/{index}.png": picture(frame) for index, frame in enumerate(head[:4])}
    for data, message in [
        (zipped(frames | {"a/9.png": b"oops"}), "9.png"),
        (zipped(frames | {"a/9.png": picture(head[0, :64, :64])}), "differ in size"),
        (zipped(frames | {"b/0.png": picture(head[0])}), "several folders"),
        (zipped(frames, zipfile.ZIP_BZIP2), "compression"),
        (zipped({}), "0 frames"),
    ]:
        with pytest.raises(InputError, match=message):
            decode_video(data, fps=25)


@pytest.mark.parametrize(
    "limit",
    [
        {"max_video_frames": 24},
        {"max_pixels": 5000},
        {"max_pixels": 500},
        {"max_seconds": 0.5},
        {"max_bytes": 99},
    ],
)
def test_limits_hold_for_every_format(head, npy, limit):
    pictures = zipped({f"{index}.png": picture(frame) for index, frame in enumerate(head)})
    for data in (
        encode_video(head, 25),
        encode_video(head, 25, "gif", "gif", "gray"),
        npy(head),
        dicom(head),
        pictures,
    ):
        with pytest.raises(LimitError):
            decode_video(data, Limits(**limit), fps=25)


def test_input_at_the_limits_is_taken(head):
    assert (
        len(decode_video(encode_video(head, 25), Limits(max_video_frames=25, max_pixels=84 * 84)).frames)
        == 25
    )


def test_archive_limit():
    with pytest.raises(LimitError, match="unpacks"):
        decode_video(zipped({"0.png": bytes(2000)}), Limits(max_archive_bytes=1000))


def test_a_playlist_cannot_open_another_file(head, tmp_path, monkeypatch):
    (tmp_path / "other.mp4").write_bytes(encode_video(head, 25))
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match="not a video"):
        decode_video(b"ffconcat version 1.0\nfile other.mp4\n")


@given(st.sampled_from([b"", b"PK\3\4", b"\x93NUMPY", bytes(128) + b"DICM", b"GIF89a", b"RIFF"]), st.binary())
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_rubbish_is_an_input_error(start, rest):
    with pytest.raises(InputError):
        decode_video(start + rest, fps=25)
