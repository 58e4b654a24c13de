from vocaltract.phonemes.text.letter_to_sound import sounds_of
from vocaltract.phonemes.text.lexicon import headwords
from vocaltract_training.rebuild.letter_to_sound import error_rates, split_dictionary, train


def test_a_small_network_learns_a_few_words(tmp_path):
    lexicon = {"box": [("b", "ɑ", "k", "s")], "shop": [("ʃ", "ɑ", "p")], "see": [("s", "i")]}
    train(lexicon, tmp_path / "small.onnx", steps=200, width=32)
    assert {word: [sounds_of(word, tmp_path / "small.onnx")] for word in lexicon} == lexicon
    assert error_rates(lexicon | {"see": [("s", "i", "n")]}, tmp_path / "small.onnx") == (1 / 3, 1 / 10)


def test_the_shipped_network_on_words_that_it_never_saw():
    known, held_out = split_dictionary([word for word in headwords() if word[0] in "mp"])
    assert not {word + ending for word in held_out for ending in ("", "s", "'s")} & known.keys()
    words, phonemes = error_rates(held_out)
    assert words < 0.33
    assert phonemes < 0.08
