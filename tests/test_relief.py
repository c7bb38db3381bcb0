import numpy as np
import pytest
from oracles import relief as literal

from chemocast import rrelieff
from chemocast.forest.relief import best_features


def test_worked_example():
    x, y = np.array([(0, 3), (1, 0), (3, 4), (6, 1), (10, 2)]), np.array([0, 1, 2, 5, 9])
    assert rrelieff(x, y, 2) == pytest.approx([0.139590, -0.065424], abs=1e-6)


@pytest.mark.parametrize("seed", range(8))
def test_matches_the_literal_version_with_gaps_twins_and_constants(seed):
    random = np.random.default_rng(seed)
    n = random.integers(8, 50)
    x, y = random.normal(size=(n, 300)), random.normal(size=(n, 5))
    x[1], x[:, 0] = x[0], 1
    y[:, 2:][random.random((n, 3)) < 0.3] = np.nan
    weights = rrelieff(x, y)
    np.testing.assert_allclose(weights, [literal.rrelieff(x, drug) for drug in y.T], atol=1e-12)
    assert (best_features(weights, 300)[:, -1] == 0).all()


def test_a_constant_drug_has_no_weights():
    assert np.isnan(rrelieff(np.eye(4), np.ones(4))).all()
