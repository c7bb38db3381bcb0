"""Probabilistic D-Clustering (Ben-Israel and Iyigun 2008) under the correlation distance."""

import numpy as np

from chemocast.clustering.distance import embed, renumber, unit_rows


def dclustering(distance: np.ndarray, start: np.ndarray, rounds: int = 300) -> np.ndarray:
    """Alternate memberships and centres from the clusters in `start`; label by the likeliest centre.

    The weights suit an unsquared distance, and 1 - Pearson is a squared one. So the objective can rise
    and centres can merge, and from a random start they usually do.
    """
    points = embed(distance)
    centres = unit_rows(np.eye(start.max() + 1)[start].T @ points)
    for _ in range(rounds):
        closeness = 1 / np.maximum(1 - points @ centres.T, 1e-12)
        membership = closeness / closeness.sum(axis=1, keepdims=True)
        previous, centres = centres, unit_rows((membership**2 * closeness).T @ points)
        if np.linalg.norm(centres - previous, axis=1).sum() < 1e-6:
            break
    # Merged centres differ only by what the iteration left over, which must not decide a label.
    twin = (centres @ centres.T > 1 - 1e-8).argmax(axis=1)
    return renumber(twin[(points @ centres.T).argmax(axis=1)])
