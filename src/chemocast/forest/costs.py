"""The three node costs. Each is a sum of squares of transformed responses, and one adds a copula term."""

from dataclasses import dataclass

import numpy as np

from chemocast.arrays import conditional_means, standardiser, unit_columns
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
    units = unit_columns(scores)
    correlation = units.T @ units
    if np.linalg.eigvalsh(correlation)[0] < MIN_EIGENVALUE:
        # Shrink towards independence: the more, the fewer samples there are for each drug.
        share = max(len(correlation) / (len(correlation) + len(scores)), MIN_EIGENVALUE)
        correlation = (1 - share) * correlation + share * np.eye(len(correlation))
    values, vectors = np.linalg.eigh(correlation)
    return conditional_means(scores, np.linalg.inv(correlation)) @ (vectors / np.sqrt(values))
