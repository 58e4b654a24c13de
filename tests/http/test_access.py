import json
import time

import pytest
from websockets.exceptions import InvalidStatus

from vocaltract.http.requests.api_key import ApiKey

KEY = "a-key-for-tests"
SITE = "https://therapy.example"
WORD = {"json": {"text": "key"}}


def bearer(credential):
    return {"Authorization": f"Bearer {credential}"}


def handshake(server, query="", **options):
    try:
        with server.stream(query, **options):
            return 101
    except InvalidStatus as refusal:
        assert json.loads(refusal.response.body)["status"] == refusal.response.status_code
        return refusal.response.status_code


@pytest.fixture(scope="module")
def locked(launch):
    with launch(api_key=KEY, allowed_origins="http://other.example, HTTPS://Therapy.example:443/") as server:
        yield server.wait_until_ready()
        assert KEY not in server.log
        assert "token=" not in server.log
        assert "ERROR" not in server.log


def test_the_key_covers_every_route_but_the_probes_and_pages(locked, detail):
    routes = locked.get("/openapi.json").json()["paths"]
    for path, (method,) in routes.items():
        for headers in ({}, bearer("wrong"), {"Authorization": "Bearer é".encode()}):
            response = locked.http.request(method, path, headers=headers)
            if path.startswith("/health/"):
                assert response.status_code == 200
            else:
                assert "Bearer" in detail(response, 401)
    assert locked.get("/").status_code == 200
    assert locked.post("/invert", headers=bearer(KEY), **WORD).status_code == 200
    assert handshake(locked) == 401
    assert handshake(locked, additional_headers=bearer(KEY)) == 101


def test_a_token_stands_in_for_the_key_but_cannot_renew_itself(locked, detail):
    issued = locked.post("/tokens", headers=bearer(KEY)).json()
    assert issued["expires_at"] == pytest.approx(time.time() + 900, abs=30)
    assert locked.post("/invert", headers=bearer(issued["token"]), **WORD).status_code == 200
    assert handshake(locked, f"token={issued['token']}") == 101
    assert "API key" in detail(locked.post("/tokens", headers=bearer(issued["token"])), 403)


def test_only_a_current_token_of_this_key_passes_in_the_address(locked):
    another_replica, soon = ApiKey(KEY), int(time.time()) + 99
    assert handshake(locked, f"token={another_replica.token(soon)}") == 101
    extended = another_replica.token(soon).replace(str(soon), str(soon + 1))
    for token in (KEY, another_replica.token(soon - 100), ApiKey("other").token(soon), extended, "é.", ""):
        assert handshake(locked, f"token={token}") == 401


def test_a_listed_origin_may_read_replies_and_errors(locked):
    asking = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "authorization"}
    responses = [
        locked.http.options("/invert", headers={"Origin": SITE} | asking),
        locked.post("/invert", headers={"Origin": SITE} | bearer(KEY), **WORD),
        locked.post("/invert", headers={"Origin": SITE}, **WORD),
    ]
    assert [response.status_code for response in responses] == [200, 200, 401]
    assert {response.headers["access-control-allow-origin"] for response in responses} == {SITE}
    assert handshake(locked, origin=SITE, additional_headers=bearer(KEY)) == 101


@pytest.mark.parametrize("origin", [SITE, "null", "http://127.0.0.1:1"])
def test_by_default_other_origins_are_refused(server, detail, origin):
    response = server.post("/invert", headers={"Origin": origin}, **WORD)
    assert "VOCALTRACT_ALLOWED_ORIGINS" in detail(response, 403)
    assert "access-control-allow-origin" not in response.headers
    assert handshake(server, origin=origin) == 403


def test_the_services_own_page_is_admitted(server):
    assert server.post("/invert", headers={"Origin": server.url}, **WORD).status_code == 200
    assert handshake(server, origin=server.url) == 101
    proxied = {"Origin": SITE, "Sec-Fetch-Site": "same-origin"}
    assert server.post("/invert", headers=proxied, **WORD).status_code == 200


def test_the_component_loads_from_any_origin(server, detail):
    response = server.get("/web/vocal-tract.js", headers={"Origin": SITE})
    assert response.headers["content-type"].startswith("text/javascript")
    assert response.headers["access-control-allow-origin"] == "*"
    assert "<vocal-tract" in server.get("/").text
    for path in ("/web/%2e%2e/live.py", "/web/%00", "/web/"):
        detail(server.get(path), 404)
