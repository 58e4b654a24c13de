import re

import numpy as np
from playwright.sync_api import expect


def last_error(page):
    return page.evaluate("seen['vt-error'].at(-1).code")


def test_attributes_load_and_choose_the_controls(page, embed, until):
    embed('text="key" controls="play mirror"')
    assert [button.get_attribute("aria-label") for button in page.get_by_role("button").all()] == [
        "Mirror",
        "Play",
        "Step back",
        "Step forward",
    ]
    page.evaluate("Object.assign(tract, { text: 'tea', autoplay: true, controls: 'none' })")
    until("tract.clip.phones.some(({ symbol }) => symbol === 't') && tract.currentTime > 0")
    expect(page.get_by_role("button")).to_have_count(0)
    assert page.evaluate("seen['vt-state'].slice(0, 4).map(({ state }) => state)")[:3] == [
        "loading",
        "ready",
        "loading",
    ]


def test_a_property_set_before_the_element_is_defined_counts(page, embed, until):
    embed()
    page.evaluate(
        """() => {
          const early = document.implementation.createHTMLDocument().createElement("vocal-tract");
          early.text = "moon";
          tract.replaceWith(early);
        }"""
    )
    until("tract.clip?.phones.some(({ symbol }) => symbol === 'u')")


def test_an_attempt_is_compared_with_the_target(page, embed, frame, service, speech_file, rule, marks):
    embed('target="heed hot"')
    rule()
    page.evaluate("tract.src = 'speech.wav'")
    expect(marks).to_have_count(6)
    sounds = page.evaluate("seen['vt-load'].at(-1).sounds")
    marks.nth(1).click()
    assert sounds[1]["symbol"] == "i"
    assert sounds[1]["start"] <= frame()["time"] <= sounds[1]["end"]
    expect(page.locator(".target.dashes")).not_to_have_attribute("d", "")
    reply = service.post(
        "/compare", files={"audio": speech_file.read_bytes()}, data={"text": "heed hot"}
    ).json()
    drawn = page.evaluate("seen['vt-load'].at(-1).target.shapeAt(0.2).contours.tongue")
    np.testing.assert_allclose(drawn, reply["target"]["contours"]["tongue"][10], atol=0.011)


def test_a_recording_as_its_own_target_has_its_own_shapes(page, embed):
    embed('src="speech.wav" target-src="speech.wav"')
    attempt, target = page.evaluate(
        "['clip', 'target'].map((name) => seen['vt-load'].at(-1)[name].shapeAt(0.3).contours.tongue.flat())"
    )
    assert np.abs(np.subtract(target, attempt)).mean() < 0.5


def test_an_old_attempt_is_not_judged_against_a_new_target(page, embed, until, rule):
    embed('target="heed hot"')
    rule()
    page.evaluate("tract.load({ audio: 'speech.wav' })")
    page.evaluate("tract.target = 'shoe'")
    until("tract.state === 'ready' && !tract.clip")
    expect(page.get_by_role("group", name="Sounds of the target")).to_have_count(0)


def test_bad_input_shows_the_services_message_as_text(page, embed, upload):
    embed('text="привет" target="<b>key</b>"', state="error")
    expect(page.get_by_text("Target: <b>key</b>")).to_be_visible()
    embed('text="привет"', state="error")
    expect(page.get_by_role("alert")).to_contain_text("привет")
    expect(page.locator(".tongue.tissue")).to_be_visible()
    upload({"name": "notes.wav", "mimeType": "audio/wav", "buffer": b"not a sound"})
    expect(page.get_by_role("alert")).to_contain_text(re.compile("audio|sound|recording"))
    assert last_error(page) == "bad-input"


def test_an_error_is_worded_for_a_child_and_its_cause_is_behind_a_disclosure(page, embed, keyed):
    embed(state="error", server=keyed)
    assert "token" not in page.get_by_role("alert").inner_text()
    page.get_by_text("For grown-ups").click()
    expect(page.get_by_text(page.evaluate("seen['vt-error'][0].message"))).to_be_visible()


def test_an_origin_that_is_not_listed_is_told_so(page, embed, site, press, until):
    embed(state="error", origin=site.replace("127.0.0.1", "localhost"))
    expect(page.get_by_role("alert")).to_contain_text("VOCALTRACT_ALLOWED_ORIGINS")
    press("Live")
    until("seen['vt-error'].length === 2")
    assert last_error(page) == "origin-refused"


def test_a_recording_survives_a_lost_connection(page, embed, press, reach, until):
    embed('max-seconds="1"')
    press("Record")
    reach("recording")
    page.context.set_offline(True)
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    page.context.set_offline(False)
    press("Try again")
    until("tract.audio === seen['vt-recording'][0].audio")
    assert page.evaluate("tracks.length") == 1


def test_a_token_opens_a_keyed_service_and_its_loss_ends_the_live_view(
    page, embed, launch, site, press, reach, until
):
    key = "a key that only this test uses"
    with launch(allowed_origins=site, api_key=key) as keyed:
        embed('text="key"', state="error", server=keyed.wait_until_ready())
        assert last_error(page) == "unauthorized"
        token = keyed.post("/tokens", headers={"Authorization": f"Bearer {key}"}).json()["token"]
        page.evaluate("(token) => (tract.token = token)", token)
        until("tract.clip")
        press("Live")
        until("tract.state === 'live' && seen['vt-frame'].at(-1).time > 0.5")
    reach("error")
    assert last_error(page) == "server-lost"
    assert page.evaluate("tracks[0].readyState") == "ended"


def test_a_target_may_be_phonemes_and_a_guess_is_shown(page, embed, upload, until, speech_file):
    embed('target="/s/ roo /hed/" dialect="en-GB"')
    upload(speech_file)
    until("seen['vt-load'].at(-1).sounds")
    assert page.evaluate("seen['vt-load'].at(-1).sounds.map(({ symbol }) => symbol)") == list("sɹuhɛd")
    expect(page.locator("[part=status]")).to_contain_text("Guessed from the spelling: roo as /ɹu/.")


def test_an_empty_room_is_told_so(page, embed, upload, wav):
    embed('target="key" strictness="lenient"')
    upload({"name": "room.wav", "mimeType": "audio/wav", "buffer": wav(bytes(32_000))})
    expect(page.locator("[part=status]")).to_have_text("No speech was heard. Try again, near the microphone.")
    assert page.evaluate("seen['vt-load'].at(-1).verdict") == "no_speech"
