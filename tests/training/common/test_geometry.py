import numpy as np

from vocaltract_training.common.geometry import resample, rigid_fit


def test_resampling_undoes_sliding_points():
    np.testing.assert_allclose(resample(np.array([[0, 0], [1, 0], [1, 0], [8, 0]]), 5)[:, 0], [0, 2, 4, 6, 8])


def test_a_moved_head_is_put_back():
    head = np.random.default_rng(0).normal(size=(9, 2))
    moved = head @ [[0.8, -0.6], [0.6, 0.8]] + [3, 4]
    rotation, shift = rigid_fit(moved, head)
    np.testing.assert_allclose(moved @ rotation + shift, head, atol=1e-9)
