import numpy as np
from scipy.stats import ttest_rel

from vocaltract.inversion.model import InversionModel
from vocaltract_training.corpus.format import Corpus
from vocaltract_training.evaluation.contours import ContourErrors
from vocaltract_training.evaluation.paper_experiment import possible_variants, table_one

EXPERIMENT = "experiment --set epochs=2 --set dense_units=8 --set lstm_units=8"


def cells(table, title):
    (line,) = (line for line in table.splitlines() if line.startswith(f"| {title} "))
    return [cell.strip() for cell in line.split("|")[2:-1]]


def test_table_tests_utterances_and_leaves_absent_variants_empty():
    lengths, base = [100, 100, 100, 100], np.repeat([[1.0, 2], [2, 2], [3, 2], [6, 2]], 100, axis=0)
    # Worse on every sentence for the tongue. For the lip, on one sentence alone: its frames would pass.
    change = np.repeat([[0.5, 0], [0.6, 0], [0.4, 0], [0.5, 2]], 100, axis=0)
    results = {
        name: ContourErrors([], ["tongue", "lower_lip"], errors, np.full_like(base, 4))
        for name, errors in (("mfcc", base), ("aligned", base + change))
    }

    table = table_one(results, lengths)

    assert cells(table, "tongue") == ["3.00 ± 1.87", "2.50", "", "", "3.50† ± 1.86", "3.00", "", "", "4.00"]
    assert cells(table, "lower lip")[4] == "2.50 ± 0.87"
    assert f"aligned p = {ttest_rel([0.25, 0.3, 0.2, 1.25], [0] * 4).pvalue:.2g}" in table


def test_one_segmentation_is_not_counted_as_two(french):
    corpus = Corpus(french)
    for utterance in corpus.index.utterances:
        utterance.phones = utterance.corrected_phones
    assert possible_variants(corpus) == ["mfcc", "wav2vec2", "corrected"]
    for utterance in corpus.index.utterances:
        utterance.corrected_phones = []
    assert possible_variants(corpus) == ["mfcc", "wav2vec2", "aligned"]


def test_all_four_variants_are_trained_scored_and_resumed(here, cli, french, checkpoint):
    command = EXPERIMENT, french, "out", f"--set=encoder={checkpoint()}"
    first = cli(*command, "--variant=mfcc")

    printed = cli(*command)

    assert printed.count("Epoch") == 6, "the baseline is not trained again"
    means = cells(printed, "**mean**")
    assert all(means)
    assert means[:2] == cells(first, "**mean**")[:2]
    assert (here / "out/table.md").read_text("utf-8") in printed
    aligned, corrected = (
        InversionModel(here / "out/models" / name).manifest for name in ("aligned", "corrected")
    )
    assert set(corrected.inventory) - set(aligned.inventory) == {"p_cl", "t_cl"}
