import re
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
from playwright.sync_api import expect, sync_playwright
from tests.http.conftest import launch, voice, wait_until, wav  # noqa: F401

from vocaltract.limits import Limits
from vocaltract.media.audio import decode_audio

PATIENCE_MS = 30_000
expect.set_options(timeout=PATIENCE_MS)

# What docs/embedding.md says that a strict page must allow.
POLICY = (
    "default-src 'none'; script-src {url}; connect-src 'self' {url} {socket}; media-src blob:; img-src blob:"
)

# Keeps the element's events and the microphone's tracks where a test can read them.
WITNESS = """
window.seen = {};
for (const type of ["vt-load", "vt-frame", "vt-state", "vt-recording", "vt-error"]) {
  seen[type] = [];
  addEventListener(type, ({ detail }) => seen[type].push(detail));
}
Object.defineProperty(window, "tract", { get: () => document.querySelector("vocal-tract") });
window.tracks = [];
const getUserMedia = MediaDevices.prototype.getUserMedia;
MediaDevices.prototype.getUserMedia = async function (constraints) {
  const stream = await getUserMedia.call(this, constraints);
  tracks.push(...stream.getTracks());
  return stream;
};
window.pieces = 0;
if (window.AudioWorkletNode) {
  window.AudioWorkletNode = class extends AudioWorkletNode {
    counted = this.port.addEventListener("message", () => pieces++);
  };
}
// A test may set `edit` to change the header of a comparison.
window.fetch = ((fetch) => async (address, options) => {
  const response = await fetch(address, options);
  if (!window.edit || !response.ok || !address.includes("/compare")) return response;
  const body = await response.blob();
  const [length] = new Uint32Array(await body.slice(0, 4).arrayBuffer());
  const reply = JSON.parse(await body.slice(4, 4 + length).text());
  edit(reply);
  const header = new Blob([JSON.stringify(reply)]);
  const padding = " ".repeat(4 - (header.size % 4));
  const size = Uint32Array.of(header.size + padding.length);
  return new Response(new Blob([size, header, padding, body.slice(4 + length)]));
})(fetch);
window.sounds = [];
const play = HTMLMediaElement.prototype.play;
HTMLMediaElement.prototype.play = function () {
  sounds.push(this);
  return play.call(this);
};
"""

RULE = """([faults, more]) => {
  window.edit = (reply) => {
    const right = { verdict: "right", cue: null, error: null, process: null };
    reply.sounds.forEach((sound, at) => Object.assign(sound, right, { heard: sound.symbol }, faults[at]));
    const verdict = Object.values(faults)[0]?.verdict ?? "right";
    Object.assign(reply, { verdict, extra: [], trials: [], mismatches: [] }, more);
    reply.trials = reply.trials.map((trial) => ({ ...reply, trials: null, ...trial }));
  };
}"""

RELEASED = "tracks.length && tracks.every(({ readyState }) => readyState === 'ended')"


@pytest.fixture(scope="session")
def speech_file(request, tmp_path_factory, voice, wav):  # noqa: F811
    """A boy's "heed, hod" if the real data is there, and a synthetic voice if not."""
    try:
        folder = request.getfixturevalue("data") / "hillenbrand" / "audio"
    except pytest.skip.Exception:
        pcm = voice(1.5)
    else:
        words = [decode_audio((folder / f"b01{code}.flac").read_bytes(), Limits()) for code in ("iy", "ah")]
        pcm = (np.concatenate(words) * 32767).astype("<i2").tobytes()
    file = tmp_path_factory.mktemp("speech") / "speech.wav"
    file.write_bytes(wav(pcm))
    return file


@pytest.fixture(scope="package")
def browser(speech_file):
    chromium = shutil.which("chromium")
    if not chromium:
        pytest.skip("needs `chromium` on PATH")
    flags = [
        "--disable-gpu",
        "--deny-permission-prompts",
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-audio-capture={speech_file}",
    ]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=flags)


class QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="package")
def site(speech_file):
    """A host's own site, on another origin than the service. It serves the speech file's folder."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietFiles, directory=speech_file.parent)) as files:
        threading.Thread(target=files.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{files.server_port}"
        files.shutdown()


@pytest.fixture(scope="package")
def service(browser, launch, site):  # noqa: F811
    with launch(allowed_origins=site) as server:
        yield server.wait_until_ready()


@pytest.fixture(scope="package")
def keyed(browser, launch, site):  # noqa: F811
    """A service with an API key. `token` opens it."""
    key = "a key that only these tests use"
    with launch(allowed_origins=site, api_key=key) as server:
        reply = server.wait_until_ready().post("/tokens", headers={"Authorization": f"Bearer {key}"})
        server.token = reply.json()["token"]
        yield server


@pytest.fixture
def screen():
    """A test parametrizes this to use another device."""
    return {"viewport": {"width": 1100, "height": 900}}


@pytest.fixture
def page(browser, screen):
    context = browser.new_context(permissions=["microphone"], ignore_https_errors=True, **screen)
    context.set_default_timeout(PATIENCE_MS)
    context.add_init_script(WITNESS)
    page = context.new_page()
    faults = []
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
    yield page
    context.close()
    assert not faults


@pytest.fixture
def reach(page):
    """Waits for the element to be in a state."""
    return lambda state: expect(page.locator("vocal-tract").first).to_have_attribute("state", state)


@pytest.fixture
def embed(page, reach, service, site, speech_file, request):
    """Opens a page of the host's site that has one script tag and one element."""

    def opened(attributes="", state="ready", server=service, origin=site):
        policy = POLICY.format(url=server.url, socket=server.url.replace("http", "ws"))
        name = f"{request.node.originalname}-{len(list(speech_file.parent.iterdir()))}.html"
        (speech_file.parent / name).write_text(
            '<!doctype html><meta charset="utf-8">'
            f'<meta http-equiv="Content-Security-Policy" content="{policy}">'
            f'<script type="module" src="{server.url}/web/vocal-tract.js"></script>'
            f"<vocal-tract {attributes}></vocal-tract>",
            encoding="utf-8",
        )
        page.goto(f"{origin}/{name}")
        reach(state)

    return opened


@pytest.fixture
def press(page):
    return lambda name: page.get_by_role("button", name=name, exact=True).click()


@pytest.fixture
def upload(page, press):
    def chosen(file):
        with page.expect_file_chooser() as chooser:
            press("Upload")
        chooser.value.set_files(file)

    return chosen


@pytest.fixture
def frame(page):
    """What the picture shows now."""
    return lambda: page.evaluate("seen['vt-frame'].at(-1)")


@pytest.fixture
def until(page):
    """Waits for a JavaScript expression. Playwright's own wait needs `eval`, which the pages forbid."""

    def waited(expression):
        for _ in range(PATIENCE_MS // 50):
            if page.evaluate(f"Boolean({expression})"):
                return
            page.wait_for_timeout(50)
        errors = page.evaluate("seen['vt-error']")
        pytest.fail(f"never true: {expression}; errors: {errors}")

    return waited


@pytest.fixture
def speak(page, press, reach, until):
    """Presses Record, and waits until a second of sound has come."""

    def spoken():
        page.evaluate("pieces = 0")
        press("Record")
        reach("recording")
        until("pieces > 50")

    return spoken


@pytest.fixture
def rule(page):
    """Overrules the judge: sounds are right but those in `faults`, by index. `more` replaces fields."""

    def ruled(faults=None, **more):
        faults = {str(index): fault for index, fault in (faults or {}).items()}
        page.evaluate(RULE, [faults, more])

    return ruled


@pytest.fixture
def marks(page):
    return page.get_by_role("group", name="Sounds of the target").get_by_role("button")


@pytest.fixture
def hold(page):
    """Keeps requests to matching addresses from leaving, until they are released."""

    class Held(list):
        def __init__(self, pattern):
            self.open = False
            page.route(
                re.compile(pattern), lambda route: route.continue_() if self.open else self.append(route)
            )

        def wait(self):
            wait_until(lambda: page.wait_for_timeout(10) or self)

        def release(self):
            self.open = True
            for route in self:
                route.continue_()

    return Held
