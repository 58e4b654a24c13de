"""What an inversion model's folder holds: graph, encoder, weights, manifest and card."""

import shutil
from contextlib import suppress
from pathlib import Path

from vocaltract.errors import VocalTractError
from vocaltract.inversion.encoder import ENCODER_FILE
from vocaltract.model_folder.catalogue import read_manifest
from vocaltract.model_folder.manifest import (
    CARD_FILE,
    GRAPH_FILE,
    MANIFEST_FILE,
    InversionManifest,
    LiveWindow,
)
from vocaltract.units import FRAME_RATE
from vocaltract_training.common.model_writer import checksums, staged_model, write_manifest
from vocaltract_training.inversion.run import RunInfo, Trained
from vocaltract_training.inversion.served_graph import ServedGraph, write_graph


def _card(folder: Path, name: str) -> str:
    manifest, info = read_manifest(folder, InversionManifest), Trained.load(folder).info
    inputs = {
        "mfcc": "audio, as MFCCs" + (", streamed or whole" if manifest.live else ""),
        "wav2vec2": f"audio, through {info.recipe.encoder}, whose terms apply to `{ENCODER_FILE}`",
        "phonemes": "timed phonemes",
    }
    facts = {
        "Input": inputs[manifest.input],
        "Language": manifest.language or "not stated",
        "Inventory": f"`{' '.join(manifest.inventory)}`",
        "Articulators": ", ".join(manifest.articulators),
        "Derived, not traced": ", ".join(info.anatomy.derived) or "none",
        "Data": "; ".join(manifest.data_sources),
        "Recipe": "in `training.json`",
        "Scores": f"in `{MANIFEST_FILE}`, once `vocaltract-train evaluate --record` has measured them",
    }
    listed = "\n".join(f"- {title}: {fact}" for title, fact in facts.items())
    return (
        f"# {name}\n\n{manifest.description}\n\n{listed}\n\n"
        "Its shapes are estimates on the anatomy of its corpus. It is not a diagnostic device.\n"
    )


def _has_own_card(folder: Path, name: str) -> bool:
    """True unless the card is absent, or is still the one that was generated for the model in the folder."""
    if not (folder / CARD_FILE).exists():
        return False
    with suppress(VocalTractError):
        return (folder / CARD_FILE).read_bytes() != _card(folder, name).encode()
    return True


def _manifest(graph: ServedGraph, info: RunInfo, folder: Path, description: str) -> InversionManifest:
    live = None
    if graph.is_live and graph.mfcc:
        live = LiveWindow(
            before=graph.mfcc.before, after=graph.mfcc.after, state_size=graph.network.state_size
        )
    return InversionManifest(
        description=description,
        checksums=checksums(folder),
        data_sources=info.anatomy.data_sources,
        input=info.recipe.input,
        frame_rate=FRAME_RATE,
        live=live,
        language=info.anatomy.language,
        inventory=info.inventory,
        durations=info.durations,
        articulators=info.anatomy.articulators,
        outlines=info.anatomy.outlines,
        fixed=info.anatomy.fixed,
        contact="closures" in graph.outputs,
    )


def export_run(run: Path, folder: Path, description: str) -> None:
    """Replaces a model that is in `folder`, but not a card that someone wrote or changed."""
    name, trained = folder.resolve().name, Trained.load(run)
    graph = ServedGraph(trained)
    with staged_model(folder) as staged:
        if graph.recipe.input == "wav2vec2":
            shutil.copyfile(run / ENCODER_FILE, staged / ENCODER_FILE)
        write_graph(graph, staged / GRAPH_FILE)
        trained.save(staged)
        write_manifest(staged, _manifest(graph, trained.info, staged, description))
        if not _has_own_card(folder, name):
            (staged / CARD_FILE).write_bytes(_card(staged, name).encode())
