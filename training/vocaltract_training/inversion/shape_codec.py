"""Turns shapes in millimetres into the normalised coefficients that a network predicts, and back."""

from dataclasses import dataclass

import numpy as np

from vocaltract.tract.parts import POINTS
from vocaltract.units import Floats

_LEAST_SPREAD_MM = 0.01


@dataclass(frozen=True)
class ShapeCodec:
    """`shape = mean + coefficients @ basis`. The rows of `basis` are at right angles, but for the last
    `shifts`: those are directions in which a sound's formants move its shape, and nothing encodes to them.
    """

    mean: Floats
    basis: Floats
    shifts: int = 0

    @classmethod
    def fit(cls, shapes: Floats, components: int | None) -> "ShapeCodec":
        """Standardises each coordinate, or keeps principal components that share one scale."""
        flat = shapes.reshape(len(shapes), -1)
        mean = flat.mean(axis=0)
        centred = flat - mean
        if components is None:
            return cls(mean, np.diag(np.maximum(centred.std(axis=0), _LEAST_SPREAD_MM)))
        variances, directions = np.linalg.eigh(centred.T @ centred / len(flat))
        scale = max(np.sqrt(variances[-components:].mean()), _LEAST_SPREAD_MM)
        return cls(mean, np.ascontiguousarray(directions[:, : -components - 1 : -1].T * scale))

    def encode(self, shapes: Floats) -> Floats:
        basis = self.basis[: len(self.basis) - self.shifts]
        coefficients: Floats = (
            (shapes.reshape(len(shapes), -1) - self.mean) @ basis.T / np.square(basis).sum(1)
        )
        return coefficients

    def decode(self, coefficients: Floats) -> Floats:
        return (coefficients @ self.basis + self.mean).reshape(len(coefficients), -1, POINTS, 2)
