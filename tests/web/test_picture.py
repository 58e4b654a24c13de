import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

TONGUE = (238, 99, 120)

SHOW = """async (symbol) => {
  const clip = await tract.load({ phonemes: `ɑ ${symbol} ɑ` });
  const { start, end } = clip.phones.find((phone) => phone.symbol === symbol);
  tract.currentTime = (start + end) / 2;
}"""

# Draws the element's present shape in a picture of its own, after a change such as another model makes.
REDRAW = """async ([url, change]) => {
  const { Picture } = await import(`${url}/web/drawing/picture.js`);
  const shape = tract.clip.shapeAt(tract.currentTime);
  const elsewhere = (lines) => Object.fromEntries(
    Object.entries(lines).map(([name, line]) => [name, line.map(([x, y]) => [0.8 * x + 140, 0.8 * y - 90])]));
  const only = (...names) => Object.fromEntries(names.map((name) => [name, shape.contours[name]]));
  const changes = {
    none: {},
    bare: { fixed: {}, outlines: {} },
    moved: Object.fromEntries(["fixed", "contours", "outlines"].map((key) => [key, elsewhere(shape[key])])),
    few: { fixed: {}, outlines: {}, contours: only("tongue", "upper_lip", "lower_lip") },
    "few and fixed": { outlines: {}, contours: only("tongue", "upper_lip", "lower_lip") },
    tongue: { fixed: {}, outlines: {}, contours: only("tongue") },
    lips: { fixed: {}, outlines: {}, contours: only("upper_lip", "lower_lip") },
    doubted: { confidence: 0.1 },
  };
  const picture = new Picture();
  document.body.append(picture.element);
  picture.draw({ ...shape, ...changes[change] }, {});
  const box = (name) => picture.element.querySelector(name).getBBox();
  return {
    markup: picture.element.outerHTML,
    boxes: [".skin", ".airway", ".tongue", ".teeth", ".palate"].map(box)
      .map(({ x, y, width, height }) => [x, y, width, height]),
    opacity: Number(picture.element.querySelector(".tongue.tissue").parentNode.getAttribute("opacity")),
  };
}"""


def pixels(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB")).astype(int)


def where(image, colour):
    return (np.abs(image - colour) < 4).all(axis=2)


def test_contact_voice_and_nasal_air_follow_the_sound(page, embed, frame):
    embed()
    for symbol, contacts, voiced, nasal in [
        ("p", ["Lips together"], False, False),
        ("m", ["Lips together"], True, True),
        ("f", ["Lip on teeth"], False, False),
        ("t", ["Tongue tip up"], False, False),
        ("n", ["Tongue tip up"], True, True),
        ("s", [], False, False),
        ("k", ["Tongue on roof"], False, False),
        ("ŋ", ["Tongue on roof"], True, True),
        ("ɑ", [], True, False),
    ]:
        page.evaluate(SHOW, symbol)
        shown = frame()
        assert [shown[key] for key in ("phone", "contacts", "voiced", "nasal")] == [
            symbol,
            contacts,
            voiced,
            nasal,
        ]
        air = where(pixels(page.get_by_role("img").screenshot()), (47, 168, 240)).sum()
        assert (air > 200) == nasal, symbol


def test_the_service_says_what_touches(page, embed, frame):
    embed('text="my baby map"')
    apertures = page.evaluate("tract.clip.tractVariables.lip_aperture")
    shown = []
    for _ in apertures:
        shown.append("Lips together" in frame()["contacts"])
        page.evaluate("tract.step()")
    assert shown == [aperture == 0 for aperture in apertures]
    assert any(shown)


def test_the_compact_reply_gives_the_shapes_of_the_json_reply(page, embed, service):
    embed('text="rabbit"')
    reply = service.post("/invert?outlines=true", json={"text": "rabbit"}).json()
    shape = page.evaluate("tract.clip.shapeAt(7.5 / tract.clip.frameRate)")
    for group in ("contours", "outlines"):
        assert shape[group].keys() == reply[group].keys()
        for name, frames in reply[group].items():
            np.testing.assert_allclose(shape[group][name], np.mean(frames[7:9], axis=0), atol=0.011)


@pytest.mark.parametrize(
    ("change", "tolerance"),
    [("moved", 0.1), ("bare", 12), ("few and fixed", 12), ("few", 20), ("tongue", 20), ("lips", 20)],
)
def test_another_anatomy_is_drawn_as_a_whole_head(page, embed, service, change, tolerance):
    embed('phonemes="ɑ"')
    usual, other = (page.evaluate(REDRAW, [service.url, each]) for each in ("none", change))
    assert "NaN" not in other["markup"]
    np.testing.assert_allclose(other["boxes"], usual["boxes"], atol=tolerance)


def test_a_doubtful_shape_is_faded(page, embed, service):
    embed('phonemes="ɑ"')
    assert page.evaluate(REDRAW, [service.url, "none"])["opacity"] == 1
    assert page.evaluate(REDRAW, [service.url, "doubted"])["opacity"] < 0.5


def test_a_saved_picture_has_the_pages_colours_and_view(page, embed, press):
    def saved():
        with page.expect_download() as download:
            press("Save a picture")
        return pixels(download.value.path().read_bytes())

    embed('phonemes="i"')
    plain = where(saved(), TONGUE)
    assert plain.shape == (1200, 1200)
    press("Mirror")
    page.evaluate("tract.style.setProperty('--vt-tongue', 'rgb(0 200 0)')")
    mirrored = where(saved(), (0, 200, 0))
    assert (mirrored[:, ::-1] & plain).sum() > 0.98 * plain.sum() > 20_000
    press("Close-up")
    assert where(saved(), (0, 200, 0)).sum() > 2 * plain.sum()


def test_a_kept_shape_stays_over_the_next_word(page, embed, press):
    target = page.locator(".target.dashes")
    embed('phonemes="i"')
    expect(target).to_have_attribute("d", "")
    press("Keep this shape as the target")
    kept = target.get_attribute("d")
    assert page.evaluate("tract.load({ text: 'hot' })")
    assert kept and target.get_attribute("d") == kept
    press("Keep this shape as the target")
    expect(target).to_have_attribute("d", "")
