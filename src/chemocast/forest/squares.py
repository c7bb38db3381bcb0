"""How much each cut of a node lowers the sum of squares."""

from typing import NamedTuple

import numpy as np

from chemocast.compiled import hot_inline
from chemocast.forest.order import Order

NO_CUT = -1.0


class Squares(NamedTuple):
    """A node's responses, ready to be summed in any order."""

    residuals: np.ndarray  # samples by responses: weight times the distance from the node's mean; 0 in a gap
    counts: np.ndarray  # samples by responses: weight, 0 in a gap; no rows if there are no gaps
    totals: np.ndarray  # the node's weight for each response
    means: np.ndarray
    running: np.ndarray
    gains: np.ndarray  # the result of `score_cuts`


def new_squares(n: int, r: int, gaps: bool) -> Squares:
    """Space for `n` samples and `r` responses. One response is padded to two, to share their fast loop."""
    width = max(r, 2)
    counts = np.zeros((n if gaps else 0, width))
    return Squares(np.zeros((n, width)), counts, np.zeros(width), np.zeros(width), np.zeros((2, width)), np.zeros(n))


@hot_inline
def node_means(
    values: np.ndarray, weights: np.ndarray, members: np.ndarray, means: np.ndarray, totals: np.ndarray
) -> None:
    """Fill the weighted mean and the total weight of each column's measured values (NaN and 0 if none)."""
    r = values.shape[1]
    for j in range(r):
        means[j] = totals[j] = 0.0
    for i in members:
        for j in range(r):
            measured = values[i, j] == values[i, j]
            means[j] += weights[i] * values[i, j] if measured else 0.0
            totals[j] += weights[i] if measured else 0.0
    for j in range(r):
        means[j] /= totals[j]


@hot_inline
def load_node(targets: np.ndarray, weights: np.ndarray, members: np.ndarray, squares: Squares) -> None:
    """Centre the node's responses, after which a child's sum alone gives the gain of a cut."""
    residuals, counts, totals, means = squares[:4]
    node_means(targets, weights, members, means, totals)
    for i in members:
        for j in range(targets.shape[1]):
            residuals[i, j] = weights[i] * (targets[i, j] - means[j]) if targets[i, j] == targets[i, j] else 0.0
        if len(counts):
            for j in range(targets.shape[1]):
                counts[i, j] = weights[i] if targets[i, j] == targets[i, j] else 0.0


@hot_inline
def score_cuts(order: Order, m: int, weights: np.ndarray, min_leaf: int, squares: Squares) -> int:
    """Fill `gains[c]` for the cut after position `c`, or NO_CUT where it would part equal values.

    Only cuts that leave `min_leaf` samples on each side are meaningful. Returns the best, or -1.
    """
    residuals, counts, totals, _, running, gains = squares
    samples, ranks = order.samples, order.ranks
    r, total, left = residuals.shape[1], totals[0], 0.0
    best, top = -1, NO_CUT
    if r == 2 and not len(counts):
        first = second = 0.0
        for c in range(m - min_leaf):
            i = samples[c]
            first, second, left = first + residuals[i, 0], second + residuals[i, 1], left + weights[i]
            gain = (first * first + second * second) * total / (left * (total - left))
            gains[c] = gain = gain if (ranks[c] != ranks[c + 1]) & (c + 1 >= min_leaf) else NO_CUT
            best, top = (c if gain > top else best), max(gain, top)
        return best
    for j in range(r):
        running[0, j] = running[1, j] = 0.0
    for c in range(m - min_leaf):
        i, gain = samples[c], 0.0
        if len(counts):
            for j in range(r):
                running[0, j] += residuals[i, j]
                running[1, j] += counts[i, j]
                # Weights are whole numbers. If one side has none, the sum is 0 and so is the gain.
                gain += running[0, j] ** 2 * totals[j] / max(running[1, j] * (totals[j] - running[1, j]), 1.0)
        else:
            for j in range(r):
                running[0, j] += residuals[i, j]
                gain += running[0, j] ** 2
            left += weights[i]
            gain *= total / (left * (total - left))
        gains[c] = gain = gain if (ranks[c] != ranks[c + 1]) & (c + 1 >= min_leaf) else NO_CUT
        best, top = (c if gain > top else best), max(gain, top)
    return best


@hot_inline
def thin_cuts(gains: np.ndarray, end: int, most: int, cuts: np.ndarray) -> int:
    """List in `cuts` the valid cuts before `end`, or `most` evenly spaced ones. Returns how many."""
    valid = 0
    for c in range(end):
        cuts[valid] = c
        valid += gains[c] != NO_CUT
    if valid <= most:
        return valid
    for t in range(most):
        cuts[t] = cuts[(2 * t + 1) * valid // (2 * most)]
    return most
