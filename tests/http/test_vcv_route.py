import io
import json

import numpy as np
import pytest

import vocaltract
from vocaltract.http.replies import schemas
from vocaltract_training.mri.phantom import phantom_frames


@pytest.fixture(scope="module")
def video():
    file = io.BytesIO()
    np.save(file, phantom_frames(25))
    return file.getvalue()


def nearly(document):
    return json.loads(json.dumps(document), parse_float=lambda text: pytest.approx(float(text), abs=1e-5))


def test_the_reply_is_the_librarys_result(server, video):
    reply = server.post("/classify-vcv", files={"video": video}, data={"fps": 25}).json()
    # The last digits depend on how many threads NumPy multiplies with.
    assert nearly(reply) == vocaltract.classify_vcv(video, fps=25).as_dict()
    assert schemas.VcvLabels.model_validate(reply).model_dump() == reply
    assert len(reply["top"]) >= 5


def test_the_labels_come_as_a_textgrid(server, video):
    response = server.post("/classify-vcv?format=textgrid", files={"video": video}, data={"fps": 25})
    assert response.text == vocaltract.classify_vcv(video, fps=25).as_textgrid()


@pytest.mark.parametrize(("fields", "cause"), [({}, "fps"), ({"fps": 25, "use_sound": True}, "sound")])
def test_what_a_video_lacks_is_named(server, video, detail, fields, cause):
    assert cause in detail(server.post("/classify-vcv", files={"video": video}, data=fields), 422)


def test_a_whole_recording_is_split_unless_that_is_turned_off(server, data):
    files = {"video": next((data / "usc-vcv" / "original").rglob("*.mp4")).read_bytes()}
    tokens = server.post("/classify-vcv", files=files, data={"use_sound": True}).json()["tokens"]
    assert len(tokens) > 10
    assert any(token["voicing"] is not None for token in tokens)
    assert len(server.post("/classify-vcv", files=files, data={"split": False}).json()["tokens"]) == 1
