from vocaltract.model_folder.catalogue import SHIPPED
from vocaltract.phonemes.symbols import Phone
from vocaltract_training.corpus.format import CorpusIndex, Utterance, write_arrays, write_index
from vocaltract_training.evaluation.comparison import measure_comparison


def test_silence_scores_no_verdict_and_only_the_test_split_counts(tmp_path, voice):
    phones = [Phone(symbol, at / 10, (at + 1) / 10) for at, symbol in enumerate("kiɑiɑm")]
    utterances = [
        Utterance(id=name, speaker=name, split=split, frames=50, phones=phones, child=name == "child")
        for name, split in (("adult", "test"), ("child", "test"), ("seen", "train"))
    ]
    for utterance in utterances:
        write_arrays(tmp_path, utterance, voice() * 0)
    write_index(tmp_path, CorpusIndex(data_sources=[], utterances=utterances))

    measures = measure_comparison(tmp_path, SHIPPED)
    assert {group: found["speakers"] for group, found in measures.items()} == {"adults": 1, "children": 1}
    pairs = measures["adults"]["pairs"]
    assert {pair: figures["sounds"] for pair, figures in pairs.items()} == {"k/t": 1, "b/m": 1, "all": 2}
    assert (pairs["all"]["unsure"], pairs["all"]["caught"], pairs["all"]["cue_right"]) == (1, 0, None)
