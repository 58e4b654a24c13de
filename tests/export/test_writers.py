from dataclasses import replace
from xml.etree import ElementTree

from vocaltract.drawing.svg import draw_svg
from vocaltract.export.table import csv_cells
from vocaltract.export.textgrid import textgrid_of
from vocaltract.phonemes.alphabets.textgrid import interval_tiers
from vocaltract.phonemes.symbols import Phone

TEXT = '</text>&"é,'


def test_text_stays_text_and_numbers_stay_numbers(inverter):
    assert csv_cells("-a", -1.5, None, TEXT).decode() == '\'-a,-1.5,,"</text>&""é,"'
    assert interval_tiers(textgrid_of({"a": [(0, 1, TEXT)]}, 1).encode()) == [("a", [Phone(TEXT, 0, 1)])]
    drawn = draw_svg(replace(inverter.invert(phonemes="ə"), phones=[Phone(f"{TEXT}\x07", 0, 0.5)]))
    assert TEXT in [each.text for each in ElementTree.fromstring(drawn).iter()]


def test_intervals_are_cut_to_a_tier_that_praat_takes():
    [(_, intervals)] = interval_tiers(
        textgrid_of({"a": [(-1, 1, "a"), (0.9, 1, "b"), (2, 9, "c")]}, 3).encode()
    )
    assert intervals == [Phone("a", 0, 1), Phone("", 1, 2), Phone("c", 2, 3)]
