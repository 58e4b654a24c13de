from types import SimpleNamespace

import pytest

from vocaltract.errors import InputError
from vocaltract.mri.classification import Token
from vocaltract_training.corpus.importers.usc75 import import_usc75, labels_in_order


def test_a_lost_and_an_added_token_do_not_shift_the_labels():
    tokens = [Token(0, 1, {f"{vowel}p{vowel}": 1.0}) for vowel in "aui" * 6]
    assert labels_in_order(tokens, "3")[2:5] == ["ifi", "ava", "uvu"]
    with pytest.raises(InputError, match="17 tokens"):
        labels_in_order(tokens[1:], "3")
    with pytest.raises(InputError, match="order"):
        labels_in_order([*tokens[:4], *tokens[5:], tokens[0]], "3")


@pytest.mark.parametrize("read", ["aii" * 6, "uui" + "aui" * 2 + "aaa" + "aui" + "iui"])
def test_misread_vowels_cost_no_token(here, monkeypatch, read):
    tokens = [Token(at, at + 1, {f"{vowel}p{vowel}": 1.0}) for at, vowel in enumerate(read)]
    model = SimpleNamespace(classify_video=lambda video, split: SimpleNamespace(tokens=tokens))
    monkeypatch.setattr("vocaltract_training.corpus.importers.usc75.read_video", lambda path: None)
    (here / "sub002_2drt_01_vcv1_r1_video.mp4").touch()

    clips, doubts = import_usc75(here, model)

    assert "".join(clip.label[0] for clip in clips) == "aui" * 6
    assert len(doubts) == sum(one != other for one, other in zip(read, "aui" * 6, strict=True))
