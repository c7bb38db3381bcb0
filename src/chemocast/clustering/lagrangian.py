"""A lower bound for the p-Median problem with one side constraint.

Relax "each sample joins one median" with a dual value for each sample, and the side constraint with a
price. What remains splits by median: each has a `worth` (never positive), and the best K are taken.
Any duals give a valid bound, so rounding in the ascent can weaken it but cannot make it wrong.
"""

import numpy as np

from chemocast.compiled import inner_sum

CLOSED, FREE, OPEN = 0, 1, 2


@inner_sum
def relax(
    cost: np.ndarray,
    side: np.ndarray,
    budget: float,
    status: np.ndarray,
    duals: np.ndarray,
    worth: np.ndarray,
    chosen: np.ndarray,
) -> float:
    """The bound at `duals`, whose last entry is the price.

    Fills `worth`, and `chosen` with the open medians followed by the best free ones, the worst last.
    """
    n, k = len(cost), len(chosen)
    price = duals[n]
    filled = 0
    for j in range(n):
        if status[j] == OPEN:
            chosen[filled] = j
            filled += 1
    fixed = filled
    for j in range(n):
        if status[j] == CLOSED:
            continue
        total = 0.0
        if price > 0:
            for i in range(n):
                reduced = cost[j, i] + price * side[j, i] - duals[i]
                total += reduced if reduced < 0 else 0.0
        else:
            for i in range(n):
                reduced = cost[j, i] - duals[i]
                total += reduced if reduced < 0 else 0.0
        worth[j] = total
        if status[j] == FREE and fixed < k and (filled < k or total < worth[chosen[k - 1]]):
            filled = min(filled + 1, k)
            slot = filled - 1
            while slot > fixed and total < worth[chosen[slot - 1]]:
                chosen[slot] = chosen[slot - 1]
                slot -= 1
            chosen[slot] = j
    bound = -price * budget
    for i in range(n):
        bound += duals[i]
    for j in chosen:
        bound += worth[j]
    return bound


@inner_sum
def ascend(
    cost: np.ndarray,
    side: np.ndarray,
    budget: float,
    status: np.ndarray,
    duals: np.ndarray,
    worth: np.ndarray,
    chosen: np.ndarray,
    usage: np.ndarray,
    typical: np.ndarray,
    target: float,
    cutoff: float,
    rounds: int,
) -> float:
    """Raise the bound towards `target` by deflected subgradient steps, and stop once it passes `cutoff`.

    Leaves the best duals in `duals`, and in `usage` how often each median was chosen of late.
    `typical` is each sample's side cost in a good solution. A sample's dual follows a change of price
    by that amount, which removes most of the coupling between the two.
    """
    n = len(cost)
    trial, gradient, direction = duals.copy(), np.empty(n + 1), np.zeros(n + 1)
    spread, slack = 0.0, budget
    for i in range(n):
        spread += 0.1 * typical[i] ** 2
        slack -= typical[i]
        usage[i] = 0.0
    best, step, stalled = -np.inf, 1.5, 0
    for _ in range(rounds):
        bound = relax(cost, side, budget, status, trial, worth, chosen)
        stalled += 1
        if bound > best:
            best, stalled = bound, 0
            for i in range(n + 1):
                duals[i] = trial[i]
            if best > cutoff:
                break
        elif stalled > 3 + rounds // 20:
            step, stalled = step / 2, 0
        overspent = -slack
        for i in range(n):
            gradient[i] = 1.0
            usage[i] *= 0.95
        for j in chosen:
            usage[j] += 0.05
            for i in range(n):
                joined = 1.0 if cost[j, i] + trial[n] * side[j, i] < trial[i] else 0.0
                gradient[i] -= joined
                overspent += joined * (side[j, i] - typical[i])
        gradient[n] = overspent / np.sqrt(spread) if spread > 0 and (overspent > 0 or trial[n] > 0) else 0.0
        norm = 0.0
        for i in range(n + 1):
            direction[i] = gradient[i] + 0.6 * direction[i]
            norm += direction[i] ** 2
        if norm < 1e-12:
            break
        length = step * max(target - bound, 0.0) / norm
        change = max(length * direction[n] / np.sqrt(spread), -trial[n]) if spread > 0 else 0.0
        trial[n] += change
        for i in range(n):
            trial[i] += length * direction[i] + change * typical[i]
    return relax(cost, side, budget, status, duals, worth, chosen)
