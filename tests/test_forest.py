import numpy as np
import pytest
from oracles import forest as literal
from scipy.stats import rankdata
from sklearn.tree import DecisionTreeRegressor
from sklearn.utils.estimator_checks import parametrize_with_checks

from chemocast import MultivariateForest
from chemocast.errors import InputError
from chemocast.forest.alpha import GRID, first_splits, fit_frontier
from chemocast.forest.copula import training_copulas
from chemocast.forest.costs import CRITERIA, whiten
from chemocast.forest.ensemble import Grower, Settings
from chemocast.forest.ranks import dense_ranks


def problem(seed, n=60, p=3, r=2, gaps=0.0):
    random = np.random.default_rng(seed)
    x = random.normal(size=(n, p))
    x[:, 0] = x[:, 0].round(1)  # ties
    y = (x[:, :1] + x[:, 1:2] + random.normal(size=(n, r))) * np.arange(1, r + 1)
    y[:, -1] = y[:, -1] ** 2
    y[random.random(y.shape) < gaps] = np.nan
    return x, y


@pytest.mark.parametrize(
    ("criterion", "r", "gaps", "alpha"),
    [
        ("squared_error", 1, 0, 1),
        ("squared_error", 3, 0, 1),
        ("squared_error", 2, 0.3, 1),
        ("mahalanobis", 2, 0, 1),
        ("mahalanobis", 4, 0, 1),
        ("copula", 2, 0, 0.1),
        ("copula", 2, 0, 1),
        ("copula", 2, 0.2, 1),
        ("copula", 3, 0, 0.3),
        ("copula", 4, 0.2, 0.3),
    ],
)
def test_every_split_and_leaf_follows_the_equations(criterion, r, gaps, alpha):
    x, y = problem(r, r=r, gaps=gaps)
    grower = Grower.prepare(x, y, Settings(criterion, n_estimators=1, max_thresholds=None, seed=r))
    trees = grower.grow(alpha)
    nodes = [(0, np.repeat(np.arange(len(x)), grower.bootstraps()[0].astype(int)), np.nanmean(y, axis=0))]
    for node, rows, parent in nodes:
        means = np.ma.masked_invalid(y[rows]).mean(axis=0).filled(parent)
        costs = literal.split_costs(criterion, x, y, rows, alpha, min_leaf=5)
        feature, threshold, target = trees.feature[node], trees.threshold[node], trees.target[node]
        if feature < 0:
            assert not costs
            np.testing.assert_allclose(trees.values[target], means)
        else:
            assert costs[feature, threshold] == pytest.approx(min(costs.values()), rel=1e-10)
            left = x[rows, feature] <= threshold
            nodes += [(target, rows[left], means), (target + 1, rows[~left], means)]
    assert len(nodes) > 5


@pytest.mark.parametrize("seed", range(10))
def test_squared_error_matches_scikit_learns_tree(seed):
    x, y = problem(seed, n=300, p=6, r=1 + seed % 3)
    x = x.astype(np.float32)
    ours = MultivariateForest("squared_error", n_estimators=1, max_features=None, bootstrap=False).fit(x, y)
    theirs = DecisionTreeRegressor(min_samples_leaf=5).fit(x, y)
    np.testing.assert_allclose(ours.predict(x), theirs.predict(x).reshape(y.shape))


def test_a_large_panel_whose_small_nodes_are_sorted_the_other_way_matches_too():
    x, y = problem(0, n=4000, p=2)
    x = x.astype(np.float32)
    ours = MultivariateForest("squared_error", n_estimators=1, max_features=None, bootstrap=False).fit(x, y)
    np.testing.assert_allclose(ours.predict(x), DecisionTreeRegressor(min_samples_leaf=5).fit(x, y).predict(x))


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize(("n", "threads"), [(1, 1), (70, 3), (2000, 2)])
def test_ranks_are_scipys_even_where_values_differ_in_their_last_bit(n, threads, dtype):
    random = np.random.default_rng(n)
    close = 1 + random.integers(-9, 9, (n, 20)) * np.finfo(dtype).eps
    extremes = random.choice([0.0, -0.0, 5e-324, -5e-324, 1e-40, 3e38, -3e38], (n, 5))
    x = np.hstack([random.normal(size=(n, 40)), close, -close, extremes]).astype(dtype)
    np.testing.assert_array_equal(dense_ranks(x, threads).T, rankdata(x, "dense", axis=0) - 1)


@pytest.mark.parametrize("n", [7, 1000, 52_429, 65_535])
def test_single_precision_puts_every_sample_in_the_right_cell_of_the_copula(n):
    y = np.random.default_rng(0).normal(size=(n, 2)) @ [[1, 1], [0, 1]]
    np.testing.assert_allclose(training_copulas(y, np.random.default_rng(0)).roots[0], literal.copula(y), rtol=1e-12)


def test_default_thresholds_are_evenly_spaced():
    x, y = problem(0, n=200, p=2)
    grower = Grower.prepare(x[:, 1:], y, Settings(n_estimators=1, bootstrap=False))
    costs = list(literal.split_costs("copula", x[:, 1:], y, np.arange(200), 1, min_leaf=5).items())
    tried = [costs[int((t + 0.5) * len(costs) / 16)] for t in range(16)]
    assert grower.grow().threshold[0] == min(tried, key=lambda item: item[1])[0][1]


def test_copula_ignores_increasing_transforms_and_invents_no_dependence_from_ties():
    def root(y):
        return training_copulas(y, np.random.default_rng(0)).roots.reshape(10, 10)

    _, y = problem(0)
    np.testing.assert_array_equal(root(y), root(np.exp(y / 9)))
    assert np.abs(root(np.ones((2000, 2))) - np.outer(literal.MIDPOINTS, literal.MIDPOINTS)).max() < 0.02


def test_whitening_fills_a_gap_with_its_conditional_mean():
    scores = np.random.default_rng(0).multivariate_normal([0, 0], [[1, 0.8], [0.8, 1]], 5000)
    scores = (scores - scores.mean(axis=0)) / scores.std(axis=0)
    scores[:2] = [[1, np.nan], [1, np.corrcoef(scores.T)[0, 1]]]
    white = whiten(scores)
    np.testing.assert_allclose(white[0], white[1], atol=0.01)
    np.testing.assert_allclose(np.cov(white.T), np.eye(2), atol=0.01)


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize("seed", range(8))
def test_awkward_responses_give_predictions_within_their_range(criterion, seed):
    random = np.random.default_rng(seed)
    x, y = problem(seed, n=random.integers(12, 90), r=random.choice([2, 3, 7, 40]), gaps=random.choice([0, 0.5]))
    y[0] = 1
    y[:, 0] = [y[:, 0], y[:, 1], 0.1, y[:, 0].clip(max=0)][seed % 4]  # a twin, a constant, ties
    x[:, 2] = 1
    predicted = MultivariateForest(criterion, n_estimators=10, min_samples_leaf=1 + seed % 3).fit(x, y).predict(x)
    assert (predicted >= np.nanmin(y, axis=0) - 1e-9).all()
    assert (predicted <= np.nanmax(y, axis=0) + 1e-9).all()


@pytest.mark.parametrize("criterion", CRITERIA)
def test_seed_alone_decides_the_forest_and_it_finds_the_drivers(criterion):
    x, y = problem(0, n=300, p=20)
    one, two, other = (
        MultivariateForest(criterion, n_jobs=j, random_state=s).fit(x, y) for j, s in [(1, 0), (2, 0), (1, 1)]
    )
    np.testing.assert_array_equal(one.predict(x), two.predict(x))
    assert not np.array_equal(one.predict(x), other.predict(x))
    assert set(np.argsort(-one.feature_importances_)[:2]) == {0, 1}
    assert one.feature_importances_.max() == 1


def test_first_split_candidates_are_the_literal_d1_and_d2():
    x, y = problem(0, n=40, p=2)
    settings = Settings(n_estimators=1, bootstrap=False, max_thresholds=None)
    ((left, right),) = first_splits(Grower.prepare(x, y, settings))
    costs = literal.split_costs("copula", x, y, np.arange(40), 0.5, min_leaf=5)
    np.testing.assert_allclose(np.sort((left.points + right.points) @ [1, 0.5]), sorted(costs.values()))


def test_frontier_of_two_known_lines():
    points = np.array([[0, 10], [1, 6], [2, 2], [4, 1], [6, 0], [3, 3], [2, 9], [6, 0]], float)
    frontier = fit_frontier(points)
    assert list(frontier.optimal) == [0, 1, 2, 3, 4]
    assert frontier.alphas == pytest.approx([0.25, 2])


@pytest.mark.parametrize("rule", ["grid", "pareto"])
def test_a_chosen_alpha_is_the_one_used(rule):
    x, y = problem(0, n=100)
    model = MultivariateForest(alpha=rule, n_estimators=20).fit(x, y)
    assert (model.alpha_ in GRID) == (rule == "grid")
    same = MultivariateForest(alpha=model.alpha_, n_estimators=20).fit(x, y)
    np.testing.assert_array_equal(model.predict(x), same.predict(x))


@pytest.mark.parametrize(
    "setting", [{"criterion": "gini"}, {"alpha": -1}, {"alpha": "best"}, {"max_features": 0}, {"n_estimators": 1.5}]
)
def test_bad_settings_are_named(setting):
    with pytest.raises(InputError, match=next(iter(setting))):
        MultivariateForest(**setting).fit(*problem(0))


@parametrize_with_checks([MultivariateForest(criterion, n_estimators=20) for criterion in CRITERIA])
def test_estimator_contract(estimator, check):
    check(estimator)
