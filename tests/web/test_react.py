"""The docs' React example, with React itself."""

import subprocess

import pytest
from tests.conftest import ROOT

ESBUILD = ROOT / "node_modules" / ".bin" / "esbuild"

pytestmark = pytest.mark.skipif(not ESBUILD.exists(), reason="needs `npm ci`")

APP = """
import { createElement } from "react";
import { flushSync } from "react-dom";
import { createRoot, hydrateRoot } from "react-dom/client";
import { renderToString } from "react-dom/server.browser";

const exercise = (phonemes) => createElement("vocal-tract", {
  targetPhonemes: phonemes,
  maxSeconds: 4,
  focus: phonemes[0],
  mirror: false,
  "onvt-load": ({ detail }) => detail.clip && handled.push(phonemes),
});
const container = document.body.appendChild(document.createElement("div"));
let root;
window.handled = [];
window.update = (phonemes) => flushSync(() => root.render(exercise(phonemes)));
window.render = () => {
  root = createRoot(container);
  update("k i");
};
window.serve = () => (container.innerHTML = renderToString(exercise("k i")));
window.hydrate = () => (root = hydrateRoot(container, exercise("k i")));
"""


@pytest.fixture(scope="module")
def app():
    command = [ESBUILD, "--bundle", "--minify", "--log-level=error"]
    return subprocess.run(command, input=APP, cwd=ROOT, capture_output=True, text=True, check=True).stdout


@pytest.mark.parametrize("steps", ["render define", "serve define hydrate", "serve hydrate define"])
def test_props_and_handlers_work_in_any_order(page, site, service, app, reach, until, steps):
    page.goto(site)
    page.add_script_tag(content=app)
    for step in steps.split():
        if step == "define":
            page.add_script_tag(url=f"{service.url}/web/vocal-tract.js", type="module")
            reach("ready")
        else:
            page.evaluate(f"() => {{ {step}(); }}")
        if step == "hydrate":
            until("Object.keys(tract).length")
    assert page.evaluate("[tract.targetPhonemes, tract.maxSeconds, tract.mirror]") == ["k i", 4, False]
    page.evaluate("tract.load({ text: 'key' })")
    page.evaluate("update('t i')")
    page.evaluate("tract.load({ text: 'tea' })")
    assert page.evaluate("[tract.targetPhonemes, tract.targetFocus, handled]") == ["t i", "t", ["k i", "t i"]]
