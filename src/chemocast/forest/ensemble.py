"""Grow a forest from trees, and predict with it."""

from dataclasses import dataclass, field
from typing import NamedTuple, Self

import numpy as np

from chemocast.arrays import column_means
from chemocast.compiled import kernel
from chemocast.forest.costs import Cost, node_cost
from chemocast.forest.ranks import dense_ranks
from chemocast.forest.split import FEATURE, FIRST_RIGHT, LAST_LEFT, LEAF, Problem, Rules, new_workspace
from chemocast.forest.tree import LEFT, Growth, grow_trees
from chemocast.threads import in_parts


@dataclass(frozen=True)
class Settings:
    """The settings of a forest, as counts. `MultivariateForest` documents them."""

    criterion: str = "copula"
    n_estimators: int = 150
    max_features: int = 10
    min_samples_leaf: int = 5
    max_thresholds: int | None = 16
    bootstrap: bool = True
    max_samples: float = 1.0
    threads: int = 1
    seed: int = 0


class Trees(NamedTuple):
    """All the nodes of a forest. A sample goes to `target`, or the next node if it is above `threshold`."""

    roots: np.ndarray
    feature: np.ndarray  # LEAF at a leaf, whose `target` is a row of `values`
    threshold: np.ndarray
    target: np.ndarray
    values: np.ndarray

    def predict(self, features: np.ndarray, threads: int = 1) -> np.ndarray:
        """The mean over trees of each sample's leaf."""
        predicted = np.zeros((len(features), self.values.shape[1]))
        trees = Trees(*(np.require(part, requirements=["C", "W"]) for part in self))
        features = np.require(features, np.float32 if features.dtype == np.float32 else np.float64, ["C", "W"])
        in_parts(lambda rows: _add_leaves(trees, features[rows], predicted[rows]), len(features), threads)
        return predicted / len(self.roots)

    def reading(self, columns: np.ndarray) -> Self:
        """The same trees for a wider matrix, of which they were grown on `columns`."""
        return self._replace(feature=np.where(self.feature == LEAF, LEAF, columns[self.feature]).astype(np.int32))

    def importances(self, n_features: int) -> np.ndarray:
        """The number of splits on each feature, as a share of the most used feature's."""
        counts = np.bincount(self.feature[self.feature != LEAF], minlength=n_features)
        return counts / counts.max(initial=1)


@dataclass(frozen=True)
class Grower:
    """All that does not depend on alpha, so that several forests can share it."""

    features: np.ndarray
    ranks: np.ndarray
    response: np.ndarray
    cost: Cost
    settings: Settings
    rows: np.ndarray = field(repr=False)  # the samples with a measured response

    @classmethod
    def prepare(
        cls, features: np.ndarray, response: np.ndarray, settings: Settings, ranks: np.ndarray | None = None
    ) -> Self:
        """Rank the features, unless `ranks` are given, and set up the cost. `response` may hold NaN."""
        response = np.array(response, dtype=np.float64, order="C")
        if ranks is None:
            ranks = dense_ranks(features, settings.threads)
        cost = node_cost(settings.criterion, response, np.random.default_rng([settings.seed, 0]))
        return cls(features, ranks, response, cost, settings, np.flatnonzero(~np.isnan(response).all(axis=1)))

    def bootstraps(self) -> np.ndarray:
        """How often each tree draws each sample."""
        trees, n = self.settings.n_estimators, len(self.response)
        if self.settings.bootstrap:
            size = max(1, round(self.settings.max_samples * len(self.rows)))
            draws = np.random.default_rng([self.settings.seed, 1]).choice(self.rows, (trees, size))
        else:
            draws = self.rows
        counts = np.bincount((draws + n * np.arange(trees)[:, None]).ravel(), minlength=trees * n)
        return counts.reshape(trees, n).astype(np.float64)

    def problem(self, alpha: float) -> Problem:
        """The data and settings as the kernels take them."""
        settings, targets = self.settings, np.ascontiguousarray(self.cost.targets)
        thresholds = settings.max_thresholds or len(self.response)
        alpha = alpha if len(self.cost.copulas.roots) else 1.0  # it weighs the squares against nothing
        rules = Rules(int(settings.max_features), int(settings.min_samples_leaf), int(thresholds), float(alpha))
        gaps = bool(np.isnan(targets[self.rows]).any())
        return Problem(self.ranks, self.response, column_means(self.response), targets, gaps, self.cost.copulas, rules)

    def grow(self, alpha: float = 1.0) -> Trees:
        """Each tree has its own random state, so the result does not depend on the number of threads."""
        weights, problem = self.bootstraps(), self.problem(alpha)
        states = np.random.SeedSequence([self.settings.seed, 2]).generate_state(len(weights), np.uint64)

        def grow_some(trees: slice) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
            growth = Growth.empty(weights[trees], self.response.shape[1], problem.rules.min_leaf)
            leaves = grow_trees(problem, weights[trees], states[trees], new_workspace(problem), growth)
            return growth.sizes, growth.nodes[: growth.sizes.sum()], growth.leaves[:leaves]

        batches = in_parts(grow_some, len(weights), self.settings.threads)
        sizes, nodes, leaves = (np.concatenate(parts) for parts in zip(*batches, strict=True))
        roots = np.cumsum(sizes) - sizes
        feature = np.ascontiguousarray(nodes[:, FEATURE])
        below, above = (self.features[nodes[:, side], feature].astype(np.float64) for side in (LAST_LEFT, FIRST_RIGHT))
        middle = below / 2 + above / 2
        is_leaf = feature == LEAF
        target = np.where(is_leaf, np.cumsum(is_leaf) - 1, nodes[:, LEFT] + np.repeat(roots, sizes))
        return Trees(roots, feature, np.where(middle < above, middle, below), target, leaves)


@kernel
def _add_leaves(trees: Trees, features: np.ndarray, total: np.ndarray) -> None:
    """The samples go down a tree together, a level at a time, so that none waits for another's memory or branch."""
    roots, feature, threshold, target, values = trees
    at, moving = np.empty(len(features), np.uint64), np.empty(len(features), np.uint64)
    for root in roots:
        for i in range(len(features)):
            at[i], moving[i] = root, i
        count = len(features) if feature[root] != LEAF else 0
        while count:
            level, count = count, 0
            for k in range(level):
                i = moving[k]
                at[i] = target[at[i]] + (features[i, np.uint64(feature[at[i]])] > threshold[at[i]])
                moving[np.uint64(count)] = i
                count += feature[at[i]] != LEAF
        for i in range(len(features)):
            leaf = np.uint64(target[at[i]])
            for j in range(values.shape[1]):
                total[i, j] += values[leaf, j]
