import io
import struct
import tracemalloc

import av
import numpy as np
import pytest
import soundfile
from hypothesis import given
from hypothesis import strategies as st

from vocaltract.errors import InputError, LimitError
from vocaltract.limits import Limits
from vocaltract.media.audio import convert_samples, decode_audio

FRAGMENTED = {"movflags": "frag_keyframe+empty_moov+default_base_moof", "frag_duration": "200000"}
# name: rate, container, codec, options, whether it is written to a pipe
LOSSY = {
    "mp3": (44_100, "mp3", "libmp3lame", None, False),
    "streamed mp3": (44_100, "mp3", "libmp3lame", None, True),
    "ogg opus": (48_000, "ogg", "libopus", None, False),
    "webm without a duration": (48_000, "webm", "libopus", {"live": "1"}, True),
    "m4a": (44_100, "mp4", "aac", None, False),
    "fragmented mp4": (48_000, "mp4", "aac", FRAGMENTED, True),
    "fragmented mp4 at 16 kHz": (16_000, "mp4", "aac", FRAGMENTED, True),
    "raw aac": (44_100, "adts", "aac", None, True),
    "aac in matroska": (44_100, "matroska", "aac", None, False),
}


def written(samples, rate=16_000, container="WAV", subtype="PCM_16"):
    file = io.BytesIO()
    soundfile.write(file, samples, rate, subtype, format=container)
    return file.getvalue()


def error(decoded, clean):
    """Relative to the clean sound, sample for sample."""
    return np.linalg.norm(decoded[: len(clean)] - clean) / np.linalg.norm(clean)


def assert_same(decoded, clean, tolerance=0.002):
    assert decoded.dtype == np.float32
    assert decoded.shape == clean.shape
    assert error(decoded, clean) < tolerance


@pytest.mark.parametrize("rate", [8000, 11_025, 16_000, 22_050, 44_100, 47_999, 48_000, 96_000, 192_000])
def test_any_sample_rate(voice, rate):
    assert_same(decode_audio(written(voice(rate), rate)), voice())


@pytest.mark.parametrize(
    ("container", "subtype", "tolerance"),
    [
        ("WAV", "PCM_U8", 0.06),
        ("WAV", "PCM_24", 0.002),
        ("WAV", "PCM_32", 0.002),
        ("WAV", "FLOAT", 0.002),
        ("WAV", "DOUBLE", 0.002),
        ("WAV", "ULAW", 0.03),
        ("WAVEX", "PCM_16", 0.002),
        ("WAVEX", "FLOAT", 0.002),
        ("RF64", "PCM_16", 0.002),
        ("W64", "PCM_16", 0.002),
        ("NIST", "PCM_16", 0.002),
        ("NIST", "ULAW", 0.03),
        ("FLAC", "PCM_24", 0.002),
        ("AIFF", "PCM_16", 0.002),
        ("CAF", "PCM_16", 0.002),
        ("AU", "PCM_16", 0.002),
        ("OGG", "VORBIS", 0.2),
    ],
)
def test_any_container_and_depth(voice, container, subtype, tolerance):
    clean = voice(seconds=3)
    assert_same(decode_audio(written(clean, 16_000, container, subtype)), clean, tolerance)


@pytest.mark.parametrize("name", LOSSY)
def test_lossy_sound_keeps_its_timing_and_its_end(voice, encode, name):
    rate, container, codec, options, piped = LOSSY[name]
    decoded = decode_audio(encode(voice(rate), rate, container, codec, options, piped=piped))
    assert 16_000 <= len(decoded) <= 16_000 + 1024
    assert error(decoded, voice()) < 0.15


@pytest.mark.parametrize("subtype", ["PCM_16", "PCM_24"])
@pytest.mark.parametrize(
    ("riff", "size"),
    [(0, 0), (36, 0), (2**32 - 1, 2**32 - 1), (2**31 - 1, 2**31 - 1), (0x7FFFF024, 0x7FFFF000), (1236, 1200)],
)
def test_placeholder_sizes(voice, subtype, riff, size):
    data = bytearray(written(voice(), subtype=subtype))
    struct.pack_into("<I", data, 4, riff)
    struct.pack_into("<I", data, data.index(b"data") + 4, size)
    assert_same(decode_audio(bytes(data)), voice())


def test_a_title_that_is_not_utf8(voice, encode):
    data = encode(voice())
    assert b"Lavf" in data
    assert_same(decode_audio(data.replace(b"Lavf", "Zoé!".encode("latin-1"))), voice())


def test_a_tag_after_a_wav_is_not_sound(voice):
    assert_same(decode_audio(written(voice()) + b"TAG" + b"Title".ljust(125)), voice())


@pytest.mark.parametrize("container", ["WAV", "FLAC"])
@pytest.mark.parametrize("gains", [(1, 1), (1, 0), (0, 1), (1, -1), (0, 0, 1, 0, 0, 0)])
def test_dead_and_inverted_channels(voice, container, gains):
    assert_same(decode_audio(written(np.outer(voice(), gains), container=container)), voice())


def test_a_dead_channel_with_hiss_and_offset_is_left_out(voice):
    dead = 0.2 + np.random.default_rng(0).normal(0, 0.002, 16_000)
    assert_same(decode_audio(written(np.stack([dead, voice()], axis=1))), voice())


def test_two_speakers_on_two_channels_are_both_kept(voice):
    first, second = np.pad(voice(), (0, 16_000)), np.pad(voice(), (16_000, 0))
    assert_same(decode_audio(written(np.stack([first, second], axis=1))), (first + second) / 2)


@pytest.mark.parametrize("subtype", ["PCM_16", "PCM_24"])
def test_a_recording_of_several_blocks_has_no_seams(voice, subtype):
    stereo = np.outer(np.tile(voice(48_000), 25), (1, -1))
    assert_same(decode_audio(written(stereo, 48_000, subtype=subtype)), np.tile(voice(), 25))


def test_floats_on_the_scale_of_integers(voice):
    decoded = decode_audio(written(voice() * 32768, subtype="FLOAT"))
    assert_same(decoded, voice() / np.abs(voice()).max())


def test_joined_files_of_different_rates(voice, encode):
    joined = b"".join(encode(voice(rate), rate, "mp3", "libmp3lame", piped=True) for rate in (44_100, 32_000))
    assert len(decode_audio(joined)) == pytest.approx(32_000, abs=2500)


@pytest.mark.parametrize("name", ["streamed mp3", "webm without a duration", "fragmented mp4"])
def test_a_recording_that_was_cut_off_gives_what_it_has(voice, encode, name):
    rate, container, codec, options, piped = LOSSY[name]
    data = encode(voice(rate, 2), rate, container, codec, options, piped=piped)
    decoded = decode_audio(data[: len(data) * 3 // 4])
    assert error(decoded, voice(seconds=2)[:16_000]) < 0.25


@pytest.mark.parametrize("rate", [8000, 16_000, 44_100, 192_000])
@pytest.mark.parametrize("length", [1, 2, 17, 441])
def test_any_length(rate, length):
    decoded = decode_audio(written(np.full(length, 0.25), rate))
    assert len(decoded) == max(1, round(length * 16_000 / rate))
    assert np.isfinite(decoded).all()


@pytest.mark.parametrize("bad", [np.nan, np.inf, -np.inf])
@pytest.mark.parametrize("channels", [1, 2])
def test_samples_that_are_not_numbers(voice, bad, channels):
    samples = np.outer(voice(), np.ones(channels))
    samples[100, -1] = bad
    with pytest.raises(InputError, match="NaN or infinite"):
        decode_audio(written(samples, subtype="FLOAT"))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (written(np.zeros(0)), "no samples"),
        (written(np.zeros(100))[:44], "no samples"),
        (written(np.zeros(100))[:20], "header is damaged"),
        (b"This is a shopping list.\n" * 40, "not audio"),
        (b"%PDF-1.7\n" + bytes(500), "not audio"),
        (np.random.default_rng(0).bytes(20_000), "not audio"),
    ],
    ids=["empty", "no samples", "header only", "half a header", "text", "pdf", "noise"],
)
def test_files_without_sound(data, cause):
    with pytest.raises(InputError, match=cause):
        decode_audio(data)


def test_a_video_without_sound():
    file = io.BytesIO()
    with av.open(file, "w", "mp4") as output:
        stream = output.add_stream("mpeg4", 25, width=64, height=64)
        output.mux(stream.encode(av.VideoFrame(64, 64, "yuv420p")))
        output.mux(stream.encode())
    with pytest.raises(InputError, match="no sound track"):
        decode_audio(file.getvalue())


@pytest.mark.parametrize(
    "playlist",
    [
        "ffconcat version 1.0\nfile private.wav\n",
        "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{folder}/private.wav\n#EXT-X-ENDLIST\n",
    ],
)
def test_a_playlist_cannot_reach_another_file(voice, tmp_path, monkeypatch, playlist):
    (tmp_path / "private.wav").write_bytes(written(voice()))
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match="not audio"):
        decode_audio(playlist.format(folder=tmp_path).encode())


def test_a_small_file_of_hours_is_refused_before_it_fills_memory():
    file = io.BytesIO()
    with soundfile.SoundFile(file, "w", 8000, 1, format="FLAC") as flac:
        for _ in range(60):
            flac.write(np.zeros(8000 * 60, np.int16))
    tracemalloc.start()
    with pytest.raises(LimitError, match="longer than the limit of 360 seconds"):
        decode_audio(file.getvalue())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 80e6


def test_limits(voice):
    data = written(voice(seconds=2))
    assert len(decode_audio(data, Limits(max_seconds=2))) == 32_000
    with pytest.raises(LimitError, match=r"1\.5 seconds"):
        decode_audio(data, Limits(max_seconds=1.5))
    with pytest.raises(LimitError, match="1,000"):
        decode_audio(data, Limits(max_bytes=1000))
    with pytest.raises(InputError, match="sample rate is 5 Hz"):
        decode_audio(written(np.zeros(10), 5))


def test_arrays(voice):
    assert_same(convert_samples(np.outer(voice(44_100), (1, -1)), 44_100), voice())
    with pytest.raises(InputError, match="floats"):
        convert_samples(np.zeros(100, np.int16))
    with pytest.raises(InputError, match="shaped"):
        convert_samples(np.zeros((2, 1000)))


@given(
    container=st.sampled_from(["WAV", "WAVEX", "NIST", "FLAC", "AIFF", "OGG"]),
    damage=st.dictionaries(st.integers(0, 99), st.integers(0, 255), min_size=1, max_size=4),
)
def test_a_damaged_header_gives_sound_or_a_clear_error(voice, container, damage):
    data = bytearray(written(voice(seconds=0.1), container=container, subtype=None))
    for offset, value in damage.items():
        data[offset] = value
    try:
        decoded = decode_audio(bytes(data))
    except InputError as refusal:
        assert str(refusal).startswith("The ")
    else:
        assert len(decoded) and np.isfinite(decoded).all()


@pytest.mark.parametrize("name", LOSSY)
def test_a_real_voice_gives_the_same_contours_in_any_format(inverter, encode, data, name):
    rate, container, codec, options, piped = LOSSY[name]
    samples = decode_audio((data / "measured/rainbow/rainbow.wav").read_bytes())[: 4 * 16_000]
    length = len(samples) * rate // 16_000
    converted = np.fft.irfft(np.fft.rfft(samples), length) * length / len(samples)
    clean = inverter.invert(samples)
    lossy = inverter.invert(encode(converted, rate, container, codec, options, piped=piped))
    for part, line in clean.contours.items():
        assert np.sqrt(np.mean((lossy.contours[part][: len(line)] - line) ** 2)) < 1
