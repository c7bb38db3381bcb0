"""Branch and bound over the medians, which leaves a small core of assignments for HiGHS."""

import numpy as np

from chemocast.clustering.heuristics import assign, swap_medians
from chemocast.clustering.lagrangian import CLOSED, FREE, OPEN, ascend, relax
from chemocast.compiled import inner, kernel

ROOT_ROUNDS, NODE_ROUNDS = 200, 40


@inner
def _fix_medians(status: np.ndarray, worth: np.ndarray, chosen: np.ndarray, room: float) -> int:
    """Open or close each free median whose other state would raise the bound by more than `room`.

    Returns how many medians are left to decide: 0 once the set is determined.
    """
    picked = np.zeros(len(status), np.bool_)
    for j in chosen:
        picked[j] = True
    last_in, first_out = worth[chosen[-1]], np.inf
    for j in range(len(status)):
        if status[j] == FREE and not picked[j]:
            first_out = min(first_out, worth[j])
    free_in = free_out = 0
    for j in range(len(status)):
        if status[j] != FREE:
            continue
        if picked[j] and first_out - worth[j] > room:
            status[j] = OPEN
        elif not picked[j] and worth[j] - last_in > room:
            status[j] = CLOSED
        elif picked[j]:
            free_in += 1
        else:
            free_out += 1
    return free_in + free_out if free_in and free_out else 0


@inner
def _keep_arcs(
    cost: np.ndarray, side: np.ndarray, duals: np.ndarray, median: int, bound: float, arc_bounds: np.ndarray
) -> None:
    """Record a bound on the solutions that join each sample to `median`, given one for opening it."""
    n = len(cost)
    for i in range(n):
        reduced = cost[median, i] + duals[n] * side[median, i] - duals[i]
        arc_bounds[median, i] = min(arc_bounds[median, i], bound + max(reduced, 0.0))


@kernel
def search(
    cost: np.ndarray,
    side: np.ndarray,
    budget: float,
    start: np.ndarray,
    joins: np.ndarray,
    root_duals: np.ndarray,
    margin: float,
    max_nodes: int,
    arc_bounds: np.ndarray,
) -> float:
    """Minimise `cost` with `side` within `budget`, looking only for solutions better by over `margin`.

    `joins` holds a feasible median for each sample and `start` those medians; both are improved in place,
    as is `root_duals`. Each entry of `arc_bounds` (infinite on entry) is lowered to a bound on every
    solution that uses that arc and that the search has not ruled out.
    Returns the least such bound.
    """
    n, k = len(cost), len(start)
    upper, lower = 0.0, np.inf
    typical = np.empty(n)
    for i in range(n):
        upper += cost[joins[i], i]
        typical[i] = side[joins[i], i]
    statuses, saved = np.empty((n + 2, n), np.int8), np.empty((n + 2, n + 1))
    for i in range(n):
        statuses[0, i] = FREE
    for i in range(n + 1):
        saved[0, i] = root_duals[i]
    worth, usage, paid = np.empty(n), np.empty(n), np.empty(n + 1)
    chosen, medians, trial = start.copy(), start.copy(), joins.copy()
    depth = nodes = 0
    while depth >= 0:
        status, duals = statuses[depth], saved[depth]
        nodes += 1
        at_root = nodes <= 3
        rounds = ROOT_ROUNDS if at_root else NODE_ROUNDS if nodes <= max_nodes else 1
        target = upper + 1e-4 * upper + max(-margin, 0.0)
        bound = ascend(cost, side, budget, status, duals, worth, chosen, usage, typical, target, upper - margin, rounds)
        if nodes == 1:
            for i in range(n + 1):
                root_duals[i] = duals[i]
        if bound > upper - margin:
            depth -= 1
            continue

        for attempt in range(2 if at_root or nodes % 64 == 0 else 1):
            for slot in range(k):
                medians[slot] = chosen[slot]
            if attempt:
                swap_medians(cost, side, duals[n], medians)
            value, paid[n] = assign(cost, side, budget, medians, trial, paid)
            if value < upper:
                upper = value
                for i in range(n):
                    joins[i], typical[i] = trial[i], side[trial[i], i]
                for slot in range(k):
                    start[slot] = medians[slot]

        undecided = 0 if status[chosen[-1]] == OPEN else _fix_medians(status, worth, chosen, upper - margin - bound)
        if undecided == 0:
            # The medians are known, so the knapsack's own duals give the best bound.
            value, paid[n] = assign(cost, side, budget, chosen, trial, paid)
            if value < np.inf:
                for j in range(n):
                    status[j] = CLOSED
                for j in chosen:
                    status[j] = OPEN
                bound = relax(cost, side, budget, status, paid, worth, chosen)
                if bound <= upper - margin:
                    lower = min(lower, bound)
                    for j in chosen:
                        _keep_arcs(cost, side, paid, j, bound, arc_bounds)
            depth -= 1
        elif nodes > max_nodes:
            lower = min(lower, bound)
            for j in range(n):
                if status[j] != CLOSED:
                    opening = max(worth[j] - worth[chosen[-1]], 0.0) if status[j] == FREE else 0.0
                    _keep_arcs(cost, side, duals, j, bound + opening, arc_bounds)
            depth -= 1
        elif nodes >= 3:  # the root is bounded again after each round of fixing before it branches
            branch, doubt = 0, np.inf
            for j in range(n):
                if status[j] == FREE and abs(usage[j] - 0.5) < doubt:
                    branch, doubt = j, abs(usage[j] - 0.5)
            for i in range(n):
                statuses[depth + 1, i] = status[i]
            for i in range(n + 1):
                saved[depth + 1, i] = duals[i]
            status[branch], statuses[depth + 1, branch] = CLOSED, OPEN
            depth += 1
    return lower
