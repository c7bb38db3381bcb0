"""Tell whether a sample is like any that a model has seen."""

import numpy as np

from chemocast.kernel.gaussian import squared_distances

SLACK = 1.1  # on the squared distance


def nearest_distances(train: np.ndarray, new: np.ndarray) -> np.ndarray:
    """The mean squared difference in normal scores between each new sample and its nearest training sample."""
    return squared_distances(new.astype(np.float64), train.astype(np.float64)).min(axis=1) / train.shape[1]


def usual_distance(train: np.ndarray) -> float:
    """A little more than the distance within which 99% of the training samples have another."""
    points = train.astype(np.float64)
    distances = squared_distances(points, points)
    distances[distances < 1e-9 * train.shape[1]] = np.inf  # itself, and any copy of it
    return float(SLACK * np.quantile(distances.min(axis=1), 0.99, method="higher") / train.shape[1])
