from dataclasses import replace

import numpy as np
import pytest
from sklearn.kernel_ridge import KernelRidge
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.utils.estimator_checks import parametrize_with_checks

from chemocast import MultitaskKernelRegressor
from chemocast.arrays import column_correlations, shrunk_precision, unit_columns
from chemocast.data.across import across_studies
from chemocast.data.example import example
from chemocast.kernel.gaussian import GaussianKernel
from chemocast.kernel.ridge import PENALTIES, ridge_by_drug, tuned_ridge


def test_ridge_picks_the_penalty_of_least_literal_leave_one_out_error():
    random = np.random.default_rng(0)
    x = random.normal(size=(25, 4))
    y, (_, gram) = x[:, :2] + [0.1, 2] * random.normal(size=(25, 2)), GaussianKernel.fit(x)
    literal = np.array(
        [cross_val_predict(KernelRidge(p, kernel="precomputed"), gram, y, cv=LeaveOneOut()) for p in PENALTIES]
    )
    best = ((literal - y) ** 2).sum(axis=1).argmin(axis=0)
    weights, held_out = tuned_ridge(*np.linalg.eigh(gram), y)
    assert best[0] < best[1]
    for drug in range(2):
        np.testing.assert_allclose(held_out[:, drug], literal[best[drug], :, drug])
        np.testing.assert_allclose(
            weights[:, drug], KernelRidge(PENALTIES[best[drug]], kernel="precomputed").fit(gram, y[:, drug]).dual_coef_
        )


def test_a_drug_with_few_lines_borrows_from_related_ones_and_a_sparse_marker_is_found():
    random = np.random.default_rng(0)
    x = random.normal(size=(600, 200))
    shared = x[:, :60].sum(axis=1, keepdims=True) / 60**0.5
    truth = np.hstack([shared + 0.3 * random.normal(size=(600, 5)), x[:, -1:] + 0.3 * random.normal(size=(600, 1))])
    y = truth[:200].copy()
    y[30:, 0] = np.nan
    kernel, gram = GaussianKernel.fit(x[:200])
    alone = column_correlations(ridge_by_drug(gram, kernel.towards(x[200:]), y), truth[200:])
    ours = column_correlations(MultitaskKernelRegressor().fit(x[:200], y).predict(x[200:]), truth[200:])
    assert (ours[[0, 5]] > alone[[0, 5]] + [0.3, 0.05]).all()


@pytest.mark.parametrize("seed", range(6))
def test_awkward_data_give_finite_predictions_on_the_responses_scale(seed):
    random = np.random.default_rng(seed)
    x, y = random.normal(size=(random.integers(4, 40), 12)), random.normal(size=(40, 5))
    y = y[: len(x)]
    x[1], x[:, 0], y[:, 0], y[1:, 1], y[:, 2] = x[0], 1, 0.1, np.nan, y[:, 2] > 1
    predicted = MultitaskKernelRegressor().fit(x, y).predict(x + 0.1)
    np.testing.assert_allclose(predicted[:, :2], np.tile(y[0, :2], (len(x), 1)))
    rescaled = MultitaskKernelRegressor().fit(4 * x, 1024 * y).predict(4 * (x + 0.1))
    np.testing.assert_allclose(rescaled, 1024 * predicted, atol=1e-4)


def test_across_studies_the_test_studys_lines_leave_training_and_directions_agree():
    whole = example(60, 30, 6)
    test = whole.with_samples(np.arange(40, 60)).with_drugs(np.array([2, 0]))
    test = replace(
        test, samples=np.char.add(np.char.upper(test.samples), "_LUNG"), drugs=np.array(["Curved-A", "other"])
    )
    joined = across_studies(
        whole, replace(test, response=-test.response, sensitive="low", features=2**test.features), None
    )
    assert list(joined.groups) == ["train"] * 40 + ["test"] * 20
    np.testing.assert_array_equal(joined.response[40:, 2], whole.response[40:, 2])
    assert np.isnan(joined.response[40:, 0]).all()
    assert not joined.comparable
    np.testing.assert_array_equal(np.sort(joined.features[0]), np.sort(joined.features[-1]))


def test_a_line_known_by_another_id_also_leaves_training():
    whole = example(60, 30, 6)
    test = replace(
        whole.with_samples(np.arange(2)), samples=np.array(["ACH-1", "ACH-2"]), aliases={"ACH-2": ["Line-7"]}
    )
    assert set(whole.samples) - set(across_studies(whole, test, None).samples) == {"line7"}


@parametrize_with_checks([MultitaskKernelRegressor()])
def test_estimator_contract(estimator, check):
    check(estimator)


@pytest.mark.parametrize("shape", [(30, 4), (4, 30)])
def test_the_shrunk_precision_is_the_plain_inverse_for_few_and_for_many_drugs(shape):
    units = unit_columns(np.random.default_rng(0).normal(size=shape))
    np.testing.assert_allclose(
        shrunk_precision(units, 0.3) @ (0.7 * units.T @ units + 0.3 * np.eye(shape[1])), np.eye(shape[1]), atol=1e-12
    )
