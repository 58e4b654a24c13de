"""Makes the docs' pictures. The last two need Chromium, and `vocaltract serve` at URL.

python docs/pictures.py phonemes
python docs/pictures.py voice RECORDING TEXT
python docs/pictures.py demo URL
python docs/pictures.py practice URL RECORDING WORDS    # the recording is an attempt at the first word
"""

import io
import shutil
import sys
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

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
    return tile(panels, 7).quantize(64)


def real_voice(recording, text):
    inversion = vocaltract.invert(Path(recording), text=text)
    spoken = [phone for phone in inversion.phones if phone.symbol != SILENCE]
    return tile([at_middle(inversion, phone, 300, phone.symbol) for phone in spoken[:6]], 6).quantize(64)


def screenshot(url, arrange):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1300, "height": 960})
        page.goto(url)
        page.locator("vocal-tract[state=ready]").wait_for()
        arrange(page)
        page.mouse.move(0, 0)
        return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def demo(url):
    return screenshot(url, lambda page: page.locator(".phones").get_by_text("ŋ").click())


def practice(url, recording, words):
    def arrange(page):
        page.get_by_label("Words, with commas").fill(words)
        page.get_by_role("button", name="Start the list").click()
        page.locator("vocal-tract input[type=file]").set_input_files(recording)
        page.locator("[part=letter]").first.click()

    return screenshot(url, arrange)


if __name__ == "__main__":
    name, *arguments = sys.argv[1:]
    picture = {"phonemes": sheet, "voice": real_voice, "demo": demo, "practice": practice}[name](*arguments)
    picture.save(IMAGES / f"{name}.png", optimize=True)
