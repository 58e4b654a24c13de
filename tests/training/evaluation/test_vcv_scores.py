from vocaltract_training.evaluation.vcv_scores import score


def test_scores_count_a_refusal_as_wrong():
    scores = score(["apa", "iti", "uku", "ama"], [{"apa": 1}, {"idi": 0.6, "iti": 0.4}, {"uku": 1}, {}])
    assert scores["top_1"] == [0.5, 0.15, 0.85]
    assert [scores[name][0] for name in ("top_5", "consonant", "vowel", "place")] == [0.75, 0.5, 0.75, 0.75]
