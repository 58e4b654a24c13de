"""How the judge's findings are shown. The words and their letters are the service's own."""

import json

import pytest
from playwright.sync_api import expect

ATTEMPT = "tract.load({ audio: 'speech.wav' })"
WRONG = {
    "verdict": "wrong",
    "heard": "t",
    "error": "substitution",
    "process": "fronting",
    "cue": "tongue back",
}
OMITTED = {"verdict": "wrong", "heard": None, "error": "omission", "cue": "left out"}
UNSURE = {"verdict": "unsure", "cue": "cannot tell: too noisy"}


@pytest.fixture
def cue(page):
    return page.locator("[part=cue] p")


def classes(marks):
    return [mark.get_attribute("class").split()[0] for mark in marks.all()]


def test_letters_are_marked_and_cues_come_one_at_a_time(page, embed, rule, marks, cue, press, frame):
    embed('target="Cake box!"')
    rule({0: UNSURE, 2: WRONG, 6: OMITTED}, verdict="wrong")
    page.evaluate(ATTEMPT)
    expect(page.locator("[part=word]")).to_have_text(["Cake", "box"])
    expect(marks).to_have_text(["C", "a", "k", "b", "o", "x"])
    assert classes(marks) == ["unsure", "right", "wrong", "right", "right", "omission"]
    expect(cue).to_have_text("ktongue back")

    expect(page.get_by_text("fronting")).to_be_hidden()
    page.get_by_text("Measurements").click()
    expect(page.get_by_text("fronting")).to_be_visible()
    expect(page.locator("dd").last).to_contain_text("mm")

    press("Next tip (2 of 3)")
    expect(cue).to_have_text("xleft out")
    press("Next tip (3 of 3)")
    expect(cue).to_have_text("Ccannot tell: too noisy")
    expect(cue).to_be_visible()


def test_an_extra_sound_stands_where_it_was_said(page, embed, rule, marks, cue):
    embed('target="blue"')
    extra = {"heard": "ə", "start": 0.2, "end": 0.3, "word": 0, "after": 1, "cue": "join them"}
    rule(verdict="wrong", extra=[extra])
    page.evaluate(ATTEMPT)
    assert classes(marks) == ["right", "extra", "right", "right"]
    expect(cue).to_contain_text("join them")
    expect(page.get_by_role("status")).to_contain_text("extra sound")


def test_a_real_omission_and_a_real_extra_sound_are_marked(data, page, embed, marks, cue):
    embed('target="heeds, ha"')  # The boy says "heed, hod".
    page.evaluate(ATTEMPT)
    expect(cue).to_contain_text("left out")
    assert classes(marks) == ["right", "right", "right", "omission", "right", "right", "extra"]


def test_a_drill_gives_each_try_and_a_percentage(page, embed, rule, press):
    embed('target="key"')
    verdicts = ["wrong", "right", "right"]
    trials = [{"verdict": each, "start": 0.3 * at, "end": 0.3 * at + 0.2} for at, each in enumerate(verdicts)]
    rule(trials=trials, summary={"trials": 3, "trials_right": 2, "percent_trials_right": 66.7})
    page.evaluate(ATTEMPT)
    expect(page.get_by_text("2 of 3 tries right (67%)")).to_be_visible()
    expect(page.get_by_role("status")).to_contain_text("Well done")
    press("Try 1: not yet")
    expect(page.get_by_role("status")).not_to_contain_text("Well done")


def test_only_the_focus_is_marked(page, embed, rule, marks, cue):
    embed('target="fish" target-focus="sh"')
    expect(page.locator(".word .focus")).to_have_text("sh")
    rule({0: WRONG}, verdict="right")
    page.evaluate(ATTEMPT)
    assert classes(marks) == ["aside", "aside", "right"]
    expect(cue).to_have_text("")


def test_an_accepted_pronunciation_reaches_the_judge(page, embed):
    embed('target="heed hot" accept="shoe=/ʃi/"', state="error")
    expect(page.get_by_role("alert")).to_contain_text("shoe")


def test_the_chosen_word_is_named(page, embed, rule):
    embed('choices="heed hod, shoe shop"')
    expect(page.locator("[part=word]")).to_have_text("heed hod or shoe shop")
    rule()
    page.evaluate(ATTEMPT)
    chosen = page.evaluate("seen['vt-load'].at(-1).comparison.chosen.text")
    expect(page.get_by_role("status")).to_contain_text(f"That sounded like “{chosen}”")


def test_other_words_get_no_marks(page, embed, rule, marks):
    embed('target="key"')
    rule(verdict="other_words")
    page.evaluate(ATTEMPT)
    expect(page.get_by_role("status")).to_contain_text("a different word")
    assert marks.count() == 0


def test_the_host_can_replace_every_word(page, embed, rule, cue, service):
    embed(
        f"""target="key" wording='{json.dumps({"record": "<b>Aufnehmen</b>", "target": "Ziel: {target}"})}'"""
    )
    expect(page.get_by_role("button", name="<b>Aufnehmen</b>")).to_be_visible()
    expect(page.get_by_text("Ziel: key")).to_be_visible()
    rule({0: WRONG, 1: WRONG})
    page.evaluate(ATTEMPT)
    left = page.evaluate(
        """async (url) => {
          const { ENGLISH } = await import(`${url}/web/panel/english.js`);
          const wording = Object.fromEntries(Object.keys(ENGLISH).map((name) => [name, "語"]));
          tract.wording = { ...wording, cue: ({ heard, symbol }) => `${heard}→${symbol}` };
          await null;
          const texts = [...tract.shadowRoot.querySelectorAll("*")].flatMap((each) =>
            [each.children.length ? "" : each.textContent, each.ariaLabel, each.title, each.placeholder]);
          return [...new Set(texts.join(" ").match(/[a-z]{3,}/gi))];
        }""",
        service.url,
    )
    assert left == []
    expect(cue).to_have_text("kt→k")
