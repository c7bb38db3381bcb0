"""The verdict rule, and the papers' claims on results that were made to be true or false."""

from math import comb

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from chemocast.evaluation.registry import METHODS
from chemocast.papers.analyses.interactions import enrichment
from chemocast.papers.claims import judge_papers
from chemocast.papers.estimates import over_draws, over_subsamples
from chemocast.papers.verdicts import FAILS, HOLDS, INCONCLUSIVE, UNTESTABLE, Claim, Comparison, judge
from chemocast.report.results import Results
from chemocast.tables import write_tables


def comparison(t):
    """An estimate that lies `t` standard errors above 0."""
    noise = np.resize([1.0, -1.0], 100)
    return Comparison("x", over_draws(noise + t * noise.std(ddof=1) / 10), "r")


@pytest.mark.parametrize(
    ("ts", "verdict"),
    [([5], HOLDS), ([-5], FAILS), ([1], INCONCLUSIVE), ([5, 1], INCONCLUSIVE), ([5, 1, -5], FAILS), ([], UNTESTABLE)],
)
def test_the_rule(ts, verdict):
    claims = [Claim("claim", "", [comparison(t) for t in ts]), Claim("other", "", [comparison(0)])]
    assert judge(claims).verdict[0] == verdict


def test_the_rule_allows_for_the_number_of_claims_and_comparisons():
    assert judge([Claim("a", "", [comparison(2.3)])]).verdict[0] == HOLDS
    assert judge([Claim(name, "", [comparison(2.3)]) for name in "abcde"]).verdict[0] == INCONCLUSIVE
    assert judge([Claim("a", "", [comparison(2.3)] * 5)]).verdict[0] == INCONCLUSIVE


def test_wrong_verdicts_are_rare_when_nothing_differs():
    random = np.random.default_rng(0)

    def any_verdict():
        claims = [Claim(str(n), "", [Comparison("x", over_draws(random.normal(size=30)), "r")]) for n in range(5)]
        return (judge(claims).verdict != INCONCLUSIVE).any()

    assert 0.01 < np.mean([any_verdict() for _ in range(200)]) < 0.09


def test_intervals_over_subsamples_cover_a_mean():
    random, covered = np.random.default_rng(0), []
    for _ in range(400):
        lines = random.normal(size=60)
        (low,), (high,) = over_subsamples([random.permutation(lines)[:40].mean() for _ in range(50)]).interval()
        covered.append(low < 0 < high)
    assert 0.92 < np.mean(covered) < 0.98


def test_enrichment_is_matched_on_degree():
    random = np.random.default_rng(0)
    chance = np.where(np.arange(400) < 100, 0.5, 0.1)
    links = np.triu(random.random((400, 400)) < np.outer(chance, chance), 1)
    links[200:215, 200:215] = np.triu(np.ones((15, 15)), 1)
    links = sparse.csr_array((links + links.T).astype(float))
    clique, hubs = (enrichment(links, np.arange(start, start + 15), random) for start in (200, 0))
    assert (clique["interactions"], clique["p"] < 0.001) == (comb(15, 2), True)
    assert hubs["p"] > 0.05


def score(random, value, **names):
    row = {"drug": "", "protocol": "sound", "drug_set": "all", "setting": "", "selection": "", "step": np.nan}
    return {**row, "value": value, "low": value, "high": value, "gap": 0.0, "groups": 60, **names} | {
        "shifts": random.normal(0, 1e-4, 100)
    }


def nci60(random, sign, base):
    """Consensus d-g with information gain is ahead in all things if `sign` is 1, and behind if it is -1."""
    scores, fits = [], []
    for method, entry in METHODS.items():
        lead = 0.1 * sign * (method == "consensus_dg")
        if entry.kind == "classifier":
            scores.append(score(random, base, method=method, metric="accuracy"))
        settings = [("mu=1.0", 1.0), ("chosen", np.nan)] if "consensus" in method else [("", np.nan)]
        for setting, step in settings if entry.kind == "clustering" else []:
            names = {"method": method, "setting": setting, "step": step}
            index = 0.5 + 0.1 * sign * ("consensus" in method) + lead * (sign > 0)
            for selection, gain in (("ig", lead), ("cfs", 0)):  # if false, the Pareto points are the worst
                value = base + gain + 0.3 * (sign < 0 and method == "consensus_gd")
                scores.append(score(random, value, **names, selection=selection, metric="accuracy"))
            scores += [score(random, index, **names, metric=metric) for metric in ("r_gene", "r_drug")]
            for fold, readings in enumerate([""] + ["subsamples"] * 20):
                indices = dict(zip(("r_gene", "r_drug"), random.normal(index, 0.001, 2), strict=True))
                fits.append({**names, **indices, "drug_set": "all", "fold": fold, "readings": readings, "clusters": 9})
    return {"scores": pd.DataFrame(scores), "fits": pd.DataFrame(fits)}


def pairs(random, sign):
    rows = []
    for rank, method in enumerate(["kbmtl", "rf", "vmrf", "cmrf"]):
        for drug_set, lead in (("egfr", 0.02 * sign * rank), ("unrelated", -0.02 * sign * rank)):
            rows.append(score(random, 0.4 + lead, method=method, drug_set=drug_set, metric="pearson"))
            rows.append(score(random, 0.9 - lead, method=method, drug_set=drug_set, metric="nrmse"))
    return {"scores": pd.DataFrame(rows)}


@pytest.mark.parametrize(("sign", "verdict"), [(1, HOLDS), (-1, FAILS)])
def test_every_claim_follows_the_results(sign, verdict, tmp_path):
    random = np.random.default_rng(0)
    wins = pd.DataFrame(
        {"method": ["cmrf", "vmrf"] * 100, "won": np.tile([sign > 0, sign < 0], 100) ^ (random.random(200) < 0.05)}
    )
    inputs = [
        nci60(random, sign, 0.6 + 0.2 * sign),
        nci60(random, sign, 0.6),
        pairs(random, sign),
        pairs(random, sign),
        {"draws": wins.assign(leaf=5, top_four=wins.won, in_order=wins.won)},
        {"runs": wins.assign(drug_set="egfr", interactions=20 * wins.won, egfr_rank=900 - 890 * wins.won)},
    ]
    for number, tables in enumerate(inputs):
        write_tables(tmp_path / str(number), tables)
    claims = judge_papers(*(Results(tmp_path / str(number)) for number in range(len(inputs))))
    assert claims.verdict.value_counts().to_dict() == {verdict: len(claims) - 2, UNTESTABLE: 2}
