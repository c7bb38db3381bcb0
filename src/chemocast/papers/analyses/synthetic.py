"""The synthetic example of Haider et al. 2015: two responses, one the square of the other."""

from dataclasses import replace

import numpy as np
import pandas as pd

from chemocast.forest.alpha import choose_alpha, first_splits, pareto_candidates
from chemocast.forest.ensemble import Grower, Settings

WEIGHTS = np.array([2, 4, -1.5, 1, 0, 0, 0, 0, 0, 0])
FOREST = Settings(n_estimators=100, max_features=len(WEIGHTS), max_thresholds=None, max_samples=0.8)
CRITERIA = {"cmrf": "copula", "vmrf": "mahalanobis"}
DRAWS, REPEATS = 200, 10
LEAF_SIZES = (5, 2)  # the paper's size for the real data, and a smaller one, since it gives none for this example


def draw(random: np.random.Generator, n: int = 50, noise: float = 0) -> tuple[np.ndarray, np.ndarray]:
    """Features and responses (equations 13 and 14). `noise` is a share of each response's SD."""
    features = random.standard_normal((n, len(WEIGHTS)))
    first = features @ WEIGHTS
    response = np.column_stack([first, (first - first.mean()) ** 2])
    return features, response + noise * response.std(axis=0) * random.standard_normal(response.shape)


def one_draw(seed: int) -> dict[str, pd.DataFrame]:
    """For Figures 1 to 6: the first tree of each forest, its first split, and the frontiers of every tree."""
    features, response = draw(np.random.default_rng([seed, 0]))
    nodes, samples = [], []
    for method, criterion in CRITERIA.items():
        grower = Grower.prepare(features, response, replace(FOREST, criterion=criterion, seed=seed))
        trees = grower.grow()
        first = slice(trees.roots[1])
        nodes.append(pd.DataFrame({"method": method, "feature": trees.feature[first], "left": trees.target[first]}))
        columns = {"weight": grower.bootstraps()[0], "left": features[:, trees.feature[0]] <= trees.threshold[0]}
        samples.append(pd.DataFrame(response, columns=["y1", "y2"]).assign(method=method, **columns))
    points, lines = [], []
    for tree, pair in enumerate(first_splits(Grower.prepare(features, response, replace(FOREST, seed=seed))), 1):
        for child, frontier in zip(("left", "right"), pair, strict=True):
            fitted = pd.DataFrame(frontier.lines, columns=["slope", "intercept", "start", "end"])
            lines.append(fitted.assign(tree=tree, child=child, alpha=frontier.alphas))
            if tree == 1:
                optimal = np.isin(np.arange(len(frontier.points)), frontier.optimal)
                points.append(pd.DataFrame(frontier.points, columns=["d1", "d2"]).assign(child=child, optimal=optimal))
    tables = {"nodes": nodes, "samples": samples, "points": points, "lines": lines}
    return {name: pd.concat(parts) for name, parts in tables.items()}


def importances(seed: int) -> dict[str, pd.DataFrame]:
    """For Table 2: each forest's variable importance at alpha 1, over many draws. Draw 0 is that of the figures."""
    rows, names = [], [f"x{number + 1}" for number in range(len(WEIGHTS))]
    for number in range(DRAWS):
        data = draw(np.random.default_rng([seed, number]))
        for method, criterion in CRITERIA.items():
            for leaf in LEAF_SIZES:
                settings = replace(FOREST, criterion=criterion, min_samples_leaf=leaf, seed=seed + number)
                score = Grower.prepare(*data, settings).grow().importances(len(WEIGHTS))
                found = score[:4].min() > score[4:].max()
                ordered = found and score[1] > score[0] > score[2] > score[3]
                rows.append([number, method, leaf, found, ordered, *score])
    return {"draws": pd.DataFrame(rows, columns=["draw", "method", "leaf", "top_four", "in_order", *names])}


def alpha_robustness(seed: int) -> dict[str, pd.DataFrame]:
    """For Tables H and I: alpha by the Pareto rule, with and without noise, and on parts of 350 samples."""

    def alphas(features: np.ndarray, response: np.ndarray) -> dict[str, float]:
        grower = Grower.prepare(features, response, replace(FOREST, max_thresholds=16, seed=seed))
        means = {"below_1" if alpha < 1 else "above_1": alpha for alpha in pareto_candidates(grower)}
        return {"below_1": np.nan, "above_1": np.nan, **means, "chosen": choose_alpha(grower, "pareto")}

    noisy = [
        {"draw": number + 1, "noise": noise, **alphas(*draw(np.random.default_rng([seed, number]), noise=noise))}
        for number in range(REPEATS)
        for noise in (0, 0.25)
    ]
    random = np.random.default_rng([seed, 0])
    features, response = draw(random, 350)
    parts = [random.permutation(350)[:size] for size in range(350, 0, -35)]
    subsets = [{"samples": len(rows), **alphas(features[rows], response[rows])} for rows in parts]
    return {"noise": pd.DataFrame(noisy), "subsets": pd.DataFrame(subsets)}


def copula_bounds(seed: int) -> dict[str, pd.DataFrame]:
    """For Table 1: the integral of the upper less the lower Frechet bound, by simulation and exactly."""
    random, rows = np.random.default_rng(seed), []
    for d in range(2, 7):
        u = random.random((10**6, d))
        width = u.min(axis=1) - np.maximum(u.sum(axis=1) - d + 1, 0)
        reach = 1.96 * width.std() / np.sqrt(len(u))
        rows.append([d, 1 / (d + 1) - 1 / np.prod(range(1, d + 2)), *(width.mean() + np.array([0, -reach, reach]))])
    return {
        "bounds": pd.DataFrame(rows, columns=["dimensions", "exact", "simulated", "simulated low", "simulated high"])
    }
