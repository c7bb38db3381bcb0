"""p-Median as a scikit-learn estimator."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist, pdist, squareform
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from chemocast.clustering.distance import correlation_distance
from chemocast.clustering.pmedian import MAX_NODES, Problem, check_size
from chemocast.errors import InputError


class PMedian(ClusterMixin, BaseEstimator):
    """Choose the `n_clusters` samples that minimise the summed distance to the nearest of them, exactly.

    Parameters
    ----------
    n_clusters : int
    metric : str
        "correlation" (1 - Pearson), "precomputed", or another metric of `scipy.spatial.distance.pdist`.
    max_nodes : int
        The limit on the branch and bound. If it is reached, `gap_` is positive.

    Attributes
    ----------
    labels_ : ndarray of shape (n_samples,)
        Clusters are numbered in the order of their first members.
    medoid_indices_ : ndarray of shape (n_clusters,)
    cluster_centers_ : ndarray of shape (n_clusters, n_features)
        The rows of `X` at `medoid_indices_`.
    objective_ : float
    gap_ : float
        The share of `objective_` by which another solution might be better: 0 when proven optimal.

    Examples
    --------
    >>> model = PMedian(n_clusters=2, metric="euclidean").fit([[0], [1], [2], [10], [11], [12]])
    >>> model.medoid_indices_, model.objective_, model.gap_
    (array([1, 4]), 4.0, 0.0)
    """

    def __init__(self, n_clusters: int = 9, *, metric: str = "correlation", max_nodes: int = MAX_NODES) -> None:
        self.n_clusters = n_clusters
        self.metric = metric
        self.max_nodes = max_nodes

    def fit(self, X: ArrayLike, y: None = None) -> Self:
        """Cluster the rows of `X`: profiles, or a square matrix of distances if "precomputed"."""
        rows = validate_data(self, X, dtype=np.float64)
        check_size(len(rows))
        if self.metric == "precomputed":
            distance = rows
        elif self.metric == "correlation":
            distance = correlation_distance(rows)
        else:
            distance = squareform(pdist(rows, self.metric))
        solution = Problem(distance, self.n_clusters, self.max_nodes).solve()
        self.labels_, self.medoid_indices_ = solution.labels, solution.medoid_indices
        self.objective_, self.gap_ = solution.objective, solution.gap
        self.cluster_centers_ = rows[self.medoid_indices_]
        return self

    def predict(self, X: ArrayLike) -> np.ndarray:
        """The nearest median's cluster. If "precomputed", `X` holds distances to the training samples."""
        check_is_fitted(self)
        rows = validate_data(self, X, dtype=np.float64, reset=False)
        if self.metric == "precomputed":
            return rows[:, self.medoid_indices_].argmin(axis=1)
        distance = cdist(rows, self.cluster_centers_, self.metric)
        if np.isnan(distance).any():
            raise InputError(f"row {np.isnan(distance).any(axis=1).argmax()} has no {self.metric} distance")
        return distance.argmin(axis=1)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.pairwise = self.metric == "precomputed"
        return tags
