"""Fitting each masked sentence to the average anatomy, which gives the locator its targets."""

import numpy as np
import torch
from torch.nn import functional

from vocaltract.mri.imaging import VIEW_SIZE, Placement, blur, view_grid
from vocaltract.units import Floats

# Lips to rear wall and nasal floor to larynx in an average USC-TIMIT frame, in a frame of -1..1.
_AVERAGE_VIEW = torch.tensor([[0.63, 0.0, -0.06], [0.0, 0.63, -0.03]])
# The jaw and tongue move, so they say less about the anatomy than the palate and the rear wall.
_TISSUE_WEIGHTS = torch.tensor([1.5, 0.5, 0.7])[:, None, None]


def fit_to_atlas(masks: Floats) -> list[Placement]:
    """A placement for each of [sentences, 3, size, size], such that their views agree."""
    x, y, _ = torch.from_numpy(view_grid()).float().reshape(3, VIEW_SIZE, VIEW_SIZE)
    near_mouth = torch.exp(-((x + 0.1) ** 2 + (y + 0.4) ** 2) / 0.9)
    change = torch.zeros(len(masks), 2, 3, requires_grad=True)
    optimiser = torch.optim.Adam([change], 0.01)
    for sigma in (3.0, 1.5, 0.8):
        blurred = torch.from_numpy(blur(masks, sigma))
        for _ in range(40):
            affine = _AVERAGE_VIEW + change - change.mean(0)
            grid = functional.affine_grid(affine, [len(masks), 3, VIEW_SIZE, VIEW_SIZE], align_corners=False)
            views = functional.grid_sample(blurred, grid, padding_mode="border", align_corners=False)
            misfit = ((views - views.mean(0).detach()) ** 2 * _TISSUE_WEIGHTS * near_mouth).mean()
            stretch, shear = affine[:, 0, 0] - affine[:, 1, 1], affine[:, 0, 1] + affine[:, 1, 0]
            optimiser.zero_grad()
            torch.autograd.backward(misfit + 0.03 * (stretch**2).mean() + 0.1 * (shear**2).mean())
            optimiser.step()
        optimiser.param_groups[0]["lr"] /= 2
    half = masks.shape[-1] / 2
    to_pixels = np.array([[half, 0, half - 0.5], [0, half, half - 0.5], [0, 0, 1]])
    return [to_pixels @ np.vstack([each, [0, 0, 1]]) for each in affine.detach().numpy()]
