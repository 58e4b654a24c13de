import numpy as np
import pytest
import torch

from vocaltract.errors import InputError
from vocaltract.inversion.model import InversionModel
from vocaltract_training.evaluation.contours import contour_errors, draw_predictions
from vocaltract_training.inversion import trainer
from vocaltract_training.inversion.examples.batches import Batches
from vocaltract_training.inversion.examples.frames import load_frames
from vocaltract_training.inversion.examples.targets import traced_targets
from vocaltract_training.inversion.features import Mfcc
from vocaltract_training.inversion.model_folder import export_run
from vocaltract_training.inversion.network import InversionNetwork
from vocaltract_training.recipe import PRESETS


def test_the_paper_preset_is_the_papers_network():
    network = InversionNetwork(PRESETS["paper"], inputs=39, coefficients=800, symbols=44)
    assert [layer.out_features for layer in network.dense[::2]] == [300, 300]
    assert [(lstm.hidden_size, lstm.bidirectional) for lstm in network.lstms] == [(300, True)] * 2
    assert network.output.out_features == 800


@pytest.mark.parametrize(
    ("preset", "changes"),
    [("paper", {}), ("paper", {"input": "phonemes"}), ("audio", {}), ("live", {}), ("phonemes", {})],
)
def test_an_exported_model_beats_the_mean_shape(corpus, small, tmp_path, preset, changes):
    trainer.train(
        corpus, small(preset, epochs=15, augment=False, edited_share=0, **changes), tmp_path / "run"
    )
    export_run(tmp_path / "run", tmp_path / "model", "Tones.")
    scores = contour_errors(tmp_path / "model", corpus).scores()
    assert scores["rmse_mm"] < 0.7 * scores["mean_shape_rmse_mm"]
    assert InversionModel(tmp_path / "model").manifest.contact == (preset != "paper")


def test_a_run_that_was_stopped_ends_as_one_that_was_not(corpus, small, tmp_path, monkeypatch):
    recipe = small("audio", epochs=3, dropout=0.1)
    trainer.train(corpus, recipe, tmp_path / "whole")
    checkpoint = trainer._checkpoint

    def stop_after_an_epoch(*arguments):
        checkpoint(*arguments)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(trainer, "_checkpoint", stop_after_an_epoch)
        trainer.train(corpus, recipe, tmp_path / "stopped")
    trainer.train(corpus, recipe, tmp_path / "stopped")
    whole, resumed = (torch.load(tmp_path / name / trainer.CHECKPOINT_FILE) for name in ("whole", "stopped"))
    assert resumed["history"] == pytest.approx(whole["history"])
    torch.testing.assert_close(resumed["network"], whole["network"])

    with pytest.raises(InputError, match="other settings"):
        trainer.train(corpus, recipe.changed(seed=1), tmp_path / "whole")


def test_training_stops_when_validation_does_not_improve(corpus, small, tmp_path):
    trainer.train(corpus, small("paper", learning_rate=1e-30, epochs=50, patience=2), tmp_path / "run")
    assert len(torch.load(tmp_path / "run" / trainer.CHECKPOINT_FILE)["history"]) == 3
    export_run(tmp_path / "run", tmp_path / "model", "Untrained.")
    draw_predictions(tmp_path / "model", corpus, tmp_path / "picture.png")
    assert (tmp_path / "picture.png").read_bytes().startswith(b"\x89PNG")


def test_edited_stretches_keep_sound_and_label_together(corpus, small):
    recipe, inventory = small("audio", edited_share=0.8, batch_size=64), ["sil", "p", "ɑ", "i", "s"]
    frames = load_frames(
        corpus, corpus.split("train"), recipe, inventory, traced_targets(corpus, recipe), None
    )
    batch = next(Batches(frames, recipe, training=True).epoch(0))
    loudest_band = (batch.features[..., : recipe.cepstra] @ Mfcc(recipe).cosines.T).argmax(dim=2)
    heard = 1 + np.digitize(loudest_band, [7, 27, 51])
    assert (heard == batch.labels.numpy())[batch.labels > 0].mean() > 0.85
