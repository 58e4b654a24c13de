import re

import numpy as np
from playwright.sync_api import expect
from tests.web.conftest import RELEASED


def test_a_recording_is_shown_and_played(page, embed, press, reach, until):
    embed()
    press("Record")
    reach("recording")
    settings = page.evaluate("tracks[0].getSettings()")
    assert not any(settings[name] for name in ("noiseSuppression", "autoGainControl", "echoCancellation"))
    page.wait_for_timeout(1200)
    press("Stop")
    until("tract.currentTime > 0.3")
    assert page.evaluate(RELEASED)
    assert page.evaluate("seen['vt-recording'][0].audio === tract.audio")
    assert page.evaluate("Math.max(...tract.clip.voicing)") > 0.5


def test_a_recording_ends_at_its_limit(page, embed):
    embed('max-seconds="0.6"')
    assert 0.6 <= page.evaluate("async () => (await tract.record()).duration") <= 0.64


def test_the_live_view_follows_the_voice(page, embed, press, reach, until, data):
    embed()
    press("Live")
    until("tract.state === 'live' && seen['vt-frame'].at(-1).time > 3")
    press("Stop")
    reach("ready")
    voiced = page.evaluate(
        "seen['vt-frame'].filter(({ voiced }) => voiced).map(({ contours }) => contours.tongue)"
    )
    # The file says "heed" and "hod", over and over.
    assert np.ptp(np.array(voiced)[:, :, 1].max(axis=1)) > 4


def test_the_live_view_shows_a_target_and_outlasts_a_change_of_it(page, embed, press, until):
    target = page.locator(".target.dashes")
    embed('target-phonemes="ɹ"')
    expect(target).not_to_have_attribute("d", "")
    first = target.get_attribute("d")
    press("Live")
    until("seen['vt-frame'].at(-1).time > 0.5")
    page.evaluate("tract.targetPhonemes = 'l'")
    until(f"!['', '{first}'].includes(tract.shadowRoot.querySelector('.target.dashes').getAttribute('d'))")
    assert page.evaluate("tract.state") == "live"


def test_the_live_view_shows_how_near_the_sound_in_focus_is(page, embed, press, until, data):
    """The microphone says "heed, hod", so it reaches the vowel of "sheep" and never its first sound."""
    nearest = "Math.max(...seen['vt-frame'].map(({ nearness }) => nearness ?? 0))"
    embed('target="sheep"')
    press("Live")
    until("seen['vt-frame'].filter(({ nearness }) => nearness !== null).length > 30")
    assert page.evaluate(nearest) < 0.4
    page.evaluate("tract.setAttribute('focus', 'ee')")
    expect(page.locator(".word .focus")).to_have_text("ee")
    until("tract.shadowRoot.querySelector('[part=nearness]').textContent === `That's it!`")
    assert page.evaluate(nearest) >= 0.4


def test_a_sound_that_the_live_model_refuses_leaves_the_picture_moving(page, embed, press, until):
    embed('target="key"')
    page.evaluate(
        """() => {
          window.WebSocket = class extends WebSocket {
            constructor(address) { super(address.replace("target=k", "target=ʁ")); }
          };
        }"""
    )
    expect(page.locator(".target.dashes")).not_to_have_attribute("d", "")
    press("Live")
    until("tract.state === 'live' && seen['vt-frame'].at(-1).time > 0.5")


def test_removing_the_element_releases_the_microphone(page, embed, press, reach, until):
    embed()
    press("Live")
    reach("live")
    page.evaluate("tract.remove()")
    until(RELEASED)


def test_stopping_while_the_browser_asks_releases_the_microphone(page, embed, until):
    embed()
    page.evaluate("() => { tract.goLive(); tract.stop(); }")
    until(RELEASED)
    assert page.evaluate("tract.state") == "ready"


def test_a_refused_microphone_is_explained_and_can_be_tried_again(page, embed, press, reach):
    page.context.clear_permissions()
    embed()
    press("Record")
    expect(page.get_by_role("alert")).to_contain_text("microphone is blocked")
    assert page.evaluate("seen['vt-error'][0].code") == "microphone-refused"
    page.context.grant_permissions(["microphone"])
    press("Try again")
    reach("recording")


def test_the_live_view_connects_again_when_a_replica_stops(page, embed, press, until):
    embed()
    page.evaluate(
        """() => {
          window.sockets = [];
          window.WebSocket = class extends WebSocket {
            number = sockets.push(this);
          };
        }"""
    )
    press("Live")
    until("seen['vt-frame'].at(-1).time > 1")
    page.evaluate(
        """() => {
          sockets[0].onmessage = null;
          sockets[0].dispatchEvent(new CloseEvent("close", { code: 1012 }));
          seen["vt-frame"] = [];
        }"""
    )
    until("seen['vt-frame'].length > 10")
    assert page.evaluate("[sockets.length, tract.state]") == [2, "live"]


def test_a_stream_that_goes_quiet_is_a_lost_server(page, embed, press, until):
    page.route_web_socket(re.compile("/stream"), lambda socket: socket.on_message(lambda _: None))
    embed()
    press("Live")
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    until(RELEASED)


def test_a_microphone_that_is_unplugged_is_reported(page, embed, press, reach):
    embed()
    press("Record")
    reach("recording")
    page.evaluate("tracks[0].dispatchEvent(new Event('ended'))")
    expect(page.get_by_role("alert")).to_contain_text("unplugged")
