import numpy as np
import pandas as pd
import pytest
from oracles.pmedian import brute_force, plain_milp, read_orlib
from scipy.spatial.distance import pdist, squareform
from sklearn.utils.estimator_checks import parametrize_with_checks

from chemocast import PMedian, consensus_path
from chemocast.arrays import column_means, fill_gaps
from chemocast.clustering.distance import correlation_distance
from chemocast.data import nci60
from chemocast.errors import InputError


def distances(random, n, kind):
    if kind == "correlation":
        return correlation_distance(random.normal(size=(n, 5)))
    if kind == "tied":  # whole numbers, with identical samples
        return squareform(pdist(random.integers(0, 3, (n, 2)), "cityblock"))
    scale = {"asymmetric": 1, "tiny": 1e-9, "huge": 1e9}[kind]
    return scale * random.random((n, n)) * (1 - np.eye(n))


KINDS = ["correlation", "tied", "asymmetric", "tiny", "huge"]


def assert_valid(solution, first, second, k, optimum):
    joins = solution.medoid_indices[solution.labels]
    assert list(solution.labels[solution.medoid_indices]) == list(range(k))
    assert second[np.arange(len(joins)), joins].sum() == pytest.approx(solution.objective)
    assert first[np.arange(len(joins)), joins].sum() <= solution.mu * optimum * (1 + 1e-8)


@pytest.mark.parametrize("seed", range(100))
def test_path_matches_brute_force(seed):
    random = np.random.default_rng(seed)
    n = random.integers(2, 9)
    k = random.integers(1, min(n, 4) + 1)
    first, second = (distances(random, n, random.choice(KINDS)) for _ in range(2))
    path = consensus_path(first, second, k, step=0.2)
    objectives = [solution.objective for solution in path]
    np.testing.assert_allclose(objectives, brute_force(first, second, k, [s.mu for s in path]), rtol=1e-8)
    (optimum,), (end,) = brute_force(first, first, k, [1]), brute_force(second, second, k, [1])
    for solution in path:
        assert_valid(solution, first, second, k, optimum)
        assert solution.gap == 0
    if optimum > 0:
        assert [value <= end * (1 + 1e-8) for value in objectives] == [False] * (len(path) - 1) + [True]
    else:
        assert len(path) == 1


@pytest.mark.parametrize("kind", ["correlation", "tied", "asymmetric"])
def test_path_matches_the_plain_milp(kind):
    random = np.random.default_rng(1)
    first, second = distances(random, 24, kind), distances(random, 24, kind)
    optimum, _ = plain_milp(first, 4)
    for solution in consensus_path(first, second, 4, step=0.4)[:4]:
        assert solution.objective == pytest.approx(plain_milp(second, 4, first, solution.mu * optimum)[0])


def test_a_limit_gives_an_honest_gap():
    random = np.random.default_rng(0)
    first, second = (distances(random, 60, "asymmetric") for _ in range(2))
    exact = {solution.mu: solution.objective for solution in consensus_path(first, second, 5, step=1)}
    stopped = consensus_path(first, second, 5, step=1, max_nodes=1)
    assert any(solution.gap > 0 for solution in stopped)
    for solution in stopped[1:]:
        assert solution.objective * (1 - solution.gap) <= exact.get(solution.mu, min(exact.values())) + 1e-9


def test_a_tiny_first_optimum_does_not_take_thousands_of_steps():
    random = np.random.default_rng(0)
    first = squareform(pdist(np.repeat(np.eye(3), 4, axis=0) + 1e-9 * random.random((12, 3))))
    second = distances(random, 12, "correlation")
    path = consensus_path(first, second, 3)
    assert len(path) < 130
    assert path[-1].objective == pytest.approx(PMedian(3, metric="precomputed").fit(second).objective_)


@pytest.mark.parametrize("name", ["scherf", "liu"])
def test_nci60_optima(name, mirror, reference):
    panel = getattr(nci60, name)(mirror)
    response = fill_gaps(panel.response, column_means(panel.response))
    optima = pd.read_csv(reference / "nci60/optima.csv").query("dataset == @name").groupby("problem")
    spaces = {"gene": panel.features, "drug": response, "joint": np.hstack([panel.features, response])}
    for problem, profiles in spaces.items():
        model = PMedian(9).fit(profiles)
        assert (model.objective_, model.gap_) == (
            pytest.approx(optima.get_group(problem).objective.item(), abs=1e-6),
            0,
        )
    genes, drugs = correlation_distance(panel.features), correlation_distance(response)
    for problem, path in {"g-d": consensus_path(genes, drugs), "d-g": consensus_path(drugs, genes)}.items():
        found = [(solution.mu, solution.objective) for solution in path]
        np.testing.assert_allclose(found, optima.get_group(problem)[["mu", "objective"]], atol=1e-6)
        assert not any(solution.gap for solution in path)


@pytest.mark.parametrize("number", range(1, 40, 2))
def test_published_optima_of_or_library(number, mirror, reference):
    distance, p = read_orlib(mirror / f"pmed{number}.txt")
    model = PMedian(p, metric="precomputed").fit(distance)
    optima = pd.read_csv(reference / "orlib/optima.csv", index_col=0).optimum
    assert (model.objective_, model.gap_) == (optima[f"pmed{number}"], 0)


@pytest.mark.parametrize(
    ("matrix", "k", "message"),
    [
        (1 - np.eye(3), 4, "4 clusters of 3 samples"),
        (1 - np.eye(3), 0, "positive integer"),
        (np.ones((3, 3)), 2, "itself"),
        (np.eye(3) - 1, 2, "negative"),
        (np.zeros((3, 2)), 2, "square"),
        (np.full((3, 3), np.inf), 2, "infinite"),
        (np.broadcast_to(0.0, (3001, 3001)), 2, "at most 3000"),
    ],
)
def test_bad_input_is_named(matrix, k, message):
    with pytest.raises(InputError, match=message):
        consensus_path(matrix, matrix, k)


@parametrize_with_checks([PMedian(3, metric="euclidean")])
def test_estimator_contract(estimator, check):
    check(estimator)
