import numpy as np


def test_the_tongue_never_passes_through_the_palate(inverter):
    result = inverter.invert(text="the king did not take the giant cheese to a kitchen")
    palate, tongue = result.fixed["hard_palate"], result.contours["tongue"]
    roof = np.interp(tongue[..., 0], *palate.T, left=np.inf, right=np.inf)
    assert -0.3 < (tongue[..., 1] - roof).max() < 0.5
