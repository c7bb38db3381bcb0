"""The forest as a scikit-learn estimator."""

from numbers import Real

import numpy as np
from joblib import effective_n_jobs

from chemocast.errors import InputError
from chemocast.estimators import GappyRegressor, check_counts, seed_from
from chemocast.forest.alpha import choose_alpha
from chemocast.forest.costs import CRITERIA
from chemocast.forest.ensemble import Grower, Settings


class MultivariateForest(GappyRegressor):
    """A random forest for any number of responses, which may have gaps (Haider et al. 2015).

    Parameters
    ----------
    criterion : {"copula", "mahalanobis", "squared_error"}
        The node cost. "copula" (CMRF) is D1 + alpha D2: the distance between the node's copula and the
        training set's, and the sum of squares of the standardised responses. "mahalanobis" (VMRF) is the
        sum of squares of the whitened responses. "squared_error" on one response is the plain forest.
    alpha : float, "grid" or "pareto"
        The weight of D2. The two words choose it on an inner split of the training samples.
    n_estimators : int
    max_features : int, float, "sqrt", "log2" or None
        Features drawn at each node: a count, a share, a function of their number, or all.
    min_samples_leaf : int
        The fewest distinct training samples in a leaf.
    max_thresholds : int or None
        The copula cost tries this many evenly spaced thresholds of each feature; None tries every one,
        as the other costs always do.
    bootstrap : bool
    max_samples : float
        The size of each bootstrap sample, as a share of the training set.
    n_jobs : int or None
        Threads; -1 uses every core. The result does not depend on it.
    random_state : int, RandomState or None

    Attributes
    ----------
    alpha_ : float
        The alpha that was used.
    feature_importances_ : ndarray of shape (n_features,)
        The number of splits on each feature, scaled so that the largest is 1.
    trees_ : chemocast.forest.ensemble.Trees

    Examples
    --------
    >>> X = np.random.default_rng(0).normal(size=(200, 5))
    >>> Y = np.column_stack([X[:, 2], X[:, 2] ** 2])
    >>> int(MultivariateForest().fit(X, Y).feature_importances_.argmax())
    2
    """

    def __init__(
        self,
        criterion: str = "copula",
        *,
        alpha: float | str = 1.0,
        n_estimators: int = 150,
        max_features: float | str | None = 10,
        min_samples_leaf: int = 5,
        max_thresholds: int | None = 16,
        bootstrap: bool = True,
        max_samples: float = 1.0,
        n_jobs: int | None = 1,
        random_state: int | np.random.RandomState | None = 0,
    ) -> None:
        self.criterion = criterion
        self.alpha = alpha
        self.n_estimators = n_estimators
        self.max_features = max_features
        self.min_samples_leaf = min_samples_leaf
        self.max_thresholds = max_thresholds
        self.bootstrap = bootstrap
        self.max_samples = max_samples
        self.n_jobs = n_jobs
        self.random_state = random_state

    def _fit(self, features: np.ndarray, response: np.ndarray) -> None:
        grower = Grower.prepare(features, response, self._settings(features.shape[1]))
        self.alpha_ = choose_alpha(grower, self.alpha)
        self.trees_ = grower.grow(self.alpha_)
        self.feature_importances_ = self.trees_.importances(features.shape[1])

    def _predict(self, features: np.ndarray) -> np.ndarray:
        return self.trees_.predict(features, effective_n_jobs(self.n_jobs))

    def _settings(self, p: int) -> Settings:
        if self.criterion not in CRITERIA:
            raise InputError(f"criterion must be one of {CRITERIA}, not {self.criterion!r}")
        if self.alpha not in ("grid", "pareto") and not (isinstance(self.alpha, Real) and 0 <= self.alpha < np.inf):
            raise InputError(f'alpha must be "grid", "pareto" or a number from 0 up, not {self.alpha!r}')
        if not (isinstance(self.max_samples, Real) and 0 < self.max_samples <= 1):
            raise InputError(f"max_samples must be a share above 0 and at most 1, not {self.max_samples!r}")
        named: dict[object, int] = {None: p, "sqrt": int(p**0.5), "log2": max(1, int(np.log2(p)))}
        drawn = named.get(self.max_features, self.max_features)
        if isinstance(drawn, float) and 0 < drawn <= 1:
            drawn = max(1, int(drawn * p))
        check_counts(
            n_estimators=self.n_estimators,
            max_features=drawn,
            min_samples_leaf=self.min_samples_leaf,
            max_thresholds=1 if self.max_thresholds is None else self.max_thresholds,
        )
        return Settings(
            self.criterion,
            self.n_estimators,
            int(drawn or p),
            self.min_samples_leaf,
            self.max_thresholds,
            self.bootstrap,
            self.max_samples,
            effective_n_jobs(self.n_jobs),
            seed_from(self.random_state),
        )
