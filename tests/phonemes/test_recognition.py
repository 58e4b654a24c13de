from vocaltract.phonemes.recognition import recognise
from vocaltract.phonemes.symbols import ENGLISH


def test_recognition_drops_flicker(posteriors):
    heard = posteriors([("sil", 5), ("s", 4), ("z", 1), ("s", 4), ("t", 2), ("i", 6)])
    ends = [(phone.symbol, phone.end) for phone in recognise(heard, ENGLISH, 50)]
    assert ends == [("sil", 0.09), ("s", 0.27), ("t", 0.31), ("i", 0.44)]
    assert [phone.symbol for phone in recognise(posteriors([("s", 1)]), ENGLISH, 50)] == ["s"]
