"""What the scikit-learn regressors share: responses with any number of columns and with gaps."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, MultiOutputMixin, RegressorMixin
from sklearn.metrics import r2_score
from sklearn.utils.validation import check_array, check_consistent_length, check_is_fitted, validate_data

from chemocast.errors import InputError


class GappyRegressor(MultiOutputMixin, RegressorMixin, BaseEstimator):
    """A regressor whose responses may hold NaN. A subclass gives `_fit` and `_predict` on plain matrices."""

    _features: dict[str, Any] = {"dtype": [np.float64, np.float32]}  # noqa: RUF012 (never changed)

    def fit(self, X: ArrayLike, y: ArrayLike) -> Any:
        """Learn from `X` (samples by features) and `y` (samples, or samples by responses; NaN if unmeasured)."""
        wanted = {"ensure_2d": False, "dtype": np.float64, "ensure_all_finite": "allow-nan"}
        features, response = validate_data(self, X, y, validate_separately=(self._features, wanted))
        check_consistent_length(features, response)
        self._flat = response.ndim == 1
        response = response.reshape(len(response), -1)
        empty = np.flatnonzero(np.isnan(response).all(axis=0))
        if empty.size:
            raise InputError(f"column {empty[0]} of y is all NaN, so there is nothing to learn from")
        self.n_outputs_ = response.shape[1]
        self._fit(features, response)
        return self

    def predict(self, X: ArrayLike) -> np.ndarray:
        """Predict every response for the rows of `X`, in the shape of the training responses."""
        check_is_fitted(self)
        predicted = self._predict(validate_data(self, X, reset=False, **self._features))
        return predicted[:, 0] if self._flat else predicted

    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """R squared on the measured values, averaged over the responses that have at least two."""
        predicted = self.predict(X).reshape(-1, self.n_outputs_)
        truth = check_array(y, ensure_2d=False, ensure_all_finite="allow-nan").reshape(predicted.shape)
        weights = np.ones(len(truth)) if sample_weight is None else np.asarray(sample_weight)
        scores = [
            r2_score(truth[rows, j], predicted[rows, j], sample_weight=weights[rows])
            for j, rows in enumerate(~np.isnan(truth).T)
            if rows.sum() > 1
        ]
        return float(np.mean(scores)) if scores else np.nan

    def _fit(self, features: np.ndarray, response: np.ndarray) -> None:
        raise NotImplementedError

    def _predict(self, features: np.ndarray) -> np.ndarray:
        raise NotImplementedError


def seed_from(random_state: int | np.random.RandomState | None) -> int:
    """One integer seed from any of the forms that scikit-learn allows."""
    if isinstance(random_state, int | np.integer):
        return int(random_state)
    return int((random_state or np.random.RandomState()).randint(2**31))


def check_counts(**counts: object) -> None:
    """Refuse a setting that is not a positive integer."""
    for name, value in counts.items():
        if not isinstance(value, int | np.integer) or value < 1:
            raise InputError(f"{name} must be a positive integer, not {value!r}")
