"""Completes an exported model with its encoder and a card, and puts it in place."""

import shutil
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from vocaltract.errors import InputError, VocalTractError
from vocaltract.inversion.encoder import ENCODER_FILE
from vocaltract.model_folder.catalogue import read_manifest
from vocaltract.model_folder.manifest import CARD_FILE, MANIFEST_FILE, InversionManifest
from vocaltract_training.inversion.run import Trained
from vocaltract_training.inversion.served_graph import export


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


def check_destination(folder: Path, overwrite: bool) -> None:
    if not overwrite and (folder / MANIFEST_FILE).exists():
        raise InputError(f"{folder} holds a model already. Choose a new folder, or add --overwrite.")


def write_model(run: Path, folder: Path, description: str) -> None:
    """Replaces a model that is in `folder`, but not a card that someone wrote or changed."""
    name, recipe = folder.resolve().name, Trained.load(run).info.recipe
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".export-", dir=folder.parent) as scratch:
        staged = Path(scratch)
        if recipe.input == "wav2vec2":
            shutil.copyfile(run / ENCODER_FILE, staged / ENCODER_FILE)
        export(run, staged, description)
        if not _has_own_card(folder, name):
            (staged / CARD_FILE).write_bytes(_card(staged, name).encode())
        folder.mkdir(exist_ok=True)
        for path in list(staged.iterdir()):
            shutil.move(path, folder / path.name)
