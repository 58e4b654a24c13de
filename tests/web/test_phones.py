"""The demo page on a phone."""

import pytest

UPRIGHT, SMALL, SIDEWAYS = (
    {"viewport": {"width": width, "height": height}, "has_touch": True, "is_mobile": True}
    for width, height in ((390, 664), (320, 568), (667, 331))
)

# Elements that reach past the screen's side, or hide part of their content, but for the plots.
CUT_OFF = """() => [document, tract.shadowRoot]
  .flatMap((root) => [...root.querySelectorAll("div, p, table, button, dl, li")])
  .filter((each) => each.checkVisibility() && !each.closest("#plots, .unseen, .notes"))
  .filter((each) => each.getBoundingClientRect().right > document.documentElement.clientWidth + 1
    || getComputedStyle(each).overflow !== "visible"
      && (each.scrollWidth > each.clientWidth + 1 || each.scrollHeight > each.clientHeight + 1))
  .map((each) => each.className || each.tagName)"""


@pytest.fixture(autouse=True)
def judged(page, service, reach, speech_file, until, rule):
    """With an attempt that has many cues."""
    page.goto(service.url)
    reach("ready")
    page.evaluate("tract.target = 'seek shop'")
    rule(
        {index: {"verdict": "wrong", "cue": "front of the tongue up and a little back"} for index in range(6)}
    )
    page.locator("vocal-tract input[type=file]").set_input_files(speech_file)
    until("seen['vt-load'].at(-1).sounds")


@pytest.mark.parametrize("screen", [UPRIGHT, SIDEWAYS], ids=["upright", "sideways"])
def test_record_stays_where_it_is_as_it_becomes_stop(page, reach):
    button = page.locator("[data-control=record]")
    button.scroll_into_view_if_needed()
    before = button.bounding_box()
    button.tap()
    reach("recording")
    assert button.bounding_box() == pytest.approx(before, abs=1)


@pytest.mark.parametrize("screen", [UPRIGHT, SMALL, SIDEWAYS], ids=["upright", "small", "sideways"])
def test_mouth_and_controls_share_the_screen_and_nothing_is_cut_off(page, screen):
    page.evaluate("tract.scrollIntoView()")
    for part in ("[part=picture]", "[data-control=record]", "[part=letter]"):
        box = page.locator(part).first.bounding_box()
        assert box["y"] >= -1 and box["y"] + box["height"] <= screen["viewport"]["height"], part
    for disclosure in page.locator("details").all():
        disclosure.evaluate("(details) => (details.open = true)")
    assert page.evaluate(CUT_OFF) == []


@pytest.mark.parametrize("screen", [UPRIGHT], ids=["upright"])
def test_a_finger_drags_along_the_plots(page, until):
    page.evaluate("tract.load({ text: 'monkey' })")
    plot = page.locator(".tracks svg").nth(2)
    plot.scroll_into_view_if_needed()
    box = plot.bounding_box()
    touch = page.context.new_cdp_session(page)
    for kind, share in [("touchStart", 0.1), *(("touchMove", step / 10) for step in range(2, 10))]:
        point = {"x": box["x"] + share * box["width"], "y": box["y"] + box["height"] / 2}
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    until("Math.abs(tract.currentTime / tract.clip.duration - 0.9) < 0.02")
