"""Tokens, and connections that stall."""

import pytest
from playwright.sync_api import expect
from tests.web.conftest import RELEASED


@pytest.mark.parametrize("attributes", ["", 'text="key" target="tea"'])
def test_a_token_set_during_the_first_request_is_used(page, embed, keyed, hold, until, attributes):
    held = hold("/invert")
    embed(attributes, state="loading", server=keyed)
    held.wait()
    page.evaluate("(token) => (tract.token = token)", keyed.token)
    held.release()
    until("tract.state !== 'loading'")
    assert page.evaluate("[tract.state, seen['vt-error']]") == ["ready", []]
    expect(page.locator(".tongue.tissue")).to_be_visible()


def test_a_token_is_trimmed(page, embed, keyed, press, until):
    embed(state="error", server=keyed)
    page.evaluate("(token) => (tract.token = token)", f" {keyed.token}\n")
    until("tract.state === 'ready'")
    press("Live")
    until("seen['vt-frame'].at(-1).time > 0.5")


def test_an_attempt_plays_once_the_token_is_renewed(page, embed, keyed, upload, reach, until, speech_file):
    embed(f'token="{keyed.token}" target="heed hot"', server=keyed)
    page.evaluate("tract.token = 'expired'")
    upload(speech_file)
    reach("error")
    page.evaluate("(token) => (tract.token = token)", keyed.token)
    until("tract.audio && tract.currentTime > 0")


@pytest.mark.parametrize(("address", "code"), [("/compare", "server-lost"), ("speech.wav", "src-missing")])
def test_a_request_that_stalls_times_out_and_can_be_tried_again(
    page, embed, hold, press, until, address, code
):
    page.clock.install()
    embed('target="heed hot"')
    expect(page.locator(".target.dashes")).not_to_have_attribute("d", "")
    held = hold(address)
    page.evaluate("() => { tract.load({ audio: 'speech.wav' }); }")
    held.wait()
    page.clock.fast_forward("00:30")
    until("tract.state === 'error'")
    assert page.evaluate("seen['vt-error'].map(({ code }) => code)") == [code]
    held.release()
    press("Try again")
    until("seen['vt-load'].at(-1).sounds")


@pytest.mark.parametrize("ending", ["stop", "time-out"])
def test_a_microphone_that_waits_for_the_network_is_released(page, embed, press, until, ending):
    page.clock.install()
    embed()
    page.evaluate("() => { AudioWorklet.prototype.addModule = () => new Promise(() => {}); }")
    page.evaluate("() => { tract.record(); }")
    until("tracks.length")
    if ending == "stop":
        press("Stop")
    else:
        page.clock.fast_forward("00:30")
        expect(page.get_by_role("button", name="Try again")).to_be_visible()
    until(RELEASED)
