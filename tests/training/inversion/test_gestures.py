from vocaltract.phonemes.symbols import Phone
from vocaltract.tract.contact import GESTURES
from vocaltract_training.inversion.gestures import gesture_targets


def test_a_burst_after_its_own_closure_is_open():
    lips = gesture_targets([Phone("p_cl", 0, 0.08), Phone("p", 0.08, 0.12)], 6)[:, GESTURES.index("lips")]
    assert lips.tolist() == [1, 1, 1, 1, 0, 0]
