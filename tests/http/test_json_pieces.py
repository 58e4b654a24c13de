import json

import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from vocaltract.http.replies.json_pieces import Track, TrackText, json_pieces
from vocaltract.http.replies.shapes import ShapeOptions, inversion_reply
from vocaltract.inversion.result import Inversion


def parsed(pieces):
    text = b"".join(b"".join(piece) if isinstance(piece, TrackText) else piece for piece in pieces)
    assert len(text) == sum(len(piece) for piece in pieces)
    return json.loads(text)


@given(arrays("i2", st.tuples(st.integers(1, 4), st.integers(1, 4), st.just(2))), st.sampled_from([1, 2]))
@example(np.arange(-32768, 32768, dtype="i2").reshape(512, 64, 2), 2)
@example(np.arange(-9998, 32768, dtype="i2").reshape(-1, 1, 2), 2)
@example(np.array([[[-9999, -10000]]], "i2"), 2)
def test_every_int16_is_written_exactly(values, decimals):
    document = {'"quoted"': {"track": Track(values, decimals)}, "empty": {}}
    expected = {'"quoted"': {"track": (values / 10**decimals).tolist()}, "empty": {}}
    assert parsed(list(json_pieces(document))) == expected


def test_coordinates_far_from_the_origin_do_not_wrap_round():
    tongue = np.full((1, 50, 2), [512.3, -400.0], np.float32)
    inversion = Inversion("far", "audio", 50, {"tongue": tongue}, {}, {}, {}, [], None, None)
    reply = parsed(inversion_reply(inversion, ShapeOptions()).pieces)
    assert reply["contours"]["tongue"][0][0] == [512.3, -400.0]
