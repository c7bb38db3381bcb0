"""The three node costs. Each is a sum of squares of transformed responses, and one adds a copula term."""

from dataclasses import dataclass

import numpy as np

from chemocast.arrays import standardiser
from chemocast.forest.copula import NO_COPULAS, Copulas, training_copulas

CRITERIA = ("squared_error", "mahalanobis", "copula")
MIN_EIGENVALUE = 1e-3  # of the responses' correlation matrix


@dataclass(frozen=True)
class Cost:
    """A node costs `alpha` times the squares of `targets` about their means, plus 6 N Psi for `copulas`."""

    targets: np.ndarray
    copulas: Copulas = NO_COPULAS


def node_cost(criterion: str, response: np.ndarray, random: np.random.Generator) -> Cost:
    """Prepare `criterion` from the training responses, which may hold NaN."""
    if criterion == "squared_error":
        return Cost(response)
    centre, factor = standardiser(response)
    scores = (response - centre) * factor
    if criterion == "copula":
        return Cost(scores, training_copulas(np.ascontiguousarray(response[:, factor > 0]), random))
    return Cost(whiten(scores[:, factor > 0]) if factor.any() else scores)


def whiten(scores: np.ndarray) -> np.ndarray:
    """Responses whose sum of squares is the Mahalanobis cost. Gaps get their conditional means."""
    measured = ~np.isnan(scores)
    filled = np.where(measured, scores, 0.0)
    # Dividing by both drugs' own counts keeps the matrix positive semi-definite, unlike pairwise deletion.
    scale = np.sqrt(measured.sum(axis=0))
    correlation = filled.T @ filled / np.outer(scale, scale)
    values, vectors = np.linalg.eigh(correlation)
    if values[0] < MIN_EIGENVALUE:  # shrink towards independence, the more the fewer samples each drug has
        share = max(len(values) / (len(values) + len(scores)), MIN_EIGENVALUE)
        values = (1 - share) * values + share
    precision = (vectors / values) @ vectors.T
    for row in np.flatnonzero(~measured.all(axis=1)):
        gaps = ~measured[row]
        filled[row, gaps] = -np.linalg.solve(precision[np.ix_(gaps, gaps)], precision[gaps] @ filled[row])
    return filled @ (vectors / np.sqrt(values))
