"""An attempt, its target and its verdicts, while other things change around them."""

import pytest
from playwright.sync_api import expect

JUDGED = "seen['vt-load'].at(-1).sounds"
HEED_HOT = ["h", "i", "d", "h", "ɑ", "t"]


def judged(page):
    return page.evaluate(f"{JUDGED}.map(({{ symbol }}) => symbol)")


def test_a_failed_upload_takes_the_old_marks_away(page, embed, upload, reach, rule, marks, speech_file):
    embed('target="heed hot"')
    rule()
    upload(speech_file)
    expect(marks).to_have_count(6)
    upload({"name": "notes.wav", "mimeType": "audio/wav", "buffer": b"not a sound"})
    reach("error")
    assert marks.count() == 0
    assert page.evaluate(f"[{JUDGED}, tract.audio]") == [None, None]


@pytest.mark.parametrize("change", ["{ target: 'shoe' }", "{ target: 'shoe', text: 'shoe' }"])
def test_a_recording_keeps_the_target_that_it_began_with(page, embed, speak, until, change):
    embed('target="heed hot"')
    speak()
    page.evaluate(f"async () => {{ Object.assign(tract, {change}); await null; tract.stop(); }}")
    until(f"{JUDGED} || tract.state === 'ready'")
    assert page.evaluate(JUDGED) and judged(page) == HEED_HOT
    assert page.evaluate("seen['vt-recording'][0].madeFor.text") == "heed hot"


def test_an_attempt_that_is_being_judged_keeps_its_target(
    page, embed, hold, upload, until, press, speech_file
):
    embed('target="heed hot"')
    held = hold("/compare")
    upload(speech_file)
    held.wait()
    page.evaluate("tract.target = 'shoe'")
    held.release()
    until(f"{JUDGED} || tract.state === 'ready'")
    assert page.evaluate(JUDGED) and judged(page) == HEED_HOT
    assert page.evaluate("seen['vt-load'].at(-1).madeFor.text") == "heed hot"
    expect(page.get_by_text("Target: heed hot")).to_be_visible()
    press("Next: shoe")
    expect(page.get_by_text("Target: shoe")).to_be_visible()
    assert page.evaluate("tract.audio") is None


def test_a_host_can_move_on_as_the_result_arrives(page, embed, until):
    embed('target="heed hot"')
    page.evaluate("addEventListener('vt-load', ({ detail }) => detail.sounds && (tract.target = 'shoe'))")
    assert page.evaluate("async () => Boolean(await tract.load({ audio: 'speech.wav' }))")
    until("tract.state === 'ready' && !tract.audio")
    expect(page.get_by_text("Target: shoe")).to_be_visible()


def test_a_new_target_lets_a_kept_shape_go(page, embed, press):
    embed('phonemes="i"')
    press("Keep this shape as the target")
    page.evaluate("tract.target = 'shoe'")
    assert page.get_by_role("button", name="Keep this shape").get_attribute("aria-pressed") == "false"


def test_the_mouth_rests_while_recording(page, embed, press, reach, until):
    embed('text="monkey"')
    press("Record")
    reach("recording")
    until("seen['vt-frame'].at(-1).phone === 'sil' && !seen['vt-frame'].at(-1).voiced")


def test_a_double_tap_on_record_or_stop_counts_once(page, embed, reach, until):
    tap = """(at) => {
      const tap = Object.defineProperty(new MouseEvent("click"), "timeStamp", { value: at });
      tract.shadowRoot.querySelector("[data-control=record]").dispatchEvent(tap);
    }"""
    embed()
    page.evaluate(tap, 10_000)
    reach("recording")
    page.evaluate(tap, 10_300)
    assert page.evaluate("tract.state") == "recording"
    until("pieces > 10")
    page.evaluate(tap, 12_000)
    until("seen['vt-recording'].length")
    page.evaluate(tap, 12_300)
    until("tract.audio")
    assert page.evaluate("tracks.length") == 1
