"""The correlation distance, and points that realise a matrix of such distances."""

import numpy as np

from chemocast.arrays import varies
from chemocast.errors import InputError


def correlation_distance(profiles: np.ndarray) -> np.ndarray:
    """1 - Pearson between the rows of `profiles`: symmetric, with an exact zero between equal rows."""
    flat = np.flatnonzero(~varies(profiles.T))
    if flat.size:
        raise InputError(f"row {flat[0]} has the same value throughout, so it has no correlation distance")
    units = unit_rows(profiles - profiles.mean(axis=1, keepdims=True, dtype=np.float64))
    distance = 1 - units @ units.T
    distance[distance < 1e-13] = 0
    np.fill_diagonal(distance, 0)
    return distance


def unit_rows(points: np.ndarray) -> np.ndarray:
    """Scale each row to length 1. A row of zeros stays as it is."""
    return points / np.maximum(np.linalg.norm(points, axis=-1, keepdims=True), 1e-300)


def embed(distance: np.ndarray) -> np.ndarray:
    """Unit vectors whose inner products are 1 - `distance`.

    They are the standardised profiles, rotated into no more dimensions than there are samples.
    """
    values, vectors = np.linalg.eigh(1 - distance)
    kept = values > 1e-12 * values[-1]
    return np.ascontiguousarray(vectors[:, kept] * np.sqrt(values[kept]))


def check_clusters(n_clusters: int, n_samples: int) -> None:
    """Refuse a number of clusters that the samples cannot fill."""
    if not isinstance(n_clusters, int | np.integer) or n_clusters < 1:
        raise InputError(f"the number of clusters must be a positive integer, not {n_clusters!r}")
    if n_clusters > n_samples:
        raise InputError(f"cannot make {n_clusters} clusters of {n_samples} samples; ask for fewer clusters")


def renumber(labels: np.ndarray) -> np.ndarray:
    """Number the non-empty clusters from 0 in the order of their first members."""
    _, first, inverse = np.unique(labels, return_index=True, return_inverse=True)
    return np.argsort(np.argsort(first))[inverse]
