"""The demo in Debian's Firefox. Playwright drives only its own build, so this speaks WebDriver BiDi."""

import itertools
import json
import re
import shutil
import subprocess

import pytest
from tests.http.conftest import wait_until
from tests.web.conftest import RELEASED, RULE, WITNESS
from websockets.sync.client import connect

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
PREFERENCES = {
    "media.navigator.streams.fake": True,
    "media.navigator.permission.disabled": True,
    # Without a sound card, Firefox never starts an audio context.
    "media.cubeb.force_mock_context": True,
}

pytestmark = pytest.mark.skipif(not FIREFOX, reason="needs `firefox-esr` on PATH")


class Tab:
    def __init__(self, socket, url):
        self._socket, self._ids = socket, itertools.count()
        self.call("session.new", capabilities={})
        self._context = self.call("browsingContext.create", type="tab")["context"]
        self.call("script.addPreloadScript", functionDeclaration=f"() => {{ {WITNESS} }}")
        self.call("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def call(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        reply = json.loads(self._socket.recv(timeout=60))
        assert reply["type"] == "success", reply
        return reply["result"]

    def value(self, expression):
        """It runs as if the user had just clicked."""
        expression = f"(async () => JSON.stringify((await ({expression})) ?? null))()"
        options = {"target": {"context": self._context}, "awaitPromise": True, "userActivation": True}
        found = self.call("script.evaluate", expression=expression, **options)
        assert found["type"] == "success", found
        return json.loads(found["result"]["value"])

    def until(self, expression):
        wait_until(lambda: self.value(f"Boolean({expression}) || seen['vt-error'].length"))
        assert self.value("seen['vt-error']") == []


@pytest.fixture(scope="module")
def tab(service, tmp_path_factory):
    profile = tmp_path_factory.mktemp("firefox")
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    command = [FIREFOX, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    with (profile / "log").open("w") as log, subprocess.Popen(command, stdout=log, stderr=log) as firefox:
        try:
            address = wait_until(lambda: re.search(r"ws://\S+\n", (profile / "log").read_text()))[0].strip()
            with connect(f"{address}/session", proxy=None, open_timeout=60) as socket:
                tab = Tab(socket, service.url)
                tab.until("tract.clip")
                yield tab
        finally:
            firefox.terminate()


def test_a_word_is_drawn_plotted_and_saved(tab):
    assert tab.value("seen['vt-frame'].at(-1).contacts") == ["Lips together"]
    assert tab.value("document.querySelectorAll('.tracks svg').length") == 8
    assert tab.value("(await tract.picture(300)).size") > 10_000


def test_a_recording_is_marked_and_played(tab):
    tab.value(f"({RULE})([{{ 0: {{ verdict: 'wrong', cue: 'tongue back' }} }}, {{}}])")
    tab.value("void Object.assign(tract, { target: 'key', maxSeconds: 0.6 })")
    tab.value("tract.shadowRoot.querySelector('[data-control=record]').click()")
    tab.until("tract.audio && tract.currentTime > 0")
    assert tab.value("tract.shadowRoot.querySelector('[part=cue]').innerText").split() == [
        "k",
        "Tongue",
        "back",
    ]
    assert tab.value(RELEASED)


def test_the_live_view_moves(tab):
    tab.value("void tract.goLive()")
    tab.until("tract.state === 'live' && seen['vt-frame'].at(-1).time > 0.5")
    tab.value("tract.stop()")
    tab.until(RELEASED)
