"""The judge: a small network that tells what was said in a sound's place from what two models heard."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from vocaltract.phonemes.sounds import SOUNDS
from vocaltract.phonemes.symbols import ENGLISH
from vocaltract.practice.evidence import ACCEPTED_CLUE, CLUES, LOG_UNIT
from vocaltract.units import Floats
from vocaltract_training.common.schedule import optimise
from vocaltract_training.listening.editing import BAD_MARK, GOOD_MARK
from vocaltract_training.listening.judge_cases import UNCHANGED, Case, error_odds

# The scores are probabilities for a speaker who gets this share of sounds right. It was chosen on the
# validation speakers. An r is the sound that children most often get nearly right, so it must do more.
RIGHT_SHARE, _RIGHT_R_SHARE = 0.6, 0.3
# Of the errors: those that experts marked, and sounds left out. The rest are other sounds.
_MARKED_SHARE, _OMITTED_SHARE = 0.25, 0.1
# Real errors lie anywhere on the way to another sound, but a changed target is always the whole way. So this
# share of such cases is mixed with a right one, and counts as less right from the first point to the second.
_MIXED_SHARE, _STILL_RIGHT, _WHOLLY_WRONG = 0.6, 0.15, 0.65
_BATCH = 256


class JudgeNetwork(nn.Module):
    """Scores each symbol as the one that was said. `odds` are the habits of speakers and models."""

    def __init__(self, width: int = 48) -> None:
        super().__init__()
        count = len(ENGLISH)
        self.clues, self.targets = nn.Linear(CLUES, width), nn.Embedding(count, width)
        self.symbols, self.odds = nn.Parameter(torch.zeros(count, width)), nn.Embedding(count, count)
        self.layers = nn.Sequential(nn.GELU(), nn.Linear(width, width), nn.GELU(), nn.Linear(width, 1))
        self.direct = nn.Linear(CLUES, 1)
        for table in (self.targets, self.odds):
            nn.init.zeros_(table.weight)

    def forward(self, clues: Tensor, targets: Tensor) -> Tensor:
        hidden = self.clues(clues) + self.symbols + self.targets(targets)[:, None]
        scores: Tensor = (self.layers(hidden) + self.direct(clues))[:, :, 0] + self.odds(targets)
        return scores.softmax(1)


def _balanced(cases: Sequence[Case]) -> Floats:
    """How often to draw each case, so that a rare sound is as often right as a common one."""
    kinds = [
        (case.target, "right" if case.said == UNCHANGED and case.mark > BAD_MARK else case.said)
        for case in cases
    ]
    totals: dict[tuple[int, int | str], float] = defaultdict(float)
    for kind, case in zip(kinds, cases, strict=True):
        totals[kind] += case.weight
    odds = error_odds()[1:]
    shares = []
    for (target, said), case in zip(kinds, cases, strict=True):
        right_share = _RIGHT_R_SHARE if SOUNDS[ENGLISH[target]].rhotic else RIGHT_SHARE
        if said == "right":
            share = right_share
        elif said in (0, UNCHANGED):
            share = (1 - right_share) * (_MARKED_SHARE if said else _OMITTED_SHARE)
        else:
            other = odds[case.said - 1, target] / odds[:, target].sum()
            share = (1 - right_share) * (1 - _MARKED_SHARE - _OMITTED_SHARE) * other
        # A kind with a handful of cases does not get its whole share.
        scarce = 8 if said == UNCHANGED else 2
        shares.append(share * totals[target, "right"] ** 0.5 * case.weight / (totals[target, said] + scarce))
    return np.array(shares, np.float32)


def _between(one: Tensor, other: Tensor, way: Tensor) -> Tensor:
    """Clues [case, symbol, clue] on the way from one sound to another: mixed as probabilities, or as odds."""
    one, other = one * LOG_UNIT, other * LOG_UNIT
    as_probabilities = one.exp().lerp(other.exp(), way).log()
    as_odds = one.lerp(other, way).log_softmax(1) + as_probabilities.logsumexp(1, keepdim=True)
    return torch.where(torch.rand_like(way) < 0.5, as_probabilities, as_odds.clamp(max=0)) / LOG_UNIT


def train_judge(cases: Sequence[Case], steps: int = 2500) -> JudgeNetwork:
    torch.manual_seed(0)
    network, chances = JudgeNetwork(), torch.from_numpy(_balanced(cases))
    columns = list(zip(*cases, strict=True))[:4]
    tables, targets, saids, marks = (torch.from_numpy(np.array(column)) for column in columns)
    rightness = ((marks - 0.3) / (GOOD_MARK - 0.3)).clamp(0, 1).float()
    drawn = torch.multinomial(chances, steps * _BATCH, replacement=True)
    partners = drawn.clone()
    for target in torch.unique(targets):
        if (right := chances * (targets == target) * (rightness == 1)).any():
            own = targets[drawn] == target
            partners[own] = torch.multinomial(right, steps * _BATCH, replacement=True)[own]
    batches = iter(zip(drawn.reshape(steps, -1), partners.reshape(steps, -1), strict=True))

    def next_loss() -> Tensor:
        chosen, partner = next(batches)
        table, said = tables[chosen].float(), saids[chosen]
        mixed = (said > 0) & (partner != chosen) & (torch.rand(_BATCH) < _MIXED_SHARE)
        way = torch.where(mixed, torch.rand(_BATCH), 1)
        right = tables[partner, :, :ACCEPTED_CLUE].float()
        table[:, :, :ACCEPTED_CLUE] = _between(right, table[:, :, :ACCEPTED_CLUE], way[:, None, None])
        wanted = torch.where(
            mixed, (_WHOLLY_WRONG - way) / (_WHOLLY_WRONG - _STILL_RIGHT), rightness[chosen]
        ).clamp(0, 1)
        heard = network(table, targets[chosen])
        score = (heard * table[:, :, ACCEPTED_CLUE]).sum(1)
        other = torch.where(said == UNCHANGED, 1 - score, heard.gather(1, said.clamp(min=0)[:, None])[:, 0])
        loss: Tensor = -wanted * (score + 1e-6).log() - (1 - wanted) * (other + 1e-6).log()
        return loss.mean()

    optimise(network, next_loss, steps, 1e-2, 0.1, "Judge")
    return network
