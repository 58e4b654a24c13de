import json
import struct

import numpy as np
import pytest

import vocaltract
from vocaltract.http.replies import schemas
from vocaltract.tract.parts import ARTICULATORS

TIMED = [{"symbol": "ɑ", "start": 0, "end": 0.2}, {"symbol": "p", "start": 0.2, "end": 0.3}]
TEXTGRID = (
    'File type = "ooTextFile"\nObject class = "TextGrid"\n\n0\n0.3\n<exists>\n1\n'
    '"IntervalTier"\n"sounds"\n0\n0.3\n2\n0\n0.2\n"ɑ"\n0.2\n0.3\n"p"\n'
)


def spoken(reply):
    return [phone["symbol"] for phone in reply["phones"] if phone["symbol"] != "sil"]


def unpacked(body):
    (length,) = struct.unpack_from("<I", body)
    assert length % 4 == 0
    return json.loads(body[4 : 4 + length]), np.frombuffer(body, "<i2", offset=4 + length)


@pytest.fixture(scope="module")
def full(server, clip):
    return server.post("/invert?outlines=true", files={"audio": clip}).json()


def test_the_reply_is_the_librarys_result_to_a_hundredth_of_a_millimetre(full, clip):
    expected = vocaltract.invert(clip)
    schemas.Shapes.model_validate(full)
    assert full.keys() == schemas.Shapes.model_fields.keys()
    assert (full["source"], full["frame_rate"], full["units"]) == ("audio", 50, "mm")
    assert set(full["contours"]) == set(ARTICULATORS)
    assert np.shape(full["contours"]["tongue"]) == (50, 50, 2)
    for group in ("contours", "outlines", "fixed", "tract_variables"):
        for name, values in getattr(expected, group).items():
            np.testing.assert_allclose(full[group][name], values, atol=0.0051)


@pytest.mark.parametrize(
    "content_type", [None, "audio/mpeg", "application/json", "application/x-www-form-urlencoded"]
)
def test_a_raw_body_is_audio_whatever_its_type(server, clip, full, content_type):
    reply = server.post(
        "/invert", content=clip, headers={"content-type": content_type} if content_type else {}
    )
    assert reply.json()["contours"] == full["contours"]
    assert "outlines" not in reply.json()


def test_chunked_uploads_and_parts_without_a_file_name_are_read(server, clip, full):
    assert (
        server.post("/invert", content=iter([clip[:999], clip[999:]])).json()["contours"] == full["contours"]
    )
    blank_inputs = {"audio": (None, clip), "text": (None, ""), "textgrid": ("", b"")}
    assert server.post("/invert", files=blank_inputs).json()["contours"] == full["contours"]


@pytest.mark.parametrize(
    "body",
    [
        {"json": {"phonemes": "ɑ p"}},
        {"json": {"phonemes": ["AA1", "P"]}},
        {"json": {"phonemes": TIMED}},
        {"json": {"phonemes": "aa p", "alphabet": "arpabet", "model": "english-phonemes"}},
        {"content": '\ufeff{"phonemes": "ɑ p"}'.encode()},
        {"data": {"phonemes": "ɑ p"}},
        {"files": {"phonemes": (None, "[ɑp]"), "alphabet": (None, "ipa")}},
        {"files": {"phonemes": ("phones.json", "\ufeff" + json.dumps(TIMED))}},
        {"files": {"textgrid": TEXTGRID.encode("utf-16")}, "data": {"tier": "sounds"}},
    ],
)
def test_phonemes_come_in_many_ways(server, body):
    reply = server.post("/invert", **body).json()
    assert (reply["source"], spoken(reply)) == ("phonemes", ["ɑ", "p"])


def test_text_is_aligned_and_the_shapes_still_come_from_the_sound(server, clip, full):
    reply = server.post("/invert", files={"audio": clip}, data={"text": "key"}).json()
    assert spoken(reply) == ["k", "i"]
    assert reply["contours"] == full["contours"]
    named = server.post("/invert?model=english-phonemes", files={"audio": clip}, data={"text": "key"}).json()
    assert named["model"] == "english-phonemes"


def test_fewer_articulators_points_and_frames(server, clip, full):
    reply = server.post("/invert?articulators=tongue,velum&points=8&frame_rate=25", content=clip).json()
    assert list(reply["contours"]) == ["tongue", "velum"]
    assert reply["frame_rate"] == 25
    assert reply["contours"]["tongue"] == np.array(full["contours"]["tongue"])[::2, ::7].tolist()
    assert reply["tract_variables"]["lip_aperture"] == full["tract_variables"]["lip_aperture"][::2]
    assert reply["confidence"] == full["confidence"][::2]
    assert server.post("/invert?articulators=", content=clip).json()["contours"] == {}


def test_frames_at_a_rate_that_does_not_divide_lie_at_their_times(server, clip, full):
    reply = server.post("/invert?frame_rate=30", content=clip).json()
    heights = np.array(full["contours"]["tongue"])[:, 25, 1]
    expected = np.interp(np.arange(30) / 30, np.arange(50) / 50, heights)
    np.testing.assert_allclose(np.array(reply["contours"]["tongue"])[:, 25, 1], expected, atol=0.011)


def test_the_compact_reply_holds_the_same(server, clip, full):
    header, values = unpacked(server.post("/invert?format=compact&outlines=true", content=clip).content)
    parts = values.reshape(-1, header["frames"], header["points"], 2) * header["scale"]
    expected = [full[group][name] for group in ("contours", "outlines") for name in header[group]]
    np.testing.assert_allclose(parts, expected, atol=1e-9)
    assert header["tract_variables"] == full["tract_variables"]


def test_compare_gives_both_shapes_and_a_row_for_each_sound(server, clip, full):
    request = {"files": {"audio": clip}, "data": {"text": "key"}}
    reply = server.post("/compare", **request).json()
    schemas.Comparison.model_validate(reply)
    assert [sound["symbol"] for sound in reply["sounds"]] == ["k", "i"]
    assert reply["attempt"]["contours"] == full["contours"]

    header, values = unpacked(server.post("/compare?format=compact&articulators=tongue", **request).content)
    expected = [reply[side]["contours"]["tongue"] for side in ("attempt", "target")]
    np.testing.assert_allclose(values.reshape(2, 50, 50, 2) * header["target"]["scale"], expected, atol=1e-9)


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("/invert", {}, 422, "empty"),
        ("/invert", {"files": {"audio": b""}}, 422, "empty"),
        ("/invert", {"content": b"not a recording"}, 422, "not audio"),
        ("/invert", {"files": {"file": b"x"}}, 422, "file"),
        ("/invert", {"files": [("audio", b"x"), ("audio", b"y")]}, 422, "twice"),
        ("/invert", {"files": {str(index): b"x" for index in range(99)}}, 422, "over 16 fields"),
        ("/invert", {"files": {"text": b"\xff"}}, 422, "utf-8"),
        ("/invert", {"content": b"x", "headers": {"content-type": "multipart/form-data"}}, 400, "boundary"),
        ("/invert", {"content": b'{"text": '}, 400, "JSON"),
        ("/invert", {"content": b'{"text": "\xff"}'}, 400, "UTF-8"),
        ("/invert", {"json": ["ɑ"]}, 422, "object"),
        ("/invert", {"json": {"phonemes": "ɑ ʘ"}}, 422, "ʘ"),
        ("/invert", {"json": {"phonemes": [{"symbol": "ɑ", "start": 0}]}}, 422, "0.end"),
        ("/invert", {"json": {"phonemes": [{"symbol": "ɑ", "start": 0, "end": 1e6}]}}, 413, "limit"),
        ("/invert", {"json": {"text": "a " * 3_000_000}}, 413, "bytes"),
        ("/invert", {"files": {"phonemes": b'["a"' + b",[]" * 2_000_000 + b"]"}}, 413, "phonemes"),
        ("/invert", {"json": dict.fromkeys(map(str, range(99)))}, 422, "over 16 fields"),
        ("/invert?model=nope", {"json": {"text": "key"}}, 422, "english-phonemes"),
        ("/invert?articulators=toe", {"json": {"text": "key"}}, 422, "toe"),
        ("/invert?points=1", {"json": {"text": "key"}}, 422, "points"),
        ("/invert?frame_rate=51", {"json": {"text": "key"}}, 422, "50 frames"),
        ("/invert?outline=true", {"json": {"text": "key"}}, 422, "outline"),
        ("/compare", {"json": {"text": "key"}}, 422, "multipart"),
        ("/compare", {"files": {"text": (None, "key")}}, 422, "audio"),
        ("/classify-vcv", {"files": {"video": b"x"}, "data": {"fps": "nan"}}, 422, "fps"),
        ("/classify-vcv", {"files": {"video": b"not a video"}}, 422, "video"),
        ("/classify-vcv?model=english-audio", {"files": {"video": b"x"}}, 422, "Choose from: vcv"),
        ("/models", {}, 405, "method"),
        ("/nowhere", {}, 404, "/docs"),
    ],
)
def test_errors_name_their_cause(server, detail, path, body, status, cause):
    assert cause in detail(server.post(path, **body), status)


@pytest.mark.parametrize("missing", [4, 12, 41])
def test_a_form_without_its_closing_boundary_is_refused(server, detail, clip, missing):
    request = server.http.build_request("POST", "/invert", files={"audio": clip, "text": (None, "key")})
    headers = {"content-type": request.headers["content-type"]}
    reply = server.post("/invert", content=request.read()[:-missing], headers=headers)
    assert "closing boundary" in detail(reply, 400)


@pytest.mark.parametrize("phonemes", [["ɑ", *[0] * 9999], [{"symbol": "ɑ", "start": 0}] * 9999])
def test_checking_a_list_stops_at_its_first_wrong_item(server, detail, phonemes):
    assert detail(server.post("/invert", json={"phonemes": phonemes}), 422).count("phonemes.") == 1


def test_a_dialect_is_passed_on_and_a_guess_is_told(server, clip, detail):
    assert "ɛ" in detail(server.post("/invert", json={"phonemes": "/hed/"}), 422)
    assert spoken(server.post("/invert", json={"phonemes": "/hed/", "dialect": "en-GB"}).json()) == list(
        "hɛd"
    )
    fields = {"text": "roo /hed/", "dialect": "en-GB"}
    reply = server.post("/compare", files={"audio": clip}, data=fields).json()
    assert [sound["symbol"] for sound in reply["sounds"]] == list("ɹuhɛd")
    assert reply["guessed"] == [{"text": "roo", "phonemes": ["ɹ", "u"]}]


def test_compare_gives_a_verdict_and_takes_a_strictness(server, wav, detail):
    request = {"files": {"audio": wav(bytes(32_000))}, "data": {"text": "key", "strictness": "strict"}}
    assert server.post("/compare", **request).json()["verdict"] == "no_speech"
    request["data"]["strictness"] = "harsh"
    assert "lenient" in detail(server.post("/compare", **request), 422)


def test_compare_takes_a_therapist_s_fields_and_gives_csv(server, clip):
    fields = {"choices": "car, tar", "focus": "k", "dialect": "en-GB", "accept": "tar=/dɑ/"}
    request = {"files": {"audio": clip}, "data": fields}
    reply = server.post("/compare", **request).json()
    schemas.Comparison.model_validate(reply)
    assert set(reply) == set(schemas.Comparison.model_fields)
    assert [word["text"] for word in reply["words"]] == [reply["chosen"]["text"]]
    header, _ = unpacked(server.post("/compare?format=compact", **request).content)
    assert (header["sounds"], header["summary"]) == (reply["sounds"], reply["summary"])

    table = server.post("/compare?format=csv", **request)
    assert table.headers["content-type"] == "text/csv; charset=utf-8"
    assert table.content.startswith("sound,position,right".encode("utf-8-sig"))
    assert server.post("/invert?format=csv", content=clip).status_code == 422
