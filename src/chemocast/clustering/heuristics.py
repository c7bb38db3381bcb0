"""Kernels that find good p-Median solutions, which the exact search then has to beat.

Matrices are indexed [median, sample], so that the costs of one median lie side by side.
"""

import numpy as np

from chemocast.compiled import inner


@inner
def swap_medians(cost: np.ndarray, side: np.ndarray, price: float, medians: np.ndarray) -> None:
    """Exchange medians in place until no single exchange lowers `cost + price * side`."""
    n, k = len(cost), len(medians)
    nearest, runner_up, owner = np.empty(n), np.empty(n), np.empty(n, np.int64)
    loss = np.empty(k)
    changed, unchanged, candidate, total = True, 0, 0, 0.0
    while unchanged < n:
        if changed:
            total = 0.0
            for i in range(n):
                nearest[i] = runner_up[i] = np.inf
            for slot in range(k):
                for i in range(n):
                    value = cost[medians[slot], i] + price * side[medians[slot], i]
                    runner_up[i] = min(runner_up[i], max(value, nearest[i]))
                    if value < nearest[i]:
                        nearest[i], owner[i] = value, slot
            for i in range(n):
                total += nearest[i]
        # One pass prices the candidate against every median that it could replace.
        gain = 0.0
        for slot in range(k):
            loss[slot] = 0.0
        for i in range(n):
            value = cost[candidate, i] + price * side[candidate, i]
            gain += max(nearest[i] - value, 0.0)
            loss[owner[i]] += max(min(value, runner_up[i]) - nearest[i], 0.0)
        leaving = 0
        for slot in range(k):
            if loss[slot] < loss[leaving]:
                leaving = slot
        changed = gain - loss[leaving] > 1e-12 * total
        if changed:
            medians[leaving] = candidate
        unchanged = 0 if changed else unchanged + 1
        candidate = (candidate + 1) % n


@inner
def _join_cheapest(
    cost: np.ndarray, side: np.ndarray, price: float, medians: np.ndarray, joins: np.ndarray, paid: np.ndarray
) -> float:
    """Join each sample to the median of least `cost + price * side`. Returns the side cost."""
    for i in range(len(joins)):
        paid[i] = np.inf
    for j in medians:
        for i in range(len(joins)):
            value = cost[j, i] + price * side[j, i]
            if value < paid[i]:
                paid[i], joins[i] = value, j
    spent = 0.0
    for i in range(len(joins)):
        spent += side[joins[i], i]
    return spent


@inner
def assign(
    cost: np.ndarray, side: np.ndarray, budget: float, medians: np.ndarray, joins: np.ndarray, paid: np.ndarray
) -> tuple[float, float]:
    """Assign samples to fixed medians within the budget: a multiple-choice knapsack.

    Fills `joins` with each sample's median and `paid` with its dual value. Returns the cost (infinite if
    the budget cannot be met) and the price of the budget in the knapsack's linear relaxation.
    """
    low, price = 0.0, 0.0
    spent = _join_cheapest(cost, side, price, medians, joins, paid)
    if spent > budget:
        if _join_cheapest(side, side, low, medians, joins, paid) > budget:
            return np.inf, 0.0
        price = 1.0
        while _join_cheapest(cost, side, price, medians, joins, paid) > budget:
            low, price = price, 8 * price
            if price > 1e12:
                return np.inf, 0.0
        for _ in range(18):
            middle = (low + price) / 2
            if _join_cheapest(cost, side, middle, medians, joins, paid) > budget:
                low = middle
            else:
                price = middle
        spent = _join_cheapest(cost, side, price, medians, joins, paid)
    while price > 0:  # spend what is left of the budget on the largest savings
        saving, sample, median = 0.0, 0, 0
        for j in medians:
            for i in range(len(joins)):
                if cost[joins[i], i] - cost[j, i] > saving and spent + side[j, i] - side[joins[i], i] <= budget:
                    saving, sample, median = cost[joins[i], i] - cost[j, i], i, j
        if saving == 0:
            break
        spent += side[median, sample] - side[joins[sample], sample]
        joins[sample] = median
    total = 0.0
    for i in range(len(joins)):
        total += cost[joins[i], i]
    return total, price
