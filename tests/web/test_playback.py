import numpy as np
import pytest
from playwright.sync_api import expect


def test_an_upload_plays_in_step_with_its_sound(page, embed, upload, until, reach, speech_file):
    embed('speed="0.5"')
    page.evaluate(
        """() => {
          window.pairs = [];
          addEventListener("vt-frame", ({ detail }) =>
            tract.state === "playing" && pairs.push([detail.time, sounds.at(-1).currentTime]));
        }"""
    )
    upload(speech_file)
    until("pairs.length")
    reach("ready")
    drawn, heard = np.array(page.evaluate("pairs")).T
    assert np.ptp(drawn) > 0.5
    assert np.median(np.abs(drawn - heard)) < 0.02
    assert page.evaluate("[tract.clip.source, sounds.at(-1).playbackRate]") == ["audio", 0.5]
    assert page.evaluate("tract.currentTime === tract.clip.duration")


def test_a_sound_that_the_browser_cannot_play_still_moves(page, embed, upload, until, voice):
    embed()
    # Sun's .au: big-endian 16-bit PCM after six numbers.
    header = b".snd" + np.array([24, 16_000, 3, 16_000, 1], ">u4").tobytes()
    sound = np.frombuffer(voice(0.5), "<i2").astype(">i2").tobytes()
    upload({"name": "voice.au", "mimeType": "audio/basic", "buffer": header + sound})
    expect(page.get_by_role("status")).to_contain_text("without sound")
    until("tract.currentTime === 0.5")


@pytest.mark.parametrize(("typed", "symbols"), [("Sheep", "ʃ i p"), ("/ʃip/", "ʃ i p"), ("[K IY1]", "k i")])
def test_typing_plays_a_word_or_phonemes(page, embed, until, typed, symbols):
    embed()
    page.get_by_role("textbox").fill(typed)
    page.keyboard.press("Enter")
    until("tract.clip && tract.currentTime === tract.clip.duration")
    phones = page.evaluate("tract.clip.phones.map(({ symbol }) => symbol)")
    assert [symbol for symbol in phones if symbol != "sil"] == symbols.split()


def test_scrubbing_and_stepping_move_by_frames(page, embed, press, frame):
    embed('text="banana"')
    page.get_by_role("slider").fill("10")
    assert frame()["time"] == pytest.approx(0.2)
    press("Step forward")
    assert frame()["time"] == pytest.approx(0.22)
    press("Step back")
    press("Step back")
    expect(page.get_by_role("slider")).to_have_value("9")


def test_the_keyboard_plays_and_steps_and_each_step_is_described(page, embed, frame, reach):
    embed('phonemes="m ɑ" loop')
    page.keyboard.press("Tab")
    for key in ("End", "Home", "ArrowLeft", "ArrowRight", "ArrowRight"):
        page.keyboard.press(key)
    assert frame()["time"] == pytest.approx(0.04)
    expect(page.locator("[aria-live]")).to_have_text("Sound m. Lips together. Voice on. Air through nose.")
    assert "Lips together" in page.get_by_role("img").get_attribute("aria-label")
    page.keyboard.press(" ")
    reach("playing")
    page.keyboard.press(" ")
    reach("ready")


def test_play_on_the_last_frame_starts_again(page, embed):
    embed('text="banana"')
    assert page.evaluate("() => { tract.step(Infinity); tract.play(); return tract.currentTime; }") < 0.1


def test_loop_starts_a_recording_again(page, embed, until, press):
    embed('src="speech.wav" loop speed="2"')
    press("Play")
    until("seen['vt-frame'].some(({ time }, index, all) => index > 2 && time < all[index - 1].time)")
    assert page.evaluate("tract.state") == "playing"


def test_the_last_request_wins(page, embed):
    embed()
    first, second = page.evaluate(
        """async () => (await Promise.all([tract.load({ audio: "speech.wav" }), tract.load({ text: "key" })]))
          .map((clip) => clip?.source ?? null)"""
    )
    assert (first, second, page.evaluate("tract.clip.source")) == (None, "phonemes", "phonemes")
