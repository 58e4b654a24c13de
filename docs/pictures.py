"""Draws the sheet of phonemes and the README picture: python docs/pictures.py RECORDING TEXT"""

import sys
from pathlib import Path

import vocaltract
from vocaltract.drawing.picture import draw_frame, tile
from vocaltract.phonemes.sounds import VOWELS
from vocaltract.phonemes.symbols import ENGLISH, SILENCE

IMAGES = Path(__file__).with_name("images")


def at_middle(inversion, phone, height, label):
    return draw_frame(inversion, int((phone.start + phone.end) / 2 * inversion.frame_rate), height, label)


def sheet():
    panels = []
    for symbol in ENGLISH:
        said = symbol if symbol in {SILENCE, *VOWELS} else f"ʌ {symbol} ʌ"
        inversion = vocaltract.invert(phonemes=said, alphabet="ipa")
        phone = inversion.phones[len(inversion.phones) // 2]
        panels.append(at_middle(inversion, phone, 260, "rest" if symbol == SILENCE else symbol))
    return tile(panels, 7)


def real_voice(recording, text):
    inversion = vocaltract.invert(recording, text=text)
    spoken = [phone for phone in inversion.phones if phone.symbol != SILENCE]
    return tile([at_middle(inversion, phone, 300, phone.symbol) for phone in spoken[:6]], 6)


if __name__ == "__main__":
    sheet().quantize(64).save(IMAGES / "phonemes.png", optimize=True)
    real_voice(Path(sys.argv[1]), sys.argv[2]).quantize(64).save(IMAGES / "voice.png", optimize=True)
