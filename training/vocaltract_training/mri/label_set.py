"""A classifier's labels, each a consonant and a vowel, which its network reads apart."""

from collections.abc import Iterable, Sequence

import torch

from vocaltract.mri.labels import LABELS, consonant_of, vowel_of


class LabelSet:
    """`consonant_of` and `vowel_of` give each label's place among `consonants` and among `vowels`."""

    def __init__(self, labels: Sequence[str] = LABELS) -> None:
        self.labels = list(labels)
        self.consonants, self.consonant_of = _numbered([str(consonant_of(label)) for label in labels])
        self.vowels, self.vowel_of = _numbered([str(vowel_of(label)) for label in labels])


def in_order(labels: Iterable[str]) -> list[str]:
    """Each once: the shipped model's in its order, then the others."""
    present = set(labels)
    return [*(label for label in LABELS if label in present), *sorted(present.difference(LABELS))]


def _numbered(parts: list[str]) -> tuple[list[str], torch.Tensor]:
    names = list(dict.fromkeys(parts))
    return names, torch.tensor([names.index(part) for part in parts])
