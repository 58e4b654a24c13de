import re

import pytest
from playwright.sync_api import expect


@pytest.fixture(autouse=True)
def demo(page, service, reach):
    page.goto(service.url)
    reach("ready")


def test_the_page_states_its_limits_and_uses_no_other_host(page, service):
    for words in ("estimates", "reference speaker", "lateral lisp", "not a diagnostic device", "derived"):
        expect(page.locator("header")).to_contain_text(words)
    addresses = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    assert addresses and all(address.startswith(service.url) for address in addresses)


def test_a_click_on_the_timeline_moves_the_mouth(page, frame):
    expect(page.locator(".tracks svg")).to_have_count(8)
    page.locator(".phones").get_by_text("ŋ").click()
    assert frame()["phone"] == "ŋ"
    expect(page.locator("#millimetres")).to_be_hidden()
    page.get_by_text("Millimetres at the cursor").click()
    expect(page.locator("#millimetres div", has_text="Body gap").locator("dd")).to_have_text("0.0")


def test_the_time_axis_marks_where_a_time_lies(page, frame):
    page.locator(".axis").get_by_text("0.4", exact=True).click(position={"x": 0, "y": 5})
    assert frame()["time"] == pytest.approx(0.4, abs=0.01)


def test_the_chart_holds_the_sound_that_was_picked(page, press, until, frame):
    for name, touches in [("k key", True), ("tʃ chip", True), ("ʃ shoe", False), ("dʒ jam", True)]:
        press(name)
        until(f"tract.state === 'ready' && seen['vt-frame'].at(-1).phone === '{name.split()[0]}'")
        assert bool(frame()["contacts"]) == touches, name


def test_the_chart_has_the_models_sounds(page, service):
    (model,) = (
        each for each in service.get("/models").json()["models"] if each["name"] == "english-phonemes"
    )
    assert set(page.locator("#chart b").all_inner_texts()) == set(model["inventory"]) - {"sil", "ɚ"}


def test_setting_a_target_compares_the_recording_on_show(
    page, upload, press, until, speech_file, rule, marks
):
    rule()
    upload(speech_file)
    until("tract.audio")
    page.get_by_label("Target word").fill("heed hot")
    press("Set target")
    expect(marks).to_have_text(["h", "ee", "d", "h", "o", "t"])
    expect(page.locator(".tracks .target")).to_have_count(8)
    press("Clear")
    expect(marks).to_have_count(0)


def test_an_mri_clip_gets_ranked_labels(page, press, service, data):
    clip = min((data / "usc-vcv" / "test-speaker").iterdir())
    page.get_by_label("Video, DICOM").set_input_files(clip)
    press("Classify")
    top = service.post("/classify-vcv", files={"video": clip.read_bytes()}).json()["top"]
    expect(page.locator("#labels li b")).to_have_text([entry["label"] for entry in top[:5]])


def test_each_token_has_its_probability_or_is_no_match(page, press, speech_file):
    token = {"label": "asa", "start": 0, "end": 1, "top": [{"label": "asa", "probability": 0.71}]}
    reply = {"tokens": [token | {"match": True}, token | {"match": False}]}
    page.route("**/classify-vcv", lambda route: route.fulfill(json=reply))
    page.get_by_label("Video, DICOM").set_input_files(speech_file)
    press("Classify")
    expect(page.locator("#labels summary")).to_have_text(
        ["asa 71%, 0.00 to 1.00 s", "No match 0.00 to 1.00 s"]
    )
    expect(page.locator("#mri").get_by_role("status")).to_have_text("Found 1 token in 2 stretches.")


def test_a_file_that_is_no_video_gets_the_reason(page, press, speech_file):
    page.get_by_label("Video, DICOM").set_input_files(speech_file)
    press("Classify")
    expect(page.locator("#mri").get_by_role("status")).to_contain_text(re.compile("video|picture"))


@pytest.mark.parametrize("width", [320, 768])
def test_phones_and_tablets_need_no_sideways_scrolling(page, width):
    page.set_viewport_size({"width": width, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    for button in page.locator("vocal-tract").get_by_role("button").all():
        box = button.bounding_box()
        assert min(box["width"], box["height"]) >= 44
        assert box["x"] + box["width"] <= width
