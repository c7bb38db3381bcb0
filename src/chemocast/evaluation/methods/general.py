"""Two general-purpose regressors from scikit-learn, one for each drug."""

import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
from sklearn.ensemble import HistGradientBoostingRegressor
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import ElasticNetCV
from sklearn.model_selection import KFold

from chemocast.arrays import gene_drug_correlations
from chemocast.evaluation.fold import Fit, Fold


def elastic_net(fold: Fold, l1_ratio: float) -> list[Fit]:
    """On all genes, with the penalty from three inner folds."""
    folds = KFold(3, shuffle=True, random_state=fold.seed)
    model = ElasticNetCV(l1_ratio=l1_ratio, alphas=15, eps=0.02, tol=1e-3, cv=folds, precompute=False)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # at penalties too small to win
        return _each_drug(fold, model, lambda _: slice(None))


def boosting(fold: Fold, genes: int, n_estimators: int, **options: Any) -> list[Fit]:
    """Gradient-boosted trees on each drug's most correlated genes."""
    strength = np.abs(gene_drug_correlations(fold.train.features, fold.train.response)).round(12)
    fixed = {"min_samples_leaf": 5, "max_features": 0.3, "max_bins": 32, "early_stopping": False}
    model = HistGradientBoostingRegressor(max_iter=n_estimators, random_state=fold.seed, **fixed, **options)
    return _each_drug(fold, model, lambda drug: np.argsort(-strength[:, drug], kind="stable")[:genes])


def _each_drug(fold: Fold, model: Any, genes_of: Callable[[int], Any]) -> list[Fit]:
    (train, new), columns = fold.standardised(), []
    for drug, response in enumerate(fold.train.response.T):
        rows, genes = ~np.isnan(response), genes_of(drug)
        mean, sd = response[rows].mean(), response[rows].std() or 1.0
        model.fit(train[rows][:, genes], (response[rows] - mean) / sd)
        columns.append(mean + sd * model.predict(new[:, genes]))
    return [Fit(np.column_stack(columns))]
