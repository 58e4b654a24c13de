import pytest

from vocaltract.errors import InputError
from vocaltract.mri.classification import Token
from vocaltract_training.corpus.importers.usc75 import labels_in_order


def test_a_lost_and_an_added_token_do_not_shift_the_labels():
    tokens = [Token(0, 1, {f"{vowel}p{vowel}": 1.0}) for vowel in "aui" * 6]
    assert labels_in_order(tokens, "3")[2:5] == ["ifi", "ava", "uvu"]
    with pytest.raises(InputError, match="17 tokens"):
        labels_in_order(tokens[1:], "3")
    with pytest.raises(InputError, match="order"):
        labels_in_order([*tokens[:4], *tokens[5:], tokens[0]], "3")
