import numpy as np
from PIL import ImageChops

import vocaltract
from vocaltract.drawing.picture import draw_frame, draw_sheet
from vocaltract.phonemes.symbols import ENGLISH

TONGUE = (0xDD, 0x6B, 0x72)


def test_the_tongue_is_filled_and_higher_in_heed_than_in_hod(inverter):
    tops = []
    for vowel in "iɑ":
        tongue = (np.array(draw_frame(inverter.invert(phonemes=vowel), 15, 320)) == TONGUE).all(axis=2)
        assert 0.05 < tongue.mean() < 0.25
        tops.append(tongue.any(axis=1).argmax())
    assert tops[0] + 5 < tops[1]


def test_every_symbol_has_a_glyph_of_its_own(inverter):
    inversion = inverter.invert(phonemes="ə")
    labels = [*ENGLISH, ""]
    assert len({draw_frame(inversion, 0, 160, label).tobytes() for label in labels}) == len(labels)


def test_the_label_is_the_phone_at_that_instant(inverter):
    inversion = inverter.invert(phonemes="ɑ ʃ ɑ")
    middle = inversion.frames // 2
    labelled = draw_frame(inversion, middle, 160, "ʃ")
    assert ImageChops.difference(draw_frame(inversion, middle, 160), labelled).getbbox() is None


def test_a_model_without_a_whole_head(french_model):
    sheet = np.array(draw_sheet(vocaltract.invert(phonemes="a i", model=french_model)))
    assert (sheet == TONGUE).all(axis=2).any()
