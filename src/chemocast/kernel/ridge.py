"""Kernel ridge regression for many responses from one eigendecomposition."""

import numpy as np

PENALTIES = np.geomspace(0.01, 100, 13)  # for a kernel whose diagonal is about 1


def tuned_ridge(
    values: np.ndarray, vectors: np.ndarray, targets: np.ndarray, penalties: np.ndarray = PENALTIES
) -> tuple[np.ndarray, np.ndarray]:
    """Give each column the penalty of least leave-one-out error, from the kernel's eigenvalues and vectors.

    Returns the weights of the training samples, and their leave-one-out predictions.
    """
    rotated, inverses = vectors.T @ targets, 1 / (values[:, None] + penalties)
    diagonals = vectors**2 @ inverses
    least, weights, errors = np.full(targets.shape[1], np.inf), np.zeros_like(targets), np.zeros_like(targets)
    for inverse, diagonal in zip(inverses.T, diagonals.T, strict=True):
        trial = vectors @ (rotated * inverse[:, None])
        error = trial / diagonal[:, None]
        loss = (error**2).sum(axis=0)
        better = loss < least * (1 - 1e-9)
        least[better], weights[:, better], errors[:, better] = loss[better], trial[:, better], error[:, better]
    return weights, targets - errors


def ridge_by_drug(gram: np.ndarray, towards: np.ndarray, response: np.ndarray) -> np.ndarray:
    """Predict each drug from its own measured samples. Drugs with the same ones share a decomposition."""
    predictions = np.empty((len(towards), response.shape[1]))
    patterns, pattern_of = np.unique(~np.isnan(response.T), axis=0, return_inverse=True)
    for number, rows in enumerate(patterns):
        targets = response[np.ix_(rows, pattern_of == number)]
        weights, _ = tuned_ridge(*np.linalg.eigh(gram[np.ix_(rows, rows)]), targets - targets.mean(axis=0))
        predictions[:, pattern_of == number] = towards[:, rows] @ weights + targets.mean(axis=0)
    return predictions
