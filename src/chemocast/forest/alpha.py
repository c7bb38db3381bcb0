"""The two ways of Haider et al. 2015 to choose alpha. Both see only the training samples."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from chemocast.arrays import column_correlations
from chemocast.compiled import hot_kernel
from chemocast.forest.copula import BATCH, add_cut, children_psi, order_responses
from chemocast.forest.ensemble import Grower
from chemocast.forest.order import sort_node
from chemocast.forest.split import Problem, Workspace, list_cuts, new_workspace
from chemocast.forest.squares import load_node, score_cuts

GRID = np.geomspace(0.1, 10, 10)
INNER_TEST_SHARE = 0.3


def choose_alpha(grower: Grower, alpha: float | str) -> float:
    """`alpha` itself if it is a number; otherwise the best of the "grid" or "pareto" candidates."""
    if not isinstance(alpha, str):
        return float(alpha)
    if not len(grower.cost.copulas.roots):
        return 1.0  # without a copula term alpha changes nothing
    return best_on_inner_split(grower, GRID if alpha == "grid" else pareto_candidates(grower))


def pareto_candidates(grower: Grower) -> np.ndarray:
    """The mean of the frontiers' alphas below 1, and that of the others."""
    found = np.concatenate([frontier.alphas for pair in first_splits(grower) for frontier in pair])
    means = [side.mean() for side in (found[found < 1], found[found >= 1]) if side.size]
    return np.array(means or [1.0])


def best_on_inner_split(grower: Grower, candidates: np.ndarray) -> float:
    """The alpha whose forest predicts a random part of the training samples best, by mean correlation."""
    shuffled = np.random.default_rng([grower.settings.seed, 3]).permutation(grower.rows)
    test = shuffled[: int(INNER_TEST_SHARE * len(shuffled))]
    if len(candidates) == 1 or len(test) < 3:
        return float(np.exp(np.log(candidates).mean()))
    hidden = grower.response.copy()
    hidden[test] = np.nan
    inner = Grower.prepare(grower.features, hidden, grower.settings, grower.ranks)
    skill = [
        column_correlations(inner.grow(alpha).predict(grower.features[test]), grower.response[test]).mean()
        for alpha in candidates
    ]
    return float(candidates[np.argmax(np.round(skill, 12))])


@dataclass(frozen=True)
class Frontier:
    """The (D1, D2) of one child under every candidate split, and two lines through their Pareto frontier."""

    points: np.ndarray
    optimal: np.ndarray  # rows of `points`, by increasing D1
    lines: np.ndarray  # a row for each line: slope, intercept, first D1, last D1

    @property
    def alphas(self) -> np.ndarray:
        """-1 / slope for each line."""
        return -1 / self.lines[:, 0]


def fit_frontier(points: np.ndarray) -> Frontier:
    """Fit two lines that meet at the frontier point which leaves the least squared error."""
    order = np.lexsort(points.round(9).T[::-1])
    lowest = np.minimum.accumulate(points[order, 1].round(9))
    optimal = order[np.diff(lowest, prepend=np.inf) < 0]
    x, y = points[optimal].T

    def line(part: slice) -> tuple[float, list[float]]:
        dx, dy = x[part] - x[part].mean(), y[part] - y[part].mean()
        slope = dx @ dy / (dx @ dx)
        return ((dy - slope * dx) ** 2).sum(), [slope, y[part].mean() - slope * x[part].mean(), *x[part][[0, -1]]]

    options = [(line(slice(knee + 1)), line(slice(knee, None))) for knee in range(1, len(x) - 1)]
    best = min(options, key=lambda pair: pair[0][0] + pair[1][0], default=())
    return Frontier(points, optimal, np.array([fitted for _, fitted in best]).reshape(-1, 4))


def first_splits(grower: Grower) -> Iterator[tuple[Frontier, Frontier]]:
    """For each tree's bootstrap sample, the frontiers of the root's left and right child."""
    random = np.random.default_rng([grower.settings.seed, 4])
    problem = grower.problem(1.0)
    space, psi = new_workspace(problem), np.zeros((2, len(problem.targets)))
    measured, values = ~np.isnan(problem.targets), np.nan_to_num(problem.targets)
    for weights in grower.bootstraps():
        members = np.flatnonzero(weights).astype(np.uint32)
        moments = (np.stack([measured, values, values**2]) * weights[:, None]).transpose(1, 0, 2)
        children: list[list[np.ndarray]] = [[], []]
        for feature in grower.ranks[random.permutation(len(grower.ranks))[: problem.rules.max_features]]:
            count = _cut_psi(problem, feature, members, weights, space, psi)
            ordered, cuts = space.order.samples[: len(members)], space.cuts[:count]
            sums, sizes = np.cumsum(moments[ordered], axis=0), space.passed[: len(members)]
            sides = ((sizes[cuts], sums[cuts]), (sizes[-1] - sizes[cuts], sums[-1] - sums[cuts]))
            for child, (size, part) in enumerate(sides):
                d2 = (part[:, 2] - part[:, 1] ** 2 / np.maximum(part[:, 0], 1)).sum(axis=1)
                children[child].append(np.column_stack([6 * size * psi[child, :count], d2]))
        yield fit_frontier(np.concatenate(children[0])), fit_frontier(np.concatenate(children[1]))


@hot_kernel
def _cut_psi(
    problem: Problem, feature: np.ndarray, members: np.ndarray, weights: np.ndarray, space: Workspace, psi: np.ndarray
) -> int:
    """Sort the members by the feature, list the cuts that a tree would try, and fill both children's Psi for each."""
    order, node, rules, m = space.order, space.node, problem.rules, len(members)
    order_responses(problem.copulas, members, order, node)
    load_node(problem.targets, weights, members, space.squares)
    sort_node(feature, members, order)
    score_cuts(order, m, weights, rules.min_leaf, space.squares)
    count = list_cuts(space, m, weights, rules)
    for start in range(0, count, BATCH):
        size = min(BATCH, count - start)
        for t in range(size):
            add_cut(node, t, order.samples[:m], np.int64(space.cuts[start + t]))
        children_psi(problem.copulas, node, weights, size)
        for t in range(size):
            psi[0, start + t], psi[1, start + t] = node.psi[0, t], node.psi[1, t]
    return count
