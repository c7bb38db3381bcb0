"""The kernel methods as scikit-learn estimators."""

import numpy as np

from chemocast.estimators import GappyRegressor, check_counts, seed_from
from chemocast.kernel.kbmtl import TOLERANCE, fit_kbmtl


class KBMTL(GappyRegressor):
    """Kernelized Bayesian multitask learning (Goenen and Margolin 2014), with a Gaussian kernel.

    Parameters
    ----------
    n_components : int
        The dimension of the subspace that the responses share.
    n_iterations : int
        Rounds of variational updates.
    tolerance : float
        How far the precisions may drift before a covariance is inverted again. 0 inverts it in every round.
    random_state : int, RandomState or None
    """

    def __init__(
        self,
        n_components: int = 20,
        *,
        n_iterations: int = 200,
        tolerance: float = TOLERANCE,
        random_state: int | np.random.RandomState | None = 0,
    ) -> None:
        self.n_components = n_components
        self.n_iterations = n_iterations
        self.tolerance = tolerance
        self.random_state = random_state

    def _fit(self, features: np.ndarray, response: np.ndarray) -> None:
        check_counts(n_components=self.n_components, n_iterations=self.n_iterations)
        self.model_ = fit_kbmtl(
            features,
            response,
            self.n_components,
            self.n_iterations,
            self.tolerance,
            seed_from(self.random_state),
        )

    def _predict(self, features: np.ndarray) -> np.ndarray:
        return self.model_.predict(features)
