import json
import time
from urllib.parse import quote

import numpy as np
import pytest
from websockets.exceptions import ConnectionClosed

from vocaltract.media.audio import decode_audio

END = '{"end": true}'


def test_frames_come_in_order_and_as_many_as_invert_gives(server, voice, wav):
    pcm = voice(1.01, 44_100)
    with server.stream("sample_rate=44100&outlines=true") as socket:
        for start in range(0, len(pcm), 1777):
            socket.send(pcm[start : start + 1777])
        socket.send(END)
        messages = [json.loads(message) for message in socket]
        assert socket.close_code == 1000

    counts = [len(message["contours"]["tongue"]) for message in messages]
    assert [message["first_frame"] for message in messages] == [0, *np.cumsum(counts)[:-1]]
    whole = server.post("/invert?model=english-live&outlines=true", content=wav(pcm, 44_100)).json()
    for group in ("contours", "outlines"):
        for name, expected in whole[group].items():
            frames = np.concatenate([message[group][name] for message in messages])
            np.testing.assert_allclose(frames, expected, atol=0.011)
    for name in ("model", "frame_rate", "units", "touching_mm", "fixed"):
        assert messages[0][name] == whole[name]
        assert name not in messages[1]


def nearness(server, target, samples):
    with server.stream(f"target={quote(target)}") as socket:
        socket.send((samples * 32767).astype("<i2").tobytes())
        socket.send(END)
        return np.array([each for message in socket for each in json.loads(message)["nearness"]], float)


def test_nearness_is_high_for_the_sound_that_is_said_and_low_for_another(server, heed):
    samples = decode_audio(heed.read_bytes())
    said, other = (nearness(server, target, samples) for target in "iɑ")
    assert np.nanmedian(said) > 0.6
    assert np.nanmax(other) < 0.1


def test_an_r_vowel_is_near_r(server, data):
    heard = decode_audio((data / "hillenbrand" / "audio" / "w01er.flac").read_bytes())
    assert np.nanmedian(nearness(server, "ɹ", heard)) > 0.6


@pytest.mark.parametrize("level", [0, 0.003])
def test_silence_and_a_steady_noise_have_no_nearness(server, level):
    hum = np.convolve(np.random.default_rng(0).normal(0, level, 32_000), np.ones(4) / 4, "same")
    found = nearness(server, "f", hum)
    assert len(found) == 100
    assert np.isnan(found).all()


def test_frames_come_before_the_end(server, voice):
    with server.stream() as socket:
        socket.send(voice(0.04))
        assert len(json.loads(socket.recv(timeout=20))["contours"]["tongue"]) == 1


def test_a_stream_without_sound_ends_quietly(server):
    with server.stream() as socket:
        socket.send(b"")
        socket.send(END)
        assert list(socket) == []


@pytest.mark.parametrize(
    ("query", "text", "cause"),
    [
        ("sample_rate=100", None, "sample_rate"),
        ("samplerate=48000", None, "samplerate"),
        ("model=english-audio", None, "live model"),
        ("model=nope", None, "nope"),
        ("target=key", None, "one sound"),
        ("target=sil", None, "one sound"),
        ("", "hello", "binary"),
        ("", "[]", "binary"),
    ],
)
def test_an_error_is_a_problem_message_and_then_a_close(server, query, text, cause):
    with server.stream(query) as socket:
        if text:
            socket.send(text)
        problem = json.loads(socket.recv(timeout=20))
        with pytest.raises(ConnectionClosed):
            socket.recv(timeout=20)
    assert (problem["status"], socket.close_code) == (422, 1008)
    assert cause in problem["detail"]


def test_a_client_that_does_not_read_holds_up_nobody_and_leaves_nothing(server, voice, until):
    with server.stream(max_queue=1, close_timeout=0) as deaf:
        deaf.send(voice(1) * 120)
        with server.stream() as socket:
            socket.send(voice(1))
            socket.send(END)
            assert sum(len(json.loads(message)["voicing"]) for message in socket) == 50
    until(lambda: server.metric("vocaltract_streams") == 0)


def test_a_recording_sent_at_once_may_be_read_much_later(server, voice):
    """Later than uvicorn's pings would wait, which is 40 s."""
    with server.stream(ping_interval=None) as socket:
        socket.send(voice(1) * 120)
        socket.send(END)
        time.sleep(43)
        assert sum(len(json.loads(message)["voicing"]) for message in socket) == 120 * 50
    assert socket.close_code == 1000
