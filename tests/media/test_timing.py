import io
from fractions import Fraction

import av
import numpy as np
import pytest
from scipy.signal import correlate
from tests.media.made_files import movie

from vocaltract.errors import InputError, LimitError
from vocaltract.limits import Limits
from vocaltract.media.audio import decode_audio
from vocaltract.media.sound_track import with_sound
from vocaltract.media.video import decode_video
from vocaltract_training.mri.phantom import phantom_frames

MARK = 1.6
"""When the picture flashes and the sound chirps."""
CHIRP = (0.5 * np.sin(np.arange(800) ** 2 / 1000) * np.hanning(800)).astype(np.float32)
SOUND = np.pad(CHIRP, (round(MARK * 16_000), 5600))


@pytest.fixture(scope="module")
def frames():
    frames = phantom_frames(50, 48)
    frames[round(MARK * 25)] = 255
    return frames


def chirp_time(sound):
    return correlate(np.nan_to_num(sound), CHIRP, "valid").argmax() / 16_000


def lag(data, fps=None):
    """Seconds by which the chirp follows the flash."""
    video, sound = with_sound(decode_video(data, fps=fps), data, Limits())
    return chirp_time(sound) - video.time_in_sound(video.times[video.frames.mean((1, 2)).argmax()])


def copied(data, container, skip=0.0, slots_a_second=None):
    """As `ffmpeg -ss SKIP -c copy` does: packets before the cut stay, at negative times."""
    file = io.BytesIO()
    with av.open(io.BytesIO(data)) as source, av.open(file, "w", container) as output:
        streams = [output.add_stream_from_template(stream) for stream in source.streams]
        if slots_a_second:
            streams[0].time_base = Fraction(1, slots_a_second)
        for packet in source.demux():
            if packet.size:
                shift = round(skip / packet.time_base)
                packet.pts, packet.dts = packet.pts - shift, packet.dts - shift
                packet.stream = streams[packet.stream.index]
                output.mux(packet)
    return file.getvalue()


@pytest.mark.parametrize("container", ["mp4", "matroska", "mpegts", "flv"])
@pytest.mark.parametrize("fps", [None, 25])
def test_a_track_that_starts_late_or_early_stays_in_step(frames, container, fps):
    late_sound = movie(frames, {0.2: SOUND[3200:]}, container)
    late_picture = movie(frames[5:], {0: SOUND}, container, picture_start=0.2)
    assert [lag(late_sound, fps), lag(late_picture, fps)] == pytest.approx([0, 0], abs=0.002)


@pytest.mark.parametrize("container", ["mp4", "matroska"])
def test_the_sound_of_a_video_keeps_the_times_of_a_player(frames, container):
    late_sound = movie(frames, {0.2: SOUND[3200:]}, container)
    late_picture = movie(frames[5:], {0: SOUND}, container, picture_start=0.2)
    for data in (late_sound, late_picture):
        assert chirp_time(decode_audio(data)) == pytest.approx(MARK, abs=0.002)


@pytest.mark.parametrize("container", ["mp4", "matroska"])
def test_a_gap_in_the_sound_is_kept(frames, container):
    data = movie(frames, {0: SOUND[:8192], 1: SOUND[16_000:]}, container)
    assert lag(data) == pytest.approx(0, abs=0.002)
    assert chirp_time(decode_audio(data)) == pytest.approx(MARK, abs=0.002)
    assert np.isnan(with_sound(decode_video(data), data, Limits())[1][9000:14_000]).all()


def test_a_gap_counts_toward_the_limit(frames):
    with pytest.raises(LimitError, match="gaps in its timestamps"):
        decode_audio(movie(frames, {0: SOUND[:1024], 90_000: SOUND[:1024]}, codec="pcm_f32le"))


def test_a_recorder_that_stamps_unevenly_loses_no_sample(frames, voice):
    pieces = voice()[:15_360].reshape(-1, 1024)
    sound = {0.064 * index + 0.04 * (index % 2): piece for index, piece in enumerate(pieces)}
    assert np.array_equal(decode_audio(movie(frames, sound, codec="pcm_f32le")), pieces.ravel())


def test_joined_files_whose_clocks_restart_follow_each_other(voice, encode):
    joined = b"".join(encode(voice(48_000, 0.5), 48_000, "ogg", "libopus") for _ in range(3))
    assert len(decode_audio(joined)) == pytest.approx(24_000, abs=400)


@pytest.mark.parametrize("container", ["mp4", "mov", "matroska", "mpegts", "nut"])
def test_a_cut_without_encoding_stays_in_step(frames, container):
    data = copied(movie(frames, {0: SOUND}, "mp4"), container, skip=0.6)
    assert lag(data) == pytest.approx(0, abs=0.002)
    assert len(decode_video(data).frames) == (35 if container in ("mp4", "mov") else 50)


@pytest.mark.parametrize("sound", [None, {0: SOUND}], ids=["silent", "with sound"])
def test_h264_copied_into_avi_keeps_its_rate(frames, sound):
    source = movie(frames, sound, "mpegts", codec="libmp3lame")
    video = decode_video(copied(source, "avi", slots_a_second=50))
    assert np.array_equal(video.frames, decode_video(source).frames)
    assert video.times == pytest.approx(np.arange(50) / 25)


def test_b_frames_do_not_delay_the_picture_of_an_avi(frames):
    assert lag(movie(frames, {0: SOUND}, "avi", codec="pcm_s16le")) == pytest.approx(0, abs=0.002)


@pytest.mark.parametrize(("stated", "fps"), [(10, 25), (30, 25), (24, 25), (25, 24.5)])
def test_with_fps_the_sound_follows_the_rate_that_fits_it(frames, stated, fps):
    data = movie(frames, {0: SOUND}, rate=stated, codec="pcm_s16le")
    assert lag(data, fps) == pytest.approx(0, abs=0.002)


def test_a_rounded_fps_does_not_pull_the_picture_from_a_longer_sound(frames):
    sound = np.pad(CHIRP, (round(40 / 25.4 * 16_000), 9000))
    data = movie(frames, {0: sound}, rate=Fraction(127, 5), codec="pcm_s16le")
    assert lag(data, 25) == pytest.approx(0, abs=0.002)


def test_an_fps_that_the_sound_contradicts_is_refused(frames):
    with pytest.raises(InputError, match="fits the file's own 25 frames a second, not 50"):
        lag(movie(frames, {0: SOUND}), 50)
