import shutil
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
import torch
from safetensors.torch import load_file
from transformers import ResNetConfig, ResNetModel
from typer.testing import CliRunner

import vocaltract
from vocaltract.media.video import Video
from vocaltract.model_folder.catalogue import SHIPPED
from vocaltract.mri.classifier import VcvModel
from vocaltract.mri.labels import LABELS
from vocaltract.mri.registration import find_head
from vocaltract.mri.token_frames import whole_frames
from vocaltract_training.cli import app
from vocaltract_training.mri.model_folder import load_ensemble
from vocaltract_training.mri.paper import TASKS
from vocaltract_training.mri.phantom import encode_video, phantom_frames
from vocaltract_training.mri.sentence_alignment import align_sentences
from vocaltract_training.mri.sentence_examples import AlignedSentence, SentenceExamples
from vocaltract_training.public_data.sentence_videos import SENTENCE_RATE, Sentence


def run(*arguments):
    result = CliRunner().invoke(app, ["vcv", *map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.fixture(scope="module")
def corpus(tmp_path_factory, head):
    """Three speakers, for each of whom closing the mouth is ishi and opening it is iri."""
    folder = tmp_path_factory.mktemp("corpus")
    (folder / "ishi.mp4").write_bytes(encode_video(head, 25))
    (folder / "iri.mp4").write_bytes(encode_video(np.concatenate([head[12::-1], head[:12]]), 25))
    rows = [f"{label}.mp4,{label},{speaker}" for label in ("ishi", "iri") for speaker in "ABC"]
    (folder / "clips.csv").write_text("\n".join(["video,label,speaker", *rows]))
    return folder


def test_from_a_manifest_to_a_served_model_with_its_labels(corpus, tmp_path):
    own = corpus / "own.csv"
    own.write_text((corpus / "clips.csv").read_text().replace(",iri,", ",eʁe,"), "utf-8")
    run("train", own, tmp_path / "ours", "--steps", 80)
    for clip, label in (("ishi", "ishi"), ("iri", "eʁe")):
        [token] = vocaltract.classify_vcv(corpus / f"{clip}.mp4", model="ours", models_dir=tmp_path).tokens
        assert (token.label, set(token.probabilities)) == (label, {"ishi", "eʁe"})
    models = ["--model", tmp_path / "ours", "--model", "vcv"]
    table = run("evaluate", own, *models, "--picture", tmp_path / "a.png")
    assert "vcv has no label for 1 clips" in table
    assert "1.00" in table
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


def test_known_sounds_keep_their_weights_among_other_labels():
    [shipped] = load_ensemble(SHIPPED / "vcv").networks
    views = torch.rand(1, 4, 48, 48)
    before, after = shipped(views), shipped.for_labels(["ede", "aʃa", "ubu"])(views)
    torch.testing.assert_close(after.consonant[0], before.consonant[0, [4, 8, 3]])
    torch.testing.assert_close(after.vowel[0, 1:], before.vowel[0, [0, 2]])
    torch.testing.assert_close(after.speaking, before.speaking)


def test_a_folder_with_pickled_weights_is_served_and_trained_from(corpus, tmp_path):
    older = shutil.copytree(SHIPPED / "vcv", tmp_path / "older")
    weights = load_file(older / "weights.safetensors")
    torch.save({"members": 1, "state": weights}, older / "weights.pt")
    (older / "weights.safetensors").unlink()
    clip = corpus / "iri.mp4"
    assert vocaltract.classify_vcv(clip, model=older).label == vocaltract.classify_vcv(clip).label

    for start, name in ((older, "from-older"), ("vcv", "from-shipped")):
        run("train", corpus / "clips.csv", tmp_path / name, "--steps", 1, "--start-from", start)

    trained = [load_file(path) for path in tmp_path.glob("from-*/weights.safetensors")]
    torch.testing.assert_close(*trained, rtol=0, atol=0)
    assert not list(tmp_path.glob("from-*/*.pt"))


@pytest.mark.parametrize(
    ("task", "options"), [("vcv", []), *((task, ["--frozen"]) for task in ("vowel", "consonant", "subset-i"))]
)
def test_the_papers_preset_trains_exports_and_serves(corpus, tmp_path, task, options):
    torch.manual_seed(0)
    ResNetModel(ResNetConfig(embedding_size=4, hidden_sizes=[8, 16], depths=[1, 1])).save_pretrained(
        tmp_path / "r"
    )
    small = ["--backbone", tmp_path / "r", "--size", 32, "--steps", 2, "--batch", 2]
    run("paper", corpus / "clips.csv", tmp_path, "--task", task, *small, *options)
    model = VcvModel(tmp_path / f"paper-{task}")
    token = model.classify((corpus / "iri.mp4").read_bytes()).tokens[0]
    assert set(token.probabilities) == set(TASKS[task])
    assert sum(token.vowel.values()) == pytest.approx(0 if task == "consonant" else 1)
    assert next(iter(model.manifest.scores.values()))["clips"] == 2


def test_the_papers_subsets_share_out_the_labels():
    subsets = [labels for task, labels in TASKS.items() if task.startswith("subset")]
    assert [len(each) for each in subsets] == [17] * 3
    assert set().union(*subsets) == set(LABELS)


@pytest.mark.parametrize(("count", "steps"), [(80, {3}), (24, {1, 2}), (8, {0, 1})])
def test_the_papers_frames_are_at_stride_3_or_spread(count, steps):
    video = Video(np.arange(count)[:, None, None], np.arange(count) / 25)
    chosen = whole_frames(video, (0, video.duration)).ravel() * min(45, count - 1)
    assert len(chosen) == 16 and set(np.diff(chosen).round()) == steps


def test_alignment_finds_the_closures_from_text_alone(model):
    """Made-up sentences in which the mouth shuts for p and opens for the vowel, at uneven times."""
    random = np.random.default_rng(0)
    poses = phantom_frames(21, 68)
    placement = find_head(poses.mean(0, dtype=np.float32), model.locate)
    sentences, edges = [], []
    for syllables in random.integers(1, 4, 24):
        shapes = [7, *[10, 0] * syllables, 7]
        lengths = random.integers(3, 7, len(shapes))
        frames = poses[np.repeat(shapes, lengths)] + random.normal(0, 3, (lengths.sum(), 68, 68))
        video = Video(frames, np.arange(len(frames)) / SENTENCE_RATE)
        sentences.append(Sentence(Path("video/F1_1.mp4"), "F1", "pa " * syllables, video))
        edges.append((np.cumsum([0, *lengths]) - 0.5) / SENTENCE_RATE)
    aligned = align_sentences(sentences, [placement] * len(sentences))
    hits = [
        start < (phone.start + phone.end) / 2 < end
        for phones, own in zip(aligned, edges, strict=True)
        for phone, (start, end) in zip(phones, pairwise(own), strict=True)
    ]
    assert np.mean(hits) > 0.9
    examples = SentenceExamples([AlignedSentence("F1", sentences[0].video, placement, aligned[0])])
    example = examples.running_speech(random, 12)
    assert example.views.shape == (12, 48, 48) and example.phonemes.shape == (12,)
