from vocaltract.phonemes.symbols import Phone
from vocaltract.tract.contact import GESTURES
from vocaltract_training.inversion.gestures import gesture_targets, has_gestures


def test_a_burst_after_its_own_closure_is_open():
    lips = gesture_targets([Phone("p_cl", 0, 0.08), Phone("p", 0.08, 0.12)], 6)[:, GESTURES.index("lips")]
    assert lips.tolist() == [1, 1, 1, 1, 0, 0]


def test_ipa_is_known_even_in_plain_letters():
    assert has_gestures(["sil", "a", "i", "p", "t", "k", "m"])
    assert not has_gestures(["sil", "AA", "P", "17"])
