import hashlib
import io
import os
from pathlib import Path

import av
import numpy as np
import onnx
import pytest
from hypothesis import settings
from onnx import TensorProto, helper, numpy_helper

from vocaltract.inverter import Inverter
from vocaltract.model_folder.catalogue import DEFAULT_VCV_MODEL, SHIPPED, Catalogue
from vocaltract.model_folder.manifest import InversionManifest
from vocaltract.mri.classifier import VcvModel
from vocaltract.phonemes.symbols import ENGLISH
from vocaltract.tract.parts import ARTICULATORS
from vocaltract_training.mri.phantom import phantom_frames

settings.register_profile("seeded", derandomize=True, max_examples=100, deadline=None, database=None)
settings.load_profile("seeded")

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="session")
def data():
    """The real data folder, which is not part of the project."""
    folder = Path(os.environ.get("VOCALTRACT_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip("needs the real data: set VOCALTRACT_DATA to its folder")
    return folder


FRENCH = ["sil", "@", "2", "a", "a~", "E", "E/", "i", "l", "p", "p_cl", "R", "S", "s"]


@pytest.fixture(scope="session")
def inverter():
    return Inverter(Catalogue())


@pytest.fixture(scope="session")
def voice():
    """Gives a gliding vowel at any rate. It never repeats, so a shift in time shows as a difference."""

    def make(rate=16_000, seconds=1.0):
        time = np.arange(round(rate * seconds)) / rate
        phase = 2 * np.pi * (110 * time + 20 * time**2)
        sound = sum(np.sin(harmonic * phase) / harmonic for harmonic in range(1, 16))
        return (0.2 * sound * np.sin(np.pi * time / seconds) ** 2).astype(np.float32)

    return make


class _Pipe:
    """A recorder's output, in which no header can be filled in afterwards."""

    def __init__(self):
        self.file = io.BytesIO()
        self.write = self.file.write


@pytest.fixture(scope="session")
def encode():
    """Gives the bytes of a file for samples shaped [sample] or [channel, sample]."""

    def make(samples, rate=16_000, container="wav", codec="pcm_s16le", options=None, *, piped=False):
        channels = np.atleast_2d(samples).astype(np.float32)
        layout = {1: "mono", 2: "stereo", 6: "5.1"}[len(channels)]
        pipe = _Pipe()
        with av.open(pipe if piped else pipe.file, "w", container, options=options) as output:
            stream = output.add_stream(codec, rate, {"strict": "experimental"}, layout=layout)
            stream.cctx.bit_rate = 64_000 * len(channels)
            frame = av.AudioFrame.from_ndarray(np.ascontiguousarray(channels), "fltp", layout)
            frame.sample_rate, frame.pts = rate, 0
            output.mux(stream.encode(frame))
            output.mux(stream.encode())
        return pipe.file.getvalue()

    return make


@pytest.fixture(scope="session")
def heed(data):
    return sorted((data / "hillenbrand").rglob("w*iy.*"))[0]


@pytest.fixture(scope="session")
def textgrid():
    """Gives the text of a TextGrid for tiers given as {name: [(start, end, label)]}."""

    def make(tiers, *, short=False):
        end = max(interval[1] for intervals in tiers.values() for interval in intervals)
        rows = [("xmin = ", 0), ("xmax = ", end), ("tiers? ", "<exists>"), ("size = ", len(tiers))]
        rows.append(("item []:", ""))
        for number, (name, intervals) in enumerate(tiers.items(), 1):
            rows += [(f"    item [{number}]:", ""), ("        class = ", '"IntervalTier"')]
            rows += [("        name = ", f'"{name}"'), ("        xmin = ", 0), ("        xmax = ", end)]
            rows.append(("        intervals: size = ", len(intervals)))
            for index, (start, stop, label) in enumerate(intervals, 1):
                rows += [(f"        intervals [{index}]:", ""), ("            xmin = ", start)]
                rows += [("            xmax = ", stop), ("            text = ", f'"{label}"')]
        lines = [f"{value}" if short else f"{key}{value} " for key, value in rows if value != "" or not short]
        return 'File type = "ooTextFile"\nObject class = "TextGrid"\n\n' + "\n".join(lines) + "\n"

    return make


@pytest.fixture(scope="session")
def french_model(tmp_path_factory):
    """A researcher's phoneme model at 25 frames/s, with no outlines and no fixed parts.

    Each symbol raises every line by its index in millimetres.
    """
    folder = Path(tmp_path_factory.mktemp("models")) / "french"
    folder.mkdir()
    table = np.zeros((len(ARTICULATORS), 1, len(FRENCH), 50, 2), np.float32)
    table[..., 0] = np.arange(50)
    table[..., 1] = 5 * np.arange(len(ARTICULATORS))[:, None, None, None] + np.arange(len(FRENCH))[:, None]
    constants = {
        "table": table.reshape(len(table), 1, -1, 100),
        "shape": np.array([len(table), 1, -1, 50, 2]),
    }
    graph = helper.make_graph(
        [
            helper.make_node("MatMul", ["phonemes", "table"], ["flat"]),
            helper.make_node("Reshape", ["flat", "shape"], ["shapes"]),
        ],
        "table",
        [helper.make_tensor_value_info("phonemes", TensorProto.FLOAT, [1, "frames", len(FRENCH)])],
        [helper.make_tensor_value_info("shapes", TensorProto.FLOAT, None)],
        [numpy_helper.from_array(value, name) for name, value in constants.items()],
    )
    onnx.save(
        helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=9),
        folder / "model.onnx",
    )
    manifest = InversionManifest(
        description="A table of shapes.",
        checksums={"model.onnx": hashlib.sha256((folder / "model.onnx").read_bytes()).hexdigest()},
        data_sources=[],
        input="phonemes",
        frame_rate=25,
        language="fr",
        inventory=FRENCH,
        durations=dict.fromkeys(FRENCH, 0.08) | {"p": 0.02},
        articulators=list(ARTICULATORS),
        outlines=[],
        fixed={},
        contact=False,
    )
    (folder / "manifest.json").write_text(manifest.model_dump_json(), encoding="utf-8")
    return folder


@pytest.fixture(scope="session")
def posteriors():
    """Gives log posteriors over the English inventory for runs of (symbol, frames)."""

    def make(runs, certainty=0.98):
        indices = np.repeat([ENGLISH.index(symbol) for symbol, _ in runs], [frames for _, frames in runs])
        shares = np.eye(len(ENGLISH))[indices] * certainty + (1 - certainty) / len(ENGLISH)
        return np.log(shares).astype(np.float32)

    return make


@pytest.fixture(scope="session")
def model():
    return VcvModel(SHIPPED / DEFAULT_VCV_MODEL)


@pytest.fixture(scope="session")
def head():
    """A second of a made-up head at 25 frames/s."""
    return phantom_frames(25)


@pytest.fixture(scope="session")
def npy():
    def saved(array):
        file = io.BytesIO()
        np.save(file, array)
        return file.getvalue()

    return saved


@pytest.fixture(scope="session")
def recording(data):
    """Eighteen tokens with sound, as the corpus ships them."""
    return next((data / "usc-vcv" / "original").rglob("*.mp4"))
