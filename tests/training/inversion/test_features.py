import librosa
import numpy as np
import pytest
import torch
from scipy.signal import lfilter

from vocaltract_training.inversion.examples import acoustics
from vocaltract_training.inversion.features import FLOOR, HIGHEST_HZ, LOWEST_HZ, Mfcc
from vocaltract_training.recipe import PRESETS


def features(preset, samples):
    mfcc = Mfcc(PRESETS[preset])
    return mfcc(mfcc.padded(torch.tensor(samples, dtype=torch.float32)[None]))[0].numpy()


def noise(length):
    return np.random.default_rng(0).normal(size=length) * np.linspace(0.01, 0.3, length)


def test_the_papers_features_are_librosas():
    samples = noise(16_100)
    mel = librosa.feature.melspectrogram(
        y=samples, sr=16_000, n_fft=400, hop_length=320, n_mels=40, fmin=LOWEST_HZ, fmax=HIGHEST_HZ, norm=None
    )
    cepstra = librosa.feature.mfcc(S=np.log(mel / mel.sum(axis=0).max() + FLOOR), n_mfcc=13)
    deltas = librosa.feature.delta(cepstra, width=5, mode="nearest")
    expected = np.vstack([cepstra, deltas, librosa.feature.delta(deltas, width=5, mode="nearest")])
    np.testing.assert_allclose(features("paper", samples), expected.T, atol=1e-3)


@pytest.mark.parametrize("preset", ["paper", "audio", "live"])
@pytest.mark.parametrize(("length", "frames"), [(1, 1), (320, 1), (321, 2), (480, 2), (16_000, 50)])
def test_frames_cover_the_audio(preset, length, frames):
    assert len(features(preset, noise(length))) == frames


def test_gain_changes_nothing():
    np.testing.assert_allclose(features("audio", noise(8000) / 50), features("audio", noise(8000)), atol=1e-3)


def test_a_causal_frame_looks_512_samples_ahead():
    samples = noise(8000)
    changed = np.concatenate([samples[: 10 * 320 + 512], np.zeros(3000)])
    np.testing.assert_allclose(features("live", changed)[:11], features("live", samples)[:11], atol=1e-4)
    assert np.abs(features("live", changed)[11] - features("live", samples)[11]).max() > 1


def test_voicing_pitch_and_formants_of_a_made_vowel():
    vowel = lfilter([1], [1, -0.95], np.arange(16_000) % 128 == 0)
    for hertz in (600, 1700, 2600, 3500, 4400):
        vowel = lfilter([1], [1, -2 * 0.98 * np.cos(2 * np.pi * hertz / 16_000), 0.98**2], vowel)
    vowel = (vowel / np.abs(vowel).max()).astype(np.float32)
    voiced, pitch = acoustics.voicing_and_pitch(vowel)
    assert voiced[5:-5].min() == 1
    assert np.median(pitch) == 125
    np.testing.assert_allclose(acoustics.formants(vowel, np.arange(50) == 25, 5000), [[600, 1700]], rtol=0.06)
    assert acoustics.voicing_and_pitch(noise(16_000).astype(np.float32))[0].mean() < 0.05
