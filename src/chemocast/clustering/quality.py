"""How good a clustering is."""

import numpy as np


def correlation_index(distance: np.ndarray, labels: np.ndarray) -> float:
    """The mean correlation within clusters, weighted by their sizes (Fersini et al. 2014, equation 31).

    A cluster of one has no pair. It is left out, and the weights of the others add up to 1.
    """
    members = np.eye(labels.max() + 1)[labels]
    sizes = members.sum(axis=0)
    within = ((distance @ members) * members).sum(axis=0)
    paired = sizes > 1
    if not paired.any():
        return np.nan
    return float(1 - (within[paired] / (sizes[paired] - 1)).sum() / sizes[paired].sum())


def silhouette(distance: np.ndarray, labels: np.ndarray) -> float:
    """The mean silhouette width, in which a sample alone in its cluster counts as 0."""
    members = np.eye(labels.max() + 1)[labels]
    sizes, sums = members.sum(axis=0), distance @ members
    inside = (sums * members).sum(axis=1) / np.maximum(sizes[labels] - 1, 1)
    outside = np.where(members > 0, np.inf, sums / sizes).min(axis=1)
    return float(((sizes[labels] > 1) * (outside - inside) / np.maximum(inside, outside).clip(1e-300)).mean())
