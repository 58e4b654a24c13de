import numpy as np

from vocaltract_training.public_data.aligner import Aligner
from vocaltract_training.public_data.mri_corpus import overlap_add
from vocaltract_training.public_data.speech_corpus import read_audio
from vocaltract_training.public_data.tracings import read_tracings, shapes_of


def test_time_warping_keeps_the_pitch():
    tone = np.sin(2 * np.pi * 200 * np.arange(8000) / 16_000).astype(np.float32)
    slow = overlap_add(tone, np.array([0, 0.5]), np.array([0, 1.0]), 16_000)
    assert np.abs(np.fft.rfft(slow)).argmax() == 200


def test_real_speech_is_aligned(data):
    phones = Aligner().align(read_audio(data / "usc-timit/audio/f1_001.opus"), "This was easy for us.")
    assert [phone.symbol for phone in phones if phone.symbol != "sil"][:3] == ["ð", "ɪ", "s"]


def test_real_tracings_lose_their_stray_points(data):
    tracings = read_tracings(data, "F1")
    shapes = np.concatenate([shapes_of(tracings.sentences[number], tracings.mean) for number in range(1, 11)])
    assert shapes.shape[1:] == (11, 50, 2)
    # The underside of the tongue ends at the front of the mouth in every frame.
    assert np.percentile(shapes[:, 5, -1, 0], 99) < 20
