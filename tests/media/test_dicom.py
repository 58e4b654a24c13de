import tracemalloc
from functools import partial

import imagecodecs
import numpy as np
import pytest
from pydicom import uid
from tests.media.made_files import assert_same_movement, dicom, item, picture, zipped

from vocaltract.errors import InputError
from vocaltract.media.video import decode_video
from vocaltract_training.mri.phantom import phantom_frames

SHUFFLED = [index * 7 % 25 for index in range(25)]
LOSSLESS_JPEG = partial(imagecodecs.jpeg8_encode, lossless=True, bitspersample=16)


def clock(seconds, form="{:02.0f}{:02.0f}{:09.6f}"):
    return form.format(seconds // 3600 % 24, seconds // 60 % 60, seconds % 60)


def series(frames, tags_of, **common):
    """A zip whose names are in no useful order."""
    return zipped(
        {
            f"{index * 11 % 251}": dicom(frame, **common, **tags_of(index))
            for index, frame in enumerate(frames)
        }
    )


def groups(seconds, **content):
    stamp = f"20240101{clock(43_200 + seconds)}+0100"
    return item(FrameContentSequence=item(FrameAcquisitionDateTime=stamp, **content))


@pytest.mark.parametrize(
    "tags",
    [
        {"FrameTime": 40},
        {"CineRate": 25},
        {"FrameTimeVector": [0] + [40] * 24},
        {"FrameTime": 40, "syntax": uid.RLELossless},
    ],
)
def test_multi_frame_dicom(head, tags):
    video = decode_video(dicom(head, **tags))
    assert_same_movement(video, head, 0.999)
    assert video.frame_rate == pytest.approx(25)


def test_dicom_with_white_as_zero(head):
    assert_same_movement(decode_video(dicom(255 - head, photometric="MONOCHROME1"), fps=25), head, 0.999)


def test_zip_of_dicoms_is_ordered_by_instance_number(head):
    files = {
        f"series/{index * 7 % 25}": dicom(
            frame, InstanceNumber=index + 1, AcquisitionTime=f"120000.{40 * index:03}"
        )
        for index, frame in enumerate(head)
    }
    video = decode_video(zipped(files))
    assert_same_movement(video, head, 0.999)
    assert video.frame_rate == pytest.approx(25)


def test_deflated_dicom_is_refused_before_it_is_inflated(head):
    with pytest.raises(InputError, match="Deflated"):
        decode_video(dicom(head, uid.DeflatedExplicitVRLittleEndian), fps=25)


@pytest.mark.filterwarnings("ignore:Invalid value for VR TM")
@pytest.mark.parametrize(
    "tags_at",
    [
        lambda time: {"AcquisitionTime": clock(43_200 + time)},
        lambda time: {"AcquisitionTime": clock(86_399.5 + time)},
        lambda time: {"AcquisitionTime": clock(3599.5 + time, "{:02.0f}:{:02.0f}:{:06.3f}")},
        lambda time: {"AcquisitionDateTime": f"20240101{clock(time)}", "AcquisitionTime": "000000"},
        lambda time: {"AcquisitionTime": "120000", "TriggerTime": round(1000 * time)},
        lambda time: {"AcquisitionTime": clock(time), "TriggerTime": round(1000 * time) % 610},
        lambda time: {"AcquisitionTime": clock(time), "SeriesInstanceUID": uid.generate_uid()},
        lambda time: {"PerFrameFunctionalGroupsSequence": groups(time, TemporalPositionIndex=1)},
    ],
    ids=["time", "midnight", "colons", "date and time", "trigger", "heartbeats", "own series", "enhanced"],
)
def test_acquisition_times_outrank_instance_numbers_and_a_display_rate(head, tags_at):
    data = series(head, lambda index: tags_at(index / 25) | {"InstanceNumber": SHUFFLED[index]}, CineRate=10)
    video = decode_video(data)
    assert np.array_equal(video.frames // 16, head)
    assert video.times == pytest.approx(np.arange(25) / 25)


def test_an_enhanced_file_is_sorted_and_keeps_its_gaps(head):
    times = np.delete(np.arange(27), [5, 6]) / 25
    each_frame = [groups(times[index])[0] for index in SHUFFLED]
    video = decode_video(dicom(head[SHUFFLED], PerFrameFunctionalGroupsSequence=each_frame, FrameTime=100))
    assert np.array_equal(video.frames // 16, head)
    assert video.times == pytest.approx(times)


@pytest.mark.parametrize("numbered_by", ["InstanceNumber", "TemporalPositionIdentifier"])
@pytest.mark.parametrize("time", ["120000", "", None])
def test_equal_or_missing_times_leave_it_to_the_numbers(head, numbered_by, time):
    video = decode_video(series(head, lambda index: {numbered_by: index}, AcquisitionTime=time, FrameTime=40))
    assert np.array_equal(video.frames // 16, head)
    assert video.frame_rate == pytest.approx(25)


@pytest.mark.parametrize(
    ("count", "shown", "rate"), [(70, 10, 23), (70, 23.2, 23.2), (25, 23.2, 23.2), (25, 8, None)]
)
def test_times_in_whole_seconds_check_the_stated_rate(count, shown, rate):
    frames = phantom_frames(count, 48)
    data = series(
        frames,
        lambda index: {"InstanceNumber": index, "AcquisitionTime": clock(int(43_200.5 + index / 23.2))[:6]},
        FrameTime=round(1000 / shown, 4),
    )
    assert np.array_equal(decode_video(data, fps=25).frames // 16, frames)
    if rate:
        assert decode_video(data).frame_rate == pytest.approx(rate, abs=0.001)
    else:
        with pytest.raises(InputError, match="times contradict it"):
            decode_video(data)


@pytest.mark.parametrize(
    ("keyword", "values", "cause"),
    [
        ("SeriesInstanceUID", ["1.2.3", "1.2.4"], "2 series"),
        ("ImagePositionPatient", [[0, 0, 0], [6, 0, 0]], "2 slices"),
        ("ImageType", [["ORIGINAL", "PRIMARY", "M"], ["ORIGINAL", "PRIMARY", "P"]], "2 kinds"),
    ],
)
def test_several_recordings_are_not_mixed(head, keyword, values, cause):
    with pytest.raises(InputError, match=cause):
        decode_video(series(head, lambda index: {keyword: values[index % 2]}), fps=25)


def test_a_preview_beside_the_files_is_skipped(head):
    files = {"a.png": picture(head[0, :40, :40]), "b/scan.dcm": dicom(head, FrameTime=40)}
    assert np.array_equal(decode_video(zipped(files)).frames // 16, head)


@pytest.mark.parametrize("tags", [{"RescaleIntercept": ""}, {"RescaleIntercept": 0}, {}])
def test_an_empty_slope_changes_nothing(head, tags):
    assert np.array_equal(decode_video(dicom(head, RescaleSlope="", **tags), fps=25).frames // 16, head)


def test_each_frame_takes_its_own_slope(head):
    scales = [item(PixelValueTransformationSequence=item(RescaleSlope=each))[0] for each in (1, 2, 3)]
    video = decode_video(dicom(head[:3], PerFrameFunctionalGroupsSequence=scales), fps=25)
    assert np.array_equal(video.frames / 16, head[:3] * np.array([1, 2, 3])[:, None, None])


@pytest.mark.parametrize("signed", [0, 1])
@pytest.mark.parametrize(
    ("syntax", "encoder"),
    [
        (uid.JPEGLosslessSV1, LOSSLESS_JPEG),
        (uid.JPEGLossless, partial(LOSSLESS_JPEG, predictor=6, bitspersample=12)),
        (uid.JPEGLSLossless, imagecodecs.jpegls_encode),
    ],
)
def test_lossless_jpeg_gives_every_pixel(head, syntax, encoder, signed):
    frames = np.pad(head, ((0, 0), (1, 0), (2, 0)))  # A black corner takes a code of its own.
    data = dicom(
        frames, syntax, encoder=lambda frame: encoder(frame.view("u2") & 4095), PixelRepresentation=signed
    )
    expected = frames.view("i1" if signed else "u1").astype(int) * 16
    assert np.array_equal(decode_video(data, fps=25).frames, expected)


def test_lossy_jpeg_of_12_bits(head):
    encoder = partial(imagecodecs.jpeg8_encode, level=95, bitspersample=12)
    assert_same_movement(decode_video(dicom(head, uid.JPEGExtended12Bit, encoder=encoder), fps=25), head)


@pytest.mark.parametrize(
    ("syntax", "encoder"),
    [
        (uid.JPEGLosslessSV1, LOSSLESS_JPEG),
        (uid.JPEGLSLossless, imagecodecs.jpegls_encode),
        (uid.JPEG2000Lossless, partial(picture, kind="JPEG2000")),
    ],
)
def test_a_frame_larger_than_its_tags_say_is_not_decoded(head, syntax, encoder):
    large = encoder(np.zeros((1500, 1500), np.uint16))
    data = dicom(head[:3], syntax, encoder=lambda _: large)
    tracemalloc.start()
    with pytest.raises(InputError, match="damaged"):
        decode_video(data, fps=25)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1500 * 1500


def test_a_frame_that_is_cut_off_is_refused(head):
    with pytest.raises(InputError, match="cut off"):
        decode_video(dicom(head, uid.JPEGLosslessSV1, encoder=lambda each: LOSSLESS_JPEG(each)[:900]), fps=25)
