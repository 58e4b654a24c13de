from vocaltract.mri.classification import Token
from vocaltract_training.evaluation.vcv_scores import REFUSED, score


def test_scores_count_a_refusal_as_wrong():
    tokens = [
        Token(0, 1, {"apa": 1}),
        Token(0, 1, {"idi": 0.6, "iti": 0.4}),
        Token(0, 1, {"uku": 1}, match=False),
    ]
    scores = score(["apa", "iti", "uku", "ama"], [*tokens, REFUSED])
    assert (scores["refused"], scores["no_match"]) == (1, 1)
    assert scores["top_1"] == [0.5, 0.15, 0.85]
    assert [scores[name][0] for name in ("top_5", "consonant", "vowel", "place")] == [0.75, 0.5, 0.75, 0.75]
