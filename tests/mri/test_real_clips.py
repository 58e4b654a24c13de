import io

import av
import numpy as np
import pytest

from vocaltract.errors import InputError
from vocaltract.media.video import Video
from vocaltract_training.corpus.clips import read_clips, read_video, write_clips
from vocaltract_training.corpus.importers.usc75 import import_usc75
from vocaltract_training.evaluation.vcv_predictions import AS_RECORDED, predict
from vocaltract_training.evaluation.vcv_scores import score
from vocaltract_training.public_data.vcv_speakers import training_clips, unseen_clips


def test_the_manifest_states_what_the_shipped_files_score(model, data):
    measured, stated = score(*predict(model, unseen_clips(data))), model.manifest.scores[AS_RECORDED]
    for name in ("top_1", "top_5", "consonant", "vowel"):
        assert measured[name][0] == pytest.approx(stated[name][0], abs=0.04)


def test_a_recording_is_split_and_its_sound_settles_voicing(model, data, recording):
    tokens = model.classify(recording.read_bytes(), use_sound=True).tokens
    truths = training_clips(data)[:18]
    assert len(tokens) == 18
    assert all(
        token.start < clip.consonant_time < token.end for token, clip in zip(tokens, truths, strict=True)
    )
    assert [token.label for token in tokens] == [clip.label for clip in truths]
    assert all(token.match for token in tokens)


def test_a_token_with_two_vowels_is_no_match(model, data, recording):
    video = read_video(recording)
    apa, _, ipi = (clip.consonant_time for clip in training_clips(data)[:3])
    frames = np.concatenate([video.between(apa - 0.45, apa), video.between(ipi, ipi + 0.45)])
    assert not model.classify_video(Video(frames, video.times[: len(frames)])).match


def test_a_sentence_is_no_match(model, data):
    sentence = read_video(min((data / "usc-timit/video-with-masks").glob("*.mp4")), 23.18)
    assert not any(token.match for token in model.classify_video(sentence).tokens)


def test_sound_that_starts_late_is_heard_as_the_original_is(model, recording):
    file = io.BytesIO()
    with av.open(recording) as source, av.open(file, "w", "matroska") as copy:
        streams = [copy.add_stream_from_template(stream) for stream in source.streams]
        for packet in source.demux():
            if packet.size and (packet.stream.type == "video" or packet.pts * packet.time_base > 0.2):
                packet.stream = streams[packet.stream.index]
                copy.mux(packet)
    original, late = (
        [token.voicing for token in model.classify(data, use_sound=True).tokens]
        for data in (recording.read_bytes(), file.getvalue())
    )
    assert late == pytest.approx(original, rel=0.3)


def test_usc75_import_labels_by_order_and_reports_a_short_recording(model, data, recording, tmp_path):
    (tmp_path / recording.name).symlink_to(recording)
    short = next((data / "usc-vcv" / "test-speaker").glob("*.mp4"))
    (tmp_path / "sub002_2drt_01_vcv1_r1_video.mp4").symlink_to(short)
    clips, problems = import_usc75(tmp_path, model)
    write_clips(tmp_path / "clips.csv", clips)
    assert read_clips(tmp_path / "clips.csv") == clips
    assert [clip.label for clip in clips] == [clip.label for clip in training_clips(data)[:18]]
    assert len(problems) == 1 and "sub002" in problems[0] and "not 18" in problems[0]


def test_a_speaker_at_rest_is_refused(model, recording):
    video = read_video(recording)
    with pytest.raises(InputError, match="Nothing moves"):
        model.classify_video(Video(video.frames[:80], video.times[:80]))


@pytest.mark.parametrize("path", ["rainbow/rainbow.mp4", "japanese-mri/xySample.webm"])
def test_other_scanners_are_not_refused(model, data, path):
    video = read_video(data / "measured" / path)
    second = video.times < 1
    start = int(3 * video.frame_rate)
    clip = Video(video.frames[start : start + second.sum()], video.times[second])
    assert len(model.classify_video(clip).tokens) == 1
