from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from vocaltract.inversion.live import LiveModel, LiveStream
from vocaltract.inversion.model import InversionModel
from vocaltract.media.audio import decode_audio
from vocaltract.model_folder.catalogue import DEFAULT_LIVE_MODEL, SHIPPED

RATES = [8000, 11_025, 16_000, 22_050, 44_100, 48_000, 96_000]


@pytest.fixture(scope="module")
def live():
    return LiveModel(InversionModel(SHIPPED / DEFAULT_LIVE_MODEL))


def shapes_of(live, feeds):
    """The shapes of streams that are fed side by side. Each feed is a sample rate and a list of messages."""
    pending = {LiveStream(live, rate): [*messages, None] for rate, messages in feeds}
    shapes = {stream: [] for stream in pending}
    while any(pending.values()):
        for stream, messages in pending.items():
            if messages:
                stream.end() if (pcm := messages.pop(0)) is None else stream.feed(pcm)
        if ready := [stream for stream in pending if stream.ready]:
            for stream, frames in zip(ready, live.advance(ready), strict=True):
                assert frames.first_frame == sum(each.shape[1] for each in shapes[stream])
                shapes[stream].append(frames.shapes)
    return [np.concatenate(each, axis=1) for each in shapes.values()]


def cut(pcm, size):
    return [pcm[start : start + size] for start in range(0, len(pcm), size)]


@settings(max_examples=25)
@given(rate=st.sampled_from(RATES), cuts=st.lists(st.integers(0, 5000), max_size=12))
def test_cuts_change_nothing(live, voice, rate, cuts):
    pcm = voice(0.3, rate)
    edges = [0, *sorted(cuts), len(pcm)]
    (whole,) = shapes_of(live, [(rate, [pcm])])
    (pieces,) = shapes_of(live, [(rate, [pcm[a:b] for a, b in pairwise(edges)])])
    np.testing.assert_allclose(pieces, whole, atol=0.005)


def test_other_streams_change_nothing(live, voice):
    feeds = [
        (rate, cut(voice(0.6, rate, pitch), size))
        for rate, pitch, size in [
            (16_000, 110, 640),
            (16_000, 300, 640),
            (48_000, 200, 4097),
            (8000, 150, 33),
        ]
    ]
    for together, feed in zip(shapes_of(live, feeds), feeds, strict=True):
        np.testing.assert_allclose(together, shapes_of(live, [feed])[0], atol=0.005)


@pytest.mark.parametrize("rate", RATES)
@pytest.mark.parametrize("extra", [1, 2, 3])
@pytest.mark.parametrize("seconds", [0, 0.2])
def test_a_stream_gives_the_frames_of_its_recording(live, voice, wav, rate, seconds, extra):
    pcm = voice(seconds, rate) + bytes(2 * extra - 2 if seconds else 2 * extra)
    expected = live.model.from_samples(decode_audio(wav(pcm, rate)))
    (shapes,) = shapes_of(live, [(rate, cut(pcm, 999))])
    tongue = shapes[live.model.manifest.articulators.index("tongue")]
    assert tongue.shape == expected.contours["tongue"].shape
    np.testing.assert_allclose(tongue, expected.contours["tongue"], atol=0.005)


def test_a_frame_is_ready_as_soon_as_its_window_is_full(live):
    stream = LiveStream(live)
    stream.feed(bytes(2 * live.window.after - 1))
    assert stream.ready == 0
    stream.feed(bytes(1))
    assert stream.ready == 1
