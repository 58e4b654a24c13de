"""Trains the letter-to-sound network on the bundled dictionary, and scores it on the words held out.

Run `python -m vocaltract_training.rebuild.letter_to_sound`, which replaces the graph that the app uses.
"""

import zlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from vocaltract.phonemes.symbols import ENGLISH
from vocaltract.phonemes.text.letter_to_sound import GRAPH, LETTERS, letter_indices, sounds_of
from vocaltract.phonemes.text.lexicon import headwords, letter_names, pronunciations
from vocaltract.phonemes.transcript import Pronunciation
from vocaltract_training.common.loop import take_steps
from vocaltract_training.common.onnx_graphs import check_parity, export_graph, quantize

Lexicon = Mapping[str, Sequence[Pronunciation]]

_SLOTS_A_LETTER = 2  # x is two sounds
_BATCH = 96
_HELD_OUT_PERCENT = 5


class Speller(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(len(LETTERS), 48)
        self.lstm = nn.LSTM(48, width, 2, batch_first=True, bidirectional=True)
        self.output = nn.Linear(2 * width, _SLOTS_A_LETTER * len(ENGLISH))

    def forward(self, letters: Tensor) -> Tensor:
        """[word, letter] to [word, slot, sound]."""
        scores: Tensor = self.output(self.lstm(self.embedding(letters))[0])
        return scores.reshape(letters.shape[0], -1, len(ENGLISH))


def split_dictionary(words: Sequence[str]) -> tuple[Lexicon, Lexicon]:
    """Words to train on and words held out, without abbreviations. A plural goes where its stem goes."""
    parts: tuple[dict[str, list[Pronunciation]], ...] = ({}, {})
    for word in filter(set(LETTERS).issuperset, words):
        spelled = letter_names(word.replace("'", ""))
        ways = [
            way for way in pronunciations(word) if way != spelled and len(way) <= _SLOTS_A_LETTER * len(word)
        ]
        if ways:
            parts[zlib.crc32(word.rstrip("'s").encode()) % 100 < _HELD_OUT_PERCENT][word] = ways
    return parts[0], parts[1]


def train(lexicon: Lexicon, graph: Path, steps: int = 12_000, width: int = 128) -> None:
    """CTC finds which letters make which sounds. A batch holds words of one length, so none is padded."""
    torch.manual_seed(0)
    random = np.random.default_rng(0)
    by_length = defaultdict(list)
    for word, ways in lexicon.items():
        by_length[len(word)].append((letter_indices(word), [ENGLISH.index(each) for each in ways[0]]))
    groups = list(by_length.values())
    shares = np.array([len(group) for group in groups]) / len(lexicon)
    network = Speller(width)

    def next_loss() -> Tensor:
        group = groups[random.choice(len(groups), p=shares)]
        letters, sounds = zip(
            *(group[each] for each in random.integers(len(group), size=_BATCH)), strict=True
        )
        scores = network(torch.from_numpy(np.stack(letters))).log_softmax(2).transpose(0, 1)
        wanted = torch.tensor([index for each in sounds for index in each])
        slots, lengths = torch.full((_BATCH,), len(scores)), torch.tensor(list(map(len, sounds)))
        return nn.functional.ctc_loss(scores, wanted, slots, lengths, zero_infinity=True)

    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    warm_up = max(1, steps // 12)
    rates = [6e-3 * min((step + 1) / warm_up, (steps - step) / (0.7 * steps), 1) for step in range(steps)]
    take_steps(network, optimizer, (next_loss() for _ in rates), rates, 2.0, "Letters to sounds")
    short, long = (torch.from_numpy(letter_indices(word))[None] for word in ("roo", "jabberwocky"))
    export_graph(network, [short], graph, {"letters": {1: "letters"}}, {"scores": {1: "slots"}})
    check_parity(network, graph, [[long]])
    quantize(graph, graph)


def error_rates(lexicon: Lexicon, graph: Path = GRAPH) -> tuple[float, float]:
    """The shares of words and of phonemes that are wrong, against each word's nearest pronunciation."""
    errors, lengths = np.array(
        [
            min((_edits(guess, way), len(way)) for way in ways)
            for word, ways in lexicon.items()
            for guess in [sounds_of(word, graph)]
        ]
    ).T
    return float(np.mean(errors > 0)), float(errors.sum() / lengths.sum())


def _edits(one: Pronunciation, other: Pronunciation) -> int:
    row = list(range(len(other) + 1))
    for number, sound in enumerate(one, 1):
        above, row = row, [number]
        for column, rival in enumerate(other):
            row.append(min(above[column] + (sound != rival), above[column + 1] + 1, row[-1] + 1))
    return row[-1]


if __name__ == "__main__":
    known, held_out = split_dictionary(headwords())
    train(known, GRAPH)
    words, phonemes = error_rates(held_out)
    print(f"Wrong in {len(held_out):,} held-out words: {words:.1%} of words, {phonemes:.1%} of phonemes")
