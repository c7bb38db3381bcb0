"""Degenerate data give a right answer or a message that names the cause."""

from dataclasses import replace

import numpy as np
import pytest
from studies import QUICK, design, evaluate, small_panel

from chemocast.errors import InputError
from chemocast.evaluation.registry import METHODS
from chemocast.report.results import where


@pytest.mark.parametrize("method", METHODS)
def test_twins_constants_ties_and_rare_classes(method):
    panel = small_panel(samples=32, drugs=8)
    panel.features[1:4], panel.response[1:4] = panel.features[0], panel.response[0]
    panel.features[:, 5:9] = 0.1
    panel.response[:, 2] = 7  # constant
    panel.response[:, 3] = np.where(np.arange(32) == 9, 1, 8)  # constant in one training fold, which lacks a class
    panel.response[:, 4] = panel.response[:, 4].clip(min=np.quantile(panel.response[:, 4], 0.85))
    panel.response[3:, 5] = np.nan
    tables = evaluate(panel, [method])
    assert list(tables["unscored"].drug) == list(panel.drugs[[2, 5]])
    assert np.isfinite(tables["scores"][["value", "low", "high"]]).all(axis=None)


@pytest.mark.parametrize("method", [name for name, method in METHODS.items() if method.kind == "clustering"])
def test_more_clusters_than_samples(method):
    with pytest.raises(InputError, match="cannot make 31 clusters of 30 samples"):
        evaluate(small_panel(), [method], settings={"network": {"clusters": 31}})


def test_a_sample_without_a_profile_is_named():
    panel = small_panel()
    panel.features[7] = 1
    with pytest.raises(InputError, match="'line8' has the same value for every gene"):
        evaluate(panel, ["pmedian"])


def test_nothing_to_score():
    with pytest.raises(InputError, match="no drug can be scored: the same response"):
        evaluate(replace(small_panel(), response=np.ones((40, 6))), ["mean"])


def test_an_unknown_drug_gets_a_suggestion():
    with pytest.raises(InputError, match="did you mean 'linear_a'"):
        evaluate(small_panel(), ["mean"], {**design(), "drug_sets": {"mine": {"drugs": ["Linear_a"]}}})


def test_the_number_of_clusters_can_come_from_the_data():
    tables = evaluate(small_panel(genes=120, drugs=20), ["pmedian"], settings={"network": {"clusters": "auto"}})
    assert set(tables["fits"].clusters) == {4}


def test_the_tissue_mean_finds_what_tissues_hold_and_falls_back_for_a_new_tissue():
    scores = where(evaluate(small_panel(drugs=15), ["tissue_mean"])["scores"], metric="pearson").set_index("drug").value
    assert scores.filter(like="cluster").median() > 0.7
    assert (
        where(evaluate(small_panel(), ["tissue_mean"], design(kind="by_tissue"))["scores"], metric="pearson").value == 0
    ).all()


def test_a_gap_reaches_the_scores_and_the_comparisons():
    random = np.random.default_rng(0)
    panel = replace(small_panel(80, 300), features=random.normal(size=(80, 300)), response=random.normal(size=(80, 6)))
    settings = {**QUICK, "network": {"clusters": 6}, "consensus_dg": {"max_nodes": 1, "step": 3}}
    tables = evaluate(panel, ["majority", "consensus_dg"], design(folds=2), settings)
    assert where(tables["scores"], method="consensus_dg").gap.max() > 0
    assert tables["comparisons"].gap.max() == tables["scores"].gap.max()
