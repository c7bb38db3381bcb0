"""The Gaussian kernel on standardised features."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from chemocast.arrays import standardiser


def squared_distances(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Between each row of `first` and each row of `second`. Both may be stacks of matrices."""
    distances = first @ second.swapaxes(-1, -2)
    distances *= -2
    distances += np.einsum("...j,...j->...", first, first)[..., None]
    distances += np.einsum("...j,...j->...", second, second)[..., None, :]
    return np.maximum(distances, 0, out=distances)


@dataclass(frozen=True)
class GaussianKernel:
    """exp(-d^2 / (2 s^2)) to the training samples, where s is their mean distance from each other."""

    centre: np.ndarray
    factor: np.ndarray
    train: np.ndarray
    width: float

    @classmethod
    def fit(cls, features: np.ndarray) -> tuple[Self, np.ndarray]:
        """Returns the kernel and its matrix on the training samples."""
        centre, factor = standardiser(features)
        train = (features - centre) * factor
        squared = squared_distances(train, train)
        np.fill_diagonal(squared, 0)
        width = np.sqrt(squared).sum() / max(len(train) * (len(train) - 1), 1) or 1.0
        return cls(centre, factor, train, width), np.exp(-squared / (2 * width**2))

    def towards(self, features: np.ndarray) -> np.ndarray:
        """New samples by training samples."""
        return np.exp(-squared_distances((features - self.centre) * self.factor, self.train) / (2 * self.width**2))
