"""Seeded, resumable training with early stopping, on any devices that Accelerate finds."""

import atexit
from collections import defaultdict
from collections.abc import Sequence
from functools import reduce
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from accelerate import Accelerator
from torch import Tensor

from vocaltract.errors import InputError
from vocaltract.model_folder.manifest import MANIFEST_FILE
from vocaltract.phonemes.symbols import ENGLISH, SILENCE, Phone
from vocaltract_training.common.loop import is_quiet, take_steps
from vocaltract_training.common.muon import Muon
from vocaltract_training.corpus.format import Corpus, inventory_of
from vocaltract_training.inversion.examples.batches import Batch, Batches
from vocaltract_training.inversion.examples.frames import Posteriors, load_frames, segmentation
from vocaltract_training.inversion.examples.targets import Targets, traced_targets
from vocaltract_training.inversion.losses import losses
from vocaltract_training.inversion.network import InversionNetwork
from vocaltract_training.inversion.run import RunInfo, Trained
from vocaltract_training.inversion.wav2vec2 import PosteriorCache, provide_encoder
from vocaltract_training.recipe import Recipe

CHECKPOINT_FILE = "checkpoint.pt"
_PAUSE_SECONDS = 0.2
_WARM_UP, _DOUBT_FROM, _COOL_FROM = 0.01, 0.15, 0.35


def _run_info(corpus: Corpus, recipe: Recipe, targets: Targets) -> RunInfo:
    sources = list(dict.fromkeys(targets.anatomy.data_sources + corpus.index.data_sources))
    anatomy = targets.anatomy.model_copy(update={"data_sources": sources})
    if targets.start:
        return targets.start.info.model_copy(update={"recipe": recipe, "anatomy": anatomy})
    inventory = inventory_of(segmentation(utterance, recipe) for utterance in corpus.index.utterances)
    if corpus.index.language == "en" and set(inventory) == set(ENGLISH):
        inventory = list(ENGLISH)
    phones = [phone for utterance in corpus.split("train") for phone in segmentation(utterance, recipe)]
    return RunInfo(
        recipe=recipe,
        anatomy=anatomy,
        inventory=inventory,
        durations=_typical_durations(phones, inventory),
        shifts=targets.codec.shifts,
    )


def _typical_durations(phones: Sequence[Phone], inventory: Sequence[str]) -> dict[str, float]:
    lengths = defaultdict(list)
    for phone in phones:
        lengths[phone.symbol].append(phone.end - phone.start)
    means = {symbol: round(float(np.mean(lengths[symbol] or [0.08])), 3) for symbol in inventory}
    return means | {SILENCE: _PAUSE_SECONDS}


def _new_network(info: RunInfo, batches: Batches, start_from: Path | None) -> InversionNetwork:
    sample = list(islice(batches.epoch(0), 30))
    features = torch.cat([batch.features[batch.known > 0] for batch in sample])
    network = InversionNetwork(
        info.recipe, features.shape[1], sample[0].coefficients.shape[2], len(info.inventory)
    )
    if info.recipe.input != "phonemes":
        network.input_mean[:], network.input_scale[:] = (
            features.mean(dim=0),
            features.std(dim=0).clamp(min=1e-3),
        )
    if start_from:
        _inherit(network, info, Trained.load(start_from))
    return network


def _inherit(network: InversionNetwork, info: RunInfo, parent: Trained) -> None:
    """Takes every layer but the output, since anatomy and inventory are the corpus's own."""
    weights = {name: value for name, value in parent.network.state_dict().items() if "output" not in name}
    if info.recipe.input == parent.info.recipe.input == "phonemes":
        known, inherited = parent.info.inventory, weights["dense.0.weight"]
        columns = [
            inherited[:, known.index(s)] if s in known else inherited.mean(dim=1) for s in info.inventory
        ]
        weights["dense.0.weight"] = torch.stack(columns, dim=1)
        del weights["input_mean"], weights["input_scale"]
    own = network.state_dict()
    if any(name not in own or own[name].shape != value.shape for name, value in weights.items()):
        raise InputError("The model to start from has another input or other sizes than this recipe.")
    network.load_state_dict(weights, strict=False)


def _optimizer(network: InversionNetwork, recipe: Recipe) -> torch.optim.Optimizer:
    if recipe.optimizer == "adam":
        return torch.optim.AdamW(network.parameters(), recipe.learning_rate, weight_decay=recipe.weight_decay)
    hidden = {name for name, value in network.named_parameters() if value.ndim == 2 and "output" not in name}
    matrices, others = (
        [value for name, value in network.named_parameters() if (name in hidden) == wanted]
        for wanted in (True, False)
    )
    return Muon(matrices, others, recipe.learning_rate, recipe.weight_decay)


def _rate(recipe: Recipe, progress: float) -> float:
    factor = min(progress / _WARM_UP, 1, (1.01 - progress) / (1 - _COOL_FROM)) if recipe.anneal else 1
    return recipe.learning_rate * factor


def _on(device: torch.device, batch: Batch) -> Batch:
    return Batch(*(tensor.to(device) for tensor in batch))


def _validate(trained: Trained, batches: Batches, device: torch.device) -> dict[str, float]:
    totals: dict[str, float] = defaultdict(float)
    frames = 0
    with torch.no_grad():
        for batch in (_on(device, batch) for batch in batches.in_order()):
            heads, _ = trained.network(batch.features)
            frames += batch.known.numel()
            for name, term in losses(heads, batch, trained.info.recipe, trained.info.shifts, False).items():
                totals[name] += term.item() * batch.known.numel()
    return {name: total / frames for name, total in totals.items()}


def _posteriors(
    corpus: Corpus, recipe: Recipe, folder: Path, start_from: Path | None, accelerator: Accelerator
) -> Posteriors:
    """One process exports the encoder, and all share the encoding."""
    if accelerator.is_main_process:
        parent = Trained.load(start_from).info.recipe if start_from else None
        same = parent is not None and (parent.input, parent.encoder) == (recipe.input, recipe.encoder)
        provide_encoder(recipe.encoder, folder, start_from if same else None)
    accelerator.wait_for_everyone()
    cache, utterances = PosteriorCache(folder), corpus.split("train") + corpus.split("valid")
    share = utterances[accelerator.process_index :: accelerator.num_processes]
    cache.fill(corpus, share, is_quiet())
    accelerator.wait_for_everyone()
    return cache


def train(
    corpus: Corpus,
    recipe: Recipe,
    folder: Path,
    *,
    targets: Targets | None = None,
    encoder: Posteriors | None = None,
    start_from: Path | None = None,
) -> None:
    """Keeps the best weights in `folder`, and carries on from its checkpoint if it has one."""
    if (folder / MANIFEST_FILE).exists() and not (folder / CHECKPOINT_FILE).exists():
        raise InputError(f"{folder} holds a model, not a run. Choose a new folder.")
    accelerator = Accelerator(cpu=not torch.cuda.is_available())
    # A process that leaves its group open can abort as it exits.
    atexit.register(accelerator.state.destroy_process_group)
    process, processes = accelerator.process_index, accelerator.num_processes
    targets = targets or traced_targets(corpus, recipe)
    info = _run_info(corpus, recipe, targets)
    if recipe.input == "wav2vec2" and encoder is None:
        encoder = _posteriors(corpus, recipe, folder, start_from, accelerator)
    torch.manual_seed(recipe.seed)
    training, validation = (
        Batches(load_frames(corpus, utterances, recipe, info.inventory, targets, encoder), recipe, use)
        for utterances, use in ((corpus.split("train"), True), (corpus.split("valid"), False))
    )
    if targets.start:
        trained = Trained.of(info, targets.start.network.state_dict(), targets.codec)
    else:
        trained = Trained(info, _new_network(info, training, start_from), targets.codec)
    network, optimizer = accelerator.prepare(trained.network, _optimizer(trained.network, recipe))
    history = _resume(folder, trained, optimizer)
    steps = training.per_epoch(processes)

    def loss(batch: Batch, progress: float) -> Tensor:
        batch = _on(accelerator.device, batch)
        terms = losses(network(batch.features)[0], batch, recipe, info.shifts, progress > _DOUBT_FROM)
        return reduce(torch.add, terms.values())

    while len(history) < recipe.epochs and len(history) - np.argmin(history or [0]) <= recipe.patience:
        epoch = len(history)
        torch.manual_seed(hash((recipe.seed, epoch, process)))
        progress = [(epoch + (step + 1) / steps) / recipe.epochs for step in range(steps)]
        each_loss = map(loss, training.epoch(epoch, process, processes), progress)
        rates = [_rate(recipe, share) for share in progress]
        take_steps(network, optimizer, each_loss, rates, 5.0, f"Epoch {epoch + 1}", accelerator)
        scores = _validate(trained, validation, accelerator.device)
        # Every process must stop at the same epoch, so they share one figure.
        total = torch.tensor(sum(scores.values()), device=accelerator.device)
        history.append(accelerator.reduce(total, "mean").item())
        parts = ", ".join(f"{name} {score:.3f}" for name, score in scores.items())
        accelerator.print(f"Epoch {epoch + 1}: validation loss {history[-1]:.4f} ({parts})", flush=True)
        if accelerator.is_main_process:
            _checkpoint(folder, trained, optimizer, history)
    accelerator.wait_for_everyone()


def _checkpoint(
    folder: Path, trained: Trained, optimizer: torch.optim.Optimizer, history: list[float]
) -> None:
    if not np.isfinite(history[-1]):
        raise InputError("Training diverged. Lower learning_rate and start a new run.")
    if history[-1] == min(history):
        trained.save(folder)
    state = {
        "info": trained.info.model_dump(),
        "network": trained.network.state_dict(),
        "optimizer": optimizer.state_dict(),
        "history": history,
    }
    partial = folder / f"{CHECKPOINT_FILE}.partial"
    torch.save(state, partial)
    partial.replace(folder / CHECKPOINT_FILE)


def _resume(folder: Path, trained: Trained, optimizer: torch.optim.Optimizer) -> list[float]:
    """The validation loss of each finished epoch."""
    if not (folder / CHECKPOINT_FILE).exists():
        return []
    state = torch.load(folder / CHECKPOINT_FILE, map_location="cpu", weights_only=True)
    earlier, recipe = RunInfo.model_validate(state["info"]), trained.info.recipe
    earlier.recipe = earlier.recipe.changed(epochs=recipe.epochs, patience=recipe.patience)
    if earlier != trained.info:
        raise InputError(f"{folder} holds a run with other settings or another corpus. Choose a new folder.")
    trained.network.load_state_dict(state["network"])
    optimizer.load_state_dict(state["optimizer"])
    return list(state["history"])
