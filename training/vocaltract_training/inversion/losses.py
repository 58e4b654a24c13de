"""What training minimises."""

import torch
from torch import Tensor
from torch.nn import functional

from vocaltract_training.inversion.examples.batches import Batch
from vocaltract_training.inversion.network import Heads
from vocaltract_training.recipe import Recipe

# In units of the shapes' own spread: the error at which confidence is taught to be one half.
_TOLERATED_ERROR = 0.45
# A prompt's phoneme that the network finds this unlikely was probably not what the learner said.
_DOUBTED = 0.04


def _mean(values: Tensor, weights: Tensor) -> Tensor:
    return (values * weights).sum() / weights.sum().clamp(min=1)


def _distance(errors: Tensor) -> Tensor:
    """Its minimum is a median, which keeps the likelier shape where a mean would blur two."""
    return (errors.square().mean(dim=2) + 1e-3).sqrt()


def losses(heads: Heads, batch: Batch, recipe: Recipe, shifts: int, doubt: bool) -> dict[str, Tensor]:
    """Weighted terms by name. `doubt` leaves out unverified frames that the network hears otherwise."""
    errors = heads.coefficients - batch.coefficients
    errors, shift_errors = torch.split(errors, [errors.shape[2] - shifts, shifts], dim=2)
    distance = _distance(errors)
    shape = errors.square().mean(dim=2) if recipe.loss == "mse" else distance
    if not recipe.extras:
        return {"shape": _mean(shape, batch.known)}

    surprise = functional.cross_entropy(heads.phonemes.transpose(1, 2), batch.labels, reduction="none")
    trusted = (batch.verified | (torch.exp(-surprise) > _DOUBTED * doubt)).float()
    known = batch.known * trusted
    binary = functional.binary_cross_entropy_with_logits
    terms = {
        "shape": 2 * _mean(shape, known),
        "motion": _mean(_distance(errors.diff(dim=1)), known[:, 1:] * known[:, :-1]),
        "gestures": _mean(binary(heads.gestures, batch.gestures, reduction="none").sum(dim=2), trusted),
        "voicing": 0.3 * binary(heads.voicing[..., 0], batch.voicing),
    }
    if recipe.input != "phonemes":
        close = torch.sigmoid((_TOLERATED_ERROR - distance.detach()) / 0.08)
        terms["phonemes"] = 0.6 * _mean(surprise, trusted)
        terms["confidence"] = 0.3 * _mean(
            binary(heads.confidence[..., 0], close, reduction="none"), batch.known
        )
    if shifts:
        measured = (batch.coefficients[..., -1] != 0) * known
        misses = functional.huber_loss(shift_errors, torch.zeros_like(shift_errors), reduction="none")
        everywhere = _mean(misses[..., : shifts // 2].sum(dim=2), known)
        terms["formants"] = 0.5 * everywhere + 0.6 * _mean(misses.sum(dim=2), measured)
    return terms
