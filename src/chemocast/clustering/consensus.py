"""Consensus p-Median: the best clustering in one space that stays near the optimum of another."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count

import numpy as np

from chemocast.clustering.pmedian import MAX_NODES, TOLERANCE, Problem, Solution
from chemocast.errors import InputError

LAST_EVEN_MU = 10.0


def consensus_path(
    first: np.ndarray, second: np.ndarray, n_clusters: int = 9, step: float = 0.1, max_nodes: int = MAX_NODES
) -> list[Solution]:
    """Solve the consensus p-Median for mu = 1, 1 + step, ... (Fersini et al. 2014, equations 18 to 23).

    Each solution minimises the cost in `second` among those whose cost in `first` is at most mu times
    the optimum there. The path ends where it reaches the optimum of `second`. Past mu = 10, which only
    a tiny optimum in `first` makes necessary, mu doubles. If that optimum is 0 there is one solution.

    Parameters
    ----------
    first, second : ndarray of shape (n_samples, n_samples)
        Distances between the same samples in two spaces.
    n_clusters : int
    step : float
        The increase in mu between solutions.
    max_nodes : int
        The limit on each branch and bound. A solution that it stops has a positive `gap`.

    Returns
    -------
    list of Solution
        Each has `mu`, `labels`, `medoid_indices`, `objective` (the cost in `second`) and `gap`.
    """
    if np.shape(first) != np.shape(second):
        raise InputError(f"the distance matrices differ in shape: {np.shape(first)} and {np.shape(second)}")
    if not 1e-6 <= step < np.inf:
        raise InputError(f"step must be a positive number, at least 1e-6, not {step!r}")
    anchor, goal = Problem(first, n_clusters, max_nodes), Problem(second, n_clusters, max_nodes)
    origin, end = anchor.solve(), goal.solve()
    path: list[Solution] = []
    for mu in _budgets(step):
        budget = mu * origin.objective
        if anchor.total(end.joins) <= budget * (1 + TOLERANCE):
            solution = end
        elif path:
            solution = goal.solve_within(anchor, budget, path[-1])
        else:
            solution = goal.break_tie(anchor, origin)
        # An unproven first optimum leaves every budget in doubt.
        path.append(replace(solution, mu=mu, gap=max(solution.gap, origin.gap)))
        if origin.objective == 0 or solution.objective <= end.objective * (1 + TOLERANCE):
            break
    return path


def _budgets(step: float) -> Iterator[float]:
    mu = 1.0
    for steps in count(1):
        yield mu
        mu = round(1 + steps * step, 10) if mu < LAST_EVEN_MU else 2 * mu
