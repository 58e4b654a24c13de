"""The judge: a small network that tells what was said in a sound's place from what two models heard."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from vocaltract.phonemes.sounds import RHOTICS, VOWELS
from vocaltract.phonemes.symbols import ENGLISH
from vocaltract.practice.evidence import ACCEPTED_CLUE, CLUES, LOG_UNIT
from vocaltract.units import Floats
from vocaltract_training.common.schedule import optimise
from vocaltract_training.listening.judge_cases import UNCHANGED, Case, error_odds
from vocaltract_training.public_data.practice_speech import BAD_MARK, RIGHT_MARK, rightness

# The scores are probabilities for a speaker who gets this share of sounds right, chosen on the validation
# speakers. Vowels vary by accent and are seldom treated. An r is often nearly right, so must do more.
_RIGHT_CONSONANTS, _RIGHT_VOWELS, _RIGHT_RHOTICS = 0.63, 0.72, 0.33
# So is an s that nears θ. Toward ʃ it gets no such weight, since many speakers' usual s lies that way.
_LISP, _LISP_WEIGHT = (ENGLISH.index("s"), ENGLISH.index("θ")), 5
# Where speech is heard beside the target's sounds, it is taken to be no further sound this often.
_NOTHING_EXTRA_SHARE = 0.25
# Of the errors: those that experts marked, morphs, and sounds left out. The rest are other sounds.
_SHARES = {"marked": 0.2, "morphed": 0.3, "omitted": 0.15}
# Real errors lie anywhere on the way to another sound, but a changed target is always the whole way. So this
# share of such cases is mixed with a right one, and counts as less right from the first point to the second.
_MIXED_SHARE, _STILL_RIGHT, _WHOLLY_WRONG = 0.6, 0.15, 0.65
# Extra sounds are of every kind, so they are drawn as often as several targets.
_EXTRA_WEIGHT = 4
_JUDGES, _BATCH = 4, 256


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


class Panel(nn.ModuleList):
    """Real errors are so few that one network's rulings vary with its seed."""

    def forward(self, clues: Tensor, targets: Tensor) -> Tensor:
        return torch.stack([judge(clues, targets) for judge in self]).mean(0)


def _kind(case: Case) -> str | int:
    """A name, or for a changed target the sound that was said."""
    if case.said == UNCHANGED:
        return "right" if case.mark > BAD_MARK else "marked"
    return "extra" if not case.target else "morphed" if case.morphed else case.said or "omitted"


def _balanced(cases: Sequence[Case]) -> Floats:
    """How often to draw each case, so that a rare sound is as often right as a common one."""
    kinds = [(case.target, _kind(case)) for case in cases]
    totals: dict[tuple[int, int | str], float] = defaultdict(float)
    for kind, case in zip(kinds, cases, strict=True):
        totals[kind] += case.weight
    odds = error_odds()[1:]

    def share_of(target: int, kind: int | str) -> float:
        if not target:
            return _EXTRA_WEIGHT * (_NOTHING_EXTRA_SHARE if kind == "right" else 1 - _NOTHING_EXTRA_SHARE)
        symbol = ENGLISH[target]
        right = _RIGHT_VOWELS if symbol in VOWELS else _RIGHT_CONSONANTS
        if symbol in RHOTICS:
            right = _RIGHT_RHOTICS
        if isinstance(kind, str):
            return right if kind == "right" else (1 - right) * _SHARES[kind]
        return float(
            (1 - right) * (1 - sum(_SHARES.values())) * odds[kind - 1, target] / odds[:, target].sum()
        )

    # A kind with a handful of cases does not get its whole share.
    each = {
        (target, kind): share_of(target, kind)
        * totals.get((target, "right"), 0) ** 0.5
        / (total + (8 if kind == "marked" else 2))
        for (target, kind), total in totals.items()
    }
    weights = (case.weight * (_LISP_WEIGHT if (case.target, case.said) == _LISP else 1) for case in cases)
    return np.array([each[kind] * weight for kind, weight in zip(kinds, weights, strict=True)], np.float32)


def _between(one: Tensor, other: Tensor, way: Tensor) -> Tensor:
    """Clues [case, symbol, clue] on the way from one sound to another: mixed as probabilities, or as odds."""
    one, other = one * LOG_UNIT, other * LOG_UNIT
    as_probabilities = one.exp().lerp(other.exp(), way).log()
    as_odds = one.lerp(other, way).log_softmax(1) + as_probabilities.logsumexp(1, keepdim=True)
    return torch.where(torch.rand_like(way) < 0.5, as_probabilities, as_odds.clamp(max=0)) / LOG_UNIT


def train_judge(cases: Sequence[Case], steps: int = 1500) -> Panel:
    torch.manual_seed(0)
    return Panel(_trained(cases, steps) for _ in range(_JUDGES))


def _trained(cases: Sequence[Case], steps: int) -> JudgeNetwork:
    network, chances = JudgeNetwork(), torch.from_numpy(_balanced(cases))
    columns = list(zip(*cases, strict=True))[:4]
    tables, targets, saids, marks = (torch.from_numpy(np.array(column)) for column in columns)
    morphs = torch.tensor([case.morphed for case in cases])
    rights = torch.where(morphs, marks.float() / RIGHT_MARK, torch.from_numpy(rightness(marks.numpy())))
    drawn = torch.multinomial(chances, steps * _BATCH, replacement=True)
    partners = drawn.clone()
    for target in torch.unique(targets):
        if (right := chances * (targets == target) * (rights == 1)).any():
            own = targets[drawn] == target
            partners[own] = torch.multinomial(right, steps * _BATCH, replacement=True)[own]
    batches = iter(zip(drawn.reshape(steps, -1), partners.reshape(steps, -1), strict=True))

    def next_loss() -> Tensor:
        chosen, partner = next(batches)
        table, said = tables[chosen].float(), saids[chosen]
        mixed = (
            (said > 0)
            & (targets[chosen] > 0)
            & ~morphs[chosen]
            & (partner != chosen)
            & (torch.rand(_BATCH) < _MIXED_SHARE)
        )
        way = torch.where(mixed, torch.rand(_BATCH), 1)
        right = tables[partner, :, :ACCEPTED_CLUE].float()
        table[:, :, :ACCEPTED_CLUE] = _between(right, table[:, :, :ACCEPTED_CLUE], way[:, None, None])
        wanted = torch.where(
            mixed, (_WHOLLY_WRONG - way) / (_WHOLLY_WRONG - _STILL_RIGHT), rights[chosen]
        ).clamp(0, 1)
        heard = network(table, targets[chosen])
        score = (heard * table[:, :, ACCEPTED_CLUE]).sum(1)
        other = torch.where(said == UNCHANGED, 1 - score, heard.gather(1, said.clamp(min=0)[:, None])[:, 0])
        loss: Tensor = -wanted * (score + 1e-6).log() - (1 - wanted) * (other + 1e-6).log()
        return loss.mean()

    optimise(network, next_loss, steps, 1e-2, 0.1, "Judge")
    return network
