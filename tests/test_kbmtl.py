import numpy as np
from oracles import kbmtl as literal
from sklearn.utils.estimator_checks import parametrize_with_checks

from chemocast import KBMTL
from chemocast.arrays import column_correlations


def planted(n):
    random = np.random.default_rng(0)
    factors = random.normal(size=(2 * n, 3))
    x = factors @ random.normal(size=(3, 30)) + random.normal(size=(2 * n, 30))
    y = factors @ random.normal(size=(3, 4))
    y = 0.9 + 0.05 * (y / y.std(axis=0) + 0.3 * random.normal(size=y.shape))  # on the scale of an AUC
    return x[:n], np.where(random.random((n, 4)) < 0.2, np.nan, y[:n]), x[n:], y[n:]


def test_matches_the_literal_updates_which_raise_the_bound():
    x, y, new, _ = planted(40)
    bounds = []
    expected = literal.kbmtl(x, y, new, r=5, iterations=30, bounds=bounds)
    np.testing.assert_allclose(KBMTL(5, n_iterations=30, tolerance=0).fit(x, y).predict(new), expected, atol=1e-8)
    assert np.diff(bounds).min() > 0


def test_the_default_tolerance_changes_predictions_by_a_negligible_amount():
    x, y, new, truth = planted(100)
    difference = KBMTL().fit(x, y).predict(new) - KBMTL(tolerance=0).fit(x, y).predict(new)
    assert 0 < np.abs(difference / truth.std(axis=0)).max() < 1e-3


def test_recovers_planted_factors():
    x, y, new, truth = planted(100)
    assert column_correlations(KBMTL().fit(x, y).predict(new), truth).min() > 0.8


@parametrize_with_checks([KBMTL(3, n_iterations=30)])
def test_estimator_contract(estimator, check):
    check(estimator)
