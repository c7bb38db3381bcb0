"""Exact p-Median, with or without a budget in a second space.

A Lagrangian search rules out nearly every assignment, and HiGHS proves the optimum among the rest.
Every limit counts nodes or arcs, so no result depends on the clock.
"""

from dataclasses import dataclass

import numpy as np

from chemocast import limits
from chemocast.clustering.distance import check_clusters, renumber
from chemocast.clustering.milp import solve_core
from chemocast.clustering.search import search
from chemocast.errors import InputError

MAX_NODES = 20_000
MAX_CORE = 60_000  # arcs; a larger core, left by a search that hit its limit, is reported as a gap
TOLERANCE = 1e-9  # relative: costs that are closer count as equal


@dataclass(frozen=True)
class Solution:
    """A clustering: sample `i` joins the sample `medoid_indices[labels[i]]`.

    `gap` is the share of `objective` by which another solution might be better: 0 when proven optimal.
    `mu` is the budget on a consensus path, as a multiple of the first space's optimum.
    """

    labels: np.ndarray
    medoid_indices: np.ndarray
    objective: float
    gap: float
    mu: float = np.inf

    @property
    def joins(self) -> np.ndarray:
        """Each sample's median."""
        return self.medoid_indices[self.labels]


class Problem:
    """The p-Median problem on one distance matrix. Each solve starts from the duals of the last."""

    def __init__(self, distance: np.ndarray, n_clusters: int, max_nodes: int = MAX_NODES) -> None:
        distance = _checked(distance)
        check_clusters(n_clusters, len(distance))
        self.n_clusters, self.max_nodes = int(n_clusters), int(max_nodes)
        self.distance = distance
        # Solvers' tolerances are absolute, so a typical distance is scaled to about 1, by an exact factor.
        self.unit = 2.0 ** np.round(np.log2(np.median(distance[distance > 0]))) if distance.any() else 1.0
        self.cost = np.ascontiguousarray(distance.T / self.unit)
        self.whole = bool((distance == np.round(distance)).all())
        self.duals = np.zeros(len(distance) + 1)

    def total(self, joins: np.ndarray) -> float:
        """The summed distance from each sample to its median."""
        return float(self.distance[np.arange(len(joins)), joins].sum())

    def solve(self) -> Solution:
        """The optimum without a budget."""
        joins = self._greedy_start()
        self.duals = np.append(self.cost[joins, np.arange(len(joins))], 0.0)
        return self._solve(np.zeros_like(self.cost), 0.0, joins)

    def solve_within(self, other: "Problem", budget: float, start: Solution) -> Solution:
        """The optimum among solutions that cost at most `budget` in `other`, as `start` does."""
        return self._solve(other.cost, budget * (1 + TOLERANCE) / other.unit, start.joins)

    def break_tie(self, other: "Problem", optimum: Solution) -> Solution:
        """The optimum among the solutions that tie with `optimum` in `other`.

        The price of so tight a budget has no bound, so the core comes from `other`'s own search.
        """
        budget = optimum.objective * (1 + TOLERANCE) / other.unit
        no_side = np.zeros_like(self.cost)
        _, arc_bounds, _ = other._search(no_side, 0.0, optimum.joins, -2 * TOLERANCE * budget)
        core = arc_bounds <= budget * (1 + TOLERANCE)
        return self._finish(other.cost, budget, core, optimum.joins, lower=0.0)

    def _solve(self, side: np.ndarray, budget: float, joins: np.ndarray) -> Solution:
        # Whole-number costs can only improve by a whole unit.
        margin = (1 - 1e-6) / self.unit if self.whole else 1e-3 * TOLERANCE * self.total(joins) / self.unit
        joins, arc_bounds, lower = self._search(side, budget, joins, margin)
        core = arc_bounds <= self.total(joins) / self.unit - margin
        return self._finish(side, budget, core, joins, lower)

    def _search(
        self, side: np.ndarray, budget: float, joins: np.ndarray, margin: float
    ) -> tuple[np.ndarray, np.ndarray, float]:
        medians, joins = np.unique(joins), joins.copy()
        arc_bounds = np.full_like(self.cost, np.inf)
        lower = search(self.cost, side, budget, medians, joins, self.duals, margin, self.max_nodes, arc_bounds)
        joins[medians] = medians  # a median with a twin still heads its own cluster
        return joins, arc_bounds, lower

    def _finish(self, side: np.ndarray, budget: float, core: np.ndarray, joins: np.ndarray, lower: float) -> Solution:
        if not core.any() or self.total(joins) == 0:
            lower = np.inf
        elif core.sum() <= MAX_CORE:
            joins, proven = solve_core(self.cost, side, budget, core, joins, self.max_nodes)
            lower = max(lower, proven)
        objective = self.total(joins)
        gap = 1 - max(lower, 0.0) * self.unit / objective if objective > 0 else 0.0
        labels = renumber(joins)
        medoids = joins[np.unique(labels, return_index=True)[1]]
        return Solution(labels, medoids, objective, gap if gap > TOLERANCE else 0.0)

    def _greedy_start(self) -> np.ndarray:
        """Add the median that saves most, K times, pricing again only those that may still lead."""
        medians = [int(self.cost.sum(axis=1).argmin())]
        nearest = self.cost[medians[0]]
        saving = np.maximum(nearest - self.cost, 0).sum(axis=1)
        saving[medians[0]] = -1
        while len(medians) < self.n_clusters:
            best = int(saving.argmax())
            now = np.maximum(nearest - self.cost[best], 0).sum()
            if now >= saving[best]:
                medians.append(best)
                nearest, now = np.minimum(nearest, self.cost[best]), -1
            saving[best] = now
        joins = np.asarray(medians)[self.cost[medians].argmin(axis=0)]
        joins[medians] = medians
        return joins


def check_size(n_samples: int) -> None:
    """Refuse a problem that is too large, before any of its matrices is made."""
    limits.check_samples("p-Median", n_samples, limits.P_MEDIAN, "k-Means")


def _checked(distance: np.ndarray) -> np.ndarray:
    shape = np.shape(distance)
    if len(shape) != 2 or shape[0] != shape[1]:
        raise InputError(f"a distance matrix must be square, not of shape {shape}")
    check_size(shape[0])
    distance = np.array(distance, dtype=np.float64)
    if not np.isfinite(distance).all():
        raise InputError("the distance matrix holds missing or infinite values")
    rounding = 1e-6 * np.abs(distance).max(initial=0)
    if (distance < -rounding).any() or (distance.diagonal() > rounding).any():
        raise InputError("distances must not be negative, and a sample's distance to itself must be 0")
    np.fill_diagonal(distance, 0)
    return np.maximum(distance, 0)
