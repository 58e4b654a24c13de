"""A picture and a summary by which to check an import."""

from collections import Counter
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from vocaltract.units import FRAME_RATE
from vocaltract_training.corpus.format import Corpus
from vocaltract_training.corpus.importers.orientation import TONGUE_TIP

_DRAWN_FRAMES, _DRAWN_SPEAKERS = 40, 16


def draw_preview(corpus: Corpus, picture: Path) -> None:
    """Frames from all over the corpus, and their mean with a dot where each line starts."""
    index = corpus.index
    utterances = (
        index.utterances[int(at)] for at in np.arange(_DRAWN_FRAMES) * len(index.utterances) / _DRAWN_FRAMES
    )
    shapes = np.array(
        [corpus.shapes(each)[number * 7 % each.frames] for number, each in enumerate(utterances)]
    )
    figure = Figure(figsize=(9, 7), layout="constrained")
    axes = figure.add_subplot(aspect="equal", xlabel="mm", ylabel="mm")
    for part, name in enumerate([*index.articulators, *(f"{name} outline" for name in index.outlines)]):
        mean, colour = shapes[:, part].mean(axis=0), f"C{part}"
        axes.plot(*shapes[:, part].T, color=colour, linewidth=0.5, alpha=0.25)
        axes.plot(*mean.T, "o-", markevery=[0], color=colour, label=name)
        if name == "tongue":
            axes.plot(*mean[TONGUE_TIP], "x", color="black", label="tongue tip")
    for line in index.fixed.values():
        axes.plot(*np.transpose(line), color="black")
    figure.legend(loc="outside right upper")
    figure.savefig(picture, dpi=90)


def draw_sensors(corpus: Corpus, picture: Path) -> None:
    """A panel for each speaker, with the paths of their sensors in a few utterances."""
    speakers = list(corpus.by_speaker().items())[:_DRAWN_SPEAKERS]
    columns = min(len(speakers), 4)
    rows = -(-len(speakers) // columns)
    figure = Figure(figsize=(4.5 * columns + 1, 3.5 * rows), layout="constrained")
    for cell, (speaker, utterances) in enumerate(speakers, 1):
        axes = figure.add_subplot(rows, columns, cell, aspect="equal", xlabel="mm", ylabel="mm")
        axes.set_title(speaker, parse_math=False)
        paths = np.concatenate([corpus.sensors(each) for each in utterances[:: len(utterances) // 8 + 1]])
        for number, name in enumerate(corpus.index.sensors):
            axes.plot(*paths[:, number].T, ".", markersize=2, label=name if cell == 1 else None)
    figure.legend(loc="outside right upper", markerscale=5)
    figure.savefig(picture, dpi=90)


def summary(corpus: Corpus) -> str:
    index = corpus.index
    minutes = sum(utterance.frames for utterance in index.utterances) / FRAME_RATE / 60
    splits = Counter(utterance.split for utterance in index.utterances)
    symbols = Counter(
        phone.symbol for each in index.utterances for phone in each.corrected_phones or each.phones
    )
    lines = {
        "Speech": f"{minutes:.1f} minutes",
        "Utterances": f"{splits['train']} train, {splits['valid']} valid, {splits['test']} test",
        "Articulators": ", ".join(
            name + " (derived)" * (name in index.derived) for name in index.articulators
        ),
        "Other parts": ", ".join([*(f"{name} outline" for name in index.outlines), *index.fixed]),
        "Phonemes": ", ".join(f"{symbol} {count}" for symbol, count in sorted(symbols.items())),
    }
    if index.sensors:
        del lines["Articulators"], lines["Other parts"]
        lines |= {"Speakers": ", ".join(corpus.by_speaker()), "Sensors": ", ".join(index.sensors)}
    return "\n".join(f"{name}: {line or 'none'}" for name, line in lines.items())
