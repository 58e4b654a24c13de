"""Saves the pictures that commands draw."""

from pathlib import Path

from matplotlib.figure import Figure

from vocaltract.cli.output import whole_file


def save_figure(figure: Figure, path: Path) -> None:
    with whole_file(path) as file:
        figure.savefig(file, format=path.suffix[1:], dpi=90, bbox_inches="tight")
