"""The kernel methods as scikit-learn estimators."""

import numpy as np

from chemocast import limits
from chemocast.estimators import GappyRegressor, check_counts, seed_from
from chemocast.kernel.kbmtl import TOLERANCE, fit_kbmtl
from chemocast.kernel.multitask import fit_multitask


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
        limits.check_samples("KBMTL", len(features), limits.KBMTL, "MultitaskKernelRegressor")
        check_counts(n_components=self.n_components, n_iterations=self.n_iterations)
        self.model_ = fit_kbmtl(
            features, response, self.n_components, self.n_iterations, self.tolerance, seed_from(self.random_state)
        )

    def _predict(self, features: np.ndarray) -> np.ndarray:
        return self.model_.predict(features)


class MultitaskKernelRegressor(GappyRegressor):
    """Kernel ridge regression for many responses with gaps, which tunes itself inside `fit`.

    It blends four models: each response alone; the principal components of all responses; the same on
    their normal scores; and each response on its own weighted marker features. Penalties come from
    leave-one-out errors, and each response's blend from held-out predictions. docs/methods.md has the details.

    Parameters
    ----------
    random_state : int, RandomState or None
        Decides the inner folds of the marker models.

    Attributes
    ----------
    blend_ : ndarray of shape (n_responses, 4)
        The weight of each of the four models.

    Examples
    --------
    >>> X = np.random.default_rng(0).normal(size=(200, 30))
    >>> Y = X[:, :2] @ [[1, 1], [1, -1]]
    >>> Y[:20, 0] = np.nan
    >>> MultitaskKernelRegressor().fit(X[:150], Y[:150]).score(X[150:], Y[150:]) > 0.9
    True
    """

    def __init__(self, *, random_state: int | np.random.RandomState | None = 0) -> None:
        self.random_state = random_state

    def _fit(self, features: np.ndarray, response: np.ndarray) -> None:
        limits.check_samples("MultitaskKernelRegressor", len(features), limits.MULTITASK_KERNEL, "MultivariateForest")
        self.model_ = fit_multitask(features, response, seed_from(self.random_state))
        self.blend_ = self.model_.blend

    def _predict(self, features: np.ndarray) -> np.ndarray:
        return self.model_.predict(features)
