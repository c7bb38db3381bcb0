from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics
from studies import design, evaluate, fits_of, small_panel

from chemocast.errors import InputError
from chemocast.evaluation.fits import carry_forward, vote
from chemocast.evaluation.indices import pareto_points
from chemocast.evaluation.jackknife import Estimate
from chemocast.evaluation.markers import false_discovery_rates, marker_genes
from chemocast.evaluation.metrics import Truth, class_scores, value_scores
from chemocast.evaluation.protocols import READINGS
from chemocast.evaluation.splits import held_out
from chemocast.report.results import where

ORACLES = {
    "pearson": lambda y, x: stats.pearsonr(y, x).statistic,
    "spearman": lambda y, x: stats.spearmanr(y, x).statistic,
    "mae": metrics.mean_absolute_error,
    "nrmse": lambda y, x: np.sqrt(1 - metrics.r2_score(y, x)),
    "accuracy": metrics.accuracy_score,
    "balanced_accuracy": metrics.balanced_accuracy_score,
}


@pytest.mark.parametrize("metric", ORACLES)
def test_scores_and_their_jackknife_match_the_libraries(metric):
    random = np.random.default_rng(0)
    observed = random.normal(size=(50, 2)).round(1)
    predicted = (observed + random.normal(size=(50, 2))).round(1)
    if "accuracy" in metric:
        observed, predicted = (np.digitize(values, [-0.5, 0.5]).astype(float) for values in (observed, predicted))
    observed[:7, 1], group = np.nan, np.arange(50) % 20
    score = class_scores if "accuracy" in metric else value_scores
    estimate = score(Truth(observed, group, np.zeros((50, 2))), predicted)[metric]
    for drug in range(2):
        kept = [~np.isnan(observed[:, drug]) & (group != left_out) for left_out in range(-1, 20)]
        whole, *parts = (ORACLES[metric](observed[rows, drug], predicted[rows, drug]) for rows in kept)
        assert estimate.value[drug] == pytest.approx(whole)
        np.testing.assert_allclose(estimate.shifts[:20, drug], np.array(parts) - whole, atol=1e-8)


def test_the_interval_of_a_mean_is_students():
    values = np.random.default_rng(0).random((30, 1))
    estimate = value_scores(Truth(values, np.arange(30), values), 2 * values)["mae"]
    expected = stats.ttest_1samp(values[:, 0], 0)
    np.testing.assert_allclose(np.ravel(estimate.interval()), expected.confidence_interval())
    assert estimate.p[0] == pytest.approx(expected.pvalue)


def test_a_perfect_accuracy_still_has_an_interval():
    (low,), (high,) = Estimate(np.ones(1), np.zeros((10, 1)), np.array([10])).interval(scale="share")
    assert 0.5 < low < 0.75
    assert high == pytest.approx(1)


def test_the_training_mean_has_no_correlation_even_under_leave_one_out():
    scores = evaluate(small_panel(), ["mean"], design(kind="leave_one_out"))["scores"]
    assert (where(scores, metric=["pearson", "spearman"]).value == 0).all()


def test_a_comparison_is_the_difference_of_the_scores():
    tables = evaluate(small_panel(), ["mean", "rf", "vmrf"])
    scores = where(tables["scores"], metric="mae").set_index(["method", "drug"]).value
    rows = where(tables["comparisons"], metric="mae", method="vmrf", versus="rf").set_index("drug")
    np.testing.assert_allclose(rows.value, (scores["vmrf"] - scores["rf"])[rows.index], atol=1e-12)
    assert scores["rf"][""] == pytest.approx(scores["rf"].drop("").mean())


def test_drugs_that_cannot_be_scored_are_listed_and_left_out_of_the_mean():
    panel = small_panel(drugs=8)
    panel.response[:, 0], panel.response[4:, 1], panel.response[:, 2] = 0.1, np.nan, np.nan
    tables = evaluate(panel, ["rf", "svm"])
    assert set(tables["unscored"].drug) == set(panel.drugs[:3])
    assert set(tables["scores"].drug) == {"", *panel.drugs[3:]}
    assert tables["scores"][["value", "low", "high"]].notna().all(axis=None)


def test_a_sweep_that_ends_early_is_carried_forward():
    rows = [(0, 1.0, "a"), (0, 1.1, "b"), (1, 1.0, "c"), (1, 1.1, "d"), (1, 1.2, "e")]
    fits = pd.DataFrame(rows, columns=["fold", "step", "result"]).assign(
        drug_set="", method="", readings="", selection=""
    )
    carried = carry_forward(fits.assign(setting=fits.step.astype(str))).sort_values(["fold", "step"])
    assert "".join(carried.result) == "abbcde"
    assert list(carried.setting) == ["1.0", "1.1", "1.2"] * 2


def test_the_chosen_setting_has_the_highest_sum_of_indices_in_its_fold():
    for _, fold in where(fits_of(small_panel(), "stvq", design()), selection="ig").groupby("fold"):
        sums = fold.r_gene + fold.r_drug
        assert sums[fold.setting == "chosen"].item() == sums.max()


def test_the_papers_readings_leave_the_sound_scores_alone():
    panel, methods = small_panel(), ["majority", "consensus_dg", "mean", "rf"]
    sound, every = (evaluate(panel, methods, design(readings))["scores"] for readings in ((), tuple(READINGS)))
    np.testing.assert_array_equal(sound.value, where(every, protocol="sound").value)
    network = where(every, method="consensus_dg", selection="ig", metric="accuracy", drug="")
    chosen = where(network, setting="chosen").set_index("protocol").value
    assert chosen["paper_best_on_test"] == where(network, protocol="sound").dropna(subset="step").value.max()
    assert all(chosen[f"paper_{name}"] != chosen["sound"] for name in ("voted_genes", "full_table", "whole_matrix"))
    assert set(where(every, protocol="paper_first_300").method) == {"mean", "rf"}


@pytest.mark.parametrize(
    ("split", "folds", "times"),
    [({}, 4, 1), ({"repeats": 3}, 12, 3), ({"kind": "leave_one_out"}, 40, 1), ({"kind": "by_tissue"}, 4, 1)],
)
def test_splits_hold_out_every_sample_equally_often(split, folds, times):
    tests = held_out(small_panel(), design(**split)["split"], 0)
    assert len(tests) == folds
    assert list(np.bincount(np.concatenate(tests))) == [times] * 40


def test_a_split_by_group_keeps_groups_whole_and_needs_them():
    panel, split = small_panel(), design(kind="by_group")["split"]
    with pytest.raises(InputError, match="needs each sample's group"):
        held_out(panel, split, 0)
    groups = np.arange(40) // 8
    assert [set(groups[test]) for test in held_out(replace(panel, groups=groups), split, 0)] == [{g} for g in range(5)]


def test_small_helpers():
    assert vote(pd.Series([np.array([3, 1]), np.array([3, 2]), np.array([3, 0])])).to_dict() == {3: 3, 0: 1}
    assert list(pareto_points(np.array([[1, 3], [2, 2], [2, 1], [0, 0], [2, 2]]))) == [True, True, False, False, True]
    p = np.random.default_rng(0).random(50) ** 3
    np.testing.assert_allclose(false_discovery_rates(p), stats.false_discovery_control(p))


def test_markers_are_the_planted_drivers():
    panel = small_panel(samples=100)
    markers = marker_genes(panel).groupby("drug").first()
    assert list(markers.gene[["linear_a", "curved_a"]]) == ["DRIVER1", "DRIVER3"]
    assert markers.fdr["noise"] > 0.05
    gappy = pd.DataFrame(panel.features, columns=panel.genes).corrwith(pd.Series(panel.response[:, 5]))
    assert markers.r["cluster_1"] == pytest.approx(gappy[markers.gene["cluster_1"]])
