"""Small files of each format."""

import io
import zipfile
from fractions import Fraction

import av
import numpy as np
import pydicom
from PIL import Image
from pydicom import uid
from pydicom.encaps import encapsulate


def dicom(frames, syntax=uid.ExplicitVRLittleEndian, photometric="MONOCHROME2", encoder=None, **tags):
    dataset = pydicom.Dataset()
    dataset.SOPClassUID = uid.MRImageStorage
    dataset.set_pixel_data(frames.astype(np.uint16) * 16, photometric, 12)
    dataset.update(tags)
    if encoder:
        stored = dataset.pixel_array.reshape(-1, *frames.shape[-2:])
        dataset.PixelData = encapsulate([bytes(encoder(frame)) for frame in stored])
    if syntax == uid.RLELossless:
        dataset.compress(syntax)
    dataset.file_meta.TransferSyntaxUID = syntax
    file = io.BytesIO()
    dataset.save_as(file, enforce_file_format=True)
    return file.getvalue()


def picture(frame, kind="PNG", **options):
    file = io.BytesIO()
    Image.fromarray(frame).save(file, kind, **options)
    return file.getvalue()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def assert_same_movement(video, frames, least=0.9):
    """The changes over time agree, which also proves the frames' order."""
    assert video.frames.shape == frames.shape
    changes = [(each - each.mean(0)).ravel() for each in (video.frames, frames)]
    assert np.corrcoef(*changes)[0, 1] > least


def item(**tags):
    """A DICOM sequence of one item."""
    dataset = pydicom.Dataset()
    dataset.update(tags)
    return [dataset]


def movie(frames, sound=None, container="matroska", *, rate=25, picture_start=0, codec="aac", options=None):
    """H.264 with B-frames. The sound is {start in seconds: samples at 16 kHz}."""
    file = io.BytesIO()
    with av.open(file, "w", container, options=options) as output:
        video = output.add_stream("libx264", rate, {"crf": "15", "bf": "2", "b_strategy": "0"})
        video.cctx.height, video.cctx.width = frames.shape[1:]
        audio = output.add_stream(codec, 16_000, {"b": "32k"}, layout="mono") if sound else None
        packets = []
        for index, pixels in enumerate(frames, round(picture_start * rate)):
            frame = av.VideoFrame.from_ndarray(pixels, "gray")
            frame.pts, frame.time_base = index, Fraction(1, rate)
            packets += video.encode(frame)
        packets += video.encode()
        for start, samples in (sound or {}).items():
            for first in range(0, len(samples), 1024):
                frame = av.AudioFrame.from_ndarray(samples[None, first : first + 1024], "flt", "mono")
                frame.sample_rate, frame.time_base = 16_000, Fraction(1, 16_000)
                frame.pts = round(start * 16_000) + first
                packets += audio.encode(frame)
        packets += audio.encode() if audio else []
        output.mux(sorted(packets, key=lambda packet: packet.dts * packet.time_base))
    return file.getvalue()
