"""D1 of Haider et al. 2015: how far a node's empirical copula lies from that of the training set.

A copula is held at the midpoints of a regular grid. A sample's coordinate is its mid-rank within the
node divided by the node's size, where a bootstrap weight counts as that many tied copies.
"""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from chemocast.compiled import hot, hot_inline, hot_kernel
from chemocast.forest.order import Order, new_order, sort_node

GRID = 10
SIDE = GRID + 1  # the last cell on each axis takes the samples beyond the last midpoint
# Cuts are scored in batches. Every inner loop runs over a batch, and so becomes vector instructions.
BATCH, VECTOR = 64, 16
# One integer counts both children, so that one addition serves both: the right child's count is shifted up.
RIGHT, LEFT_BITS = 16, 2**16 - 1
MAX_PAIRS = 10
MIN_SHARED = 10  # samples that a pair needs, when pairs are drawn


class Copulas(NamedTuple):
    """The groups of two or three drugs whose dependence a forest keeps."""

    ranks: np.ndarray  # groups by axes by samples, without ties
    present: np.ndarray  # groups by samples: measured for all the group's drugs
    roots: np.ndarray  # groups by cells


class NodeCopulas(NamedTuple):
    """A node's samples in the order of each response, a batch of its cuts, and scratch space."""

    ordered: np.ndarray  # groups by axes by samples
    sizes: np.ndarray  # how many samples each group has
    shifts: np.ndarray  # samples by cuts: 0 for the left child and RIGHT for the right
    psi: np.ndarray  # the result: children by cuts
    totals: np.ndarray  # children by cuts: their weights
    steps: np.ndarray  # children by cuts: GRID over their weights
    passed: np.ndarray  # for each cut, the weight that has gone right
    cells: np.ndarray  # samples by cuts
    counts: np.ndarray  # cells by cuts, flattened
    sums: np.ndarray  # children by cuts


NO_COPULAS = Copulas(np.empty((0, 2, 0), np.uint16), np.empty((0, 0), np.bool_), np.empty((0, 0)))


def drug_groups(measured: np.ndarray, random: np.random.Generator) -> list[tuple[int, ...]]:
    """All drugs together if there are two or three; otherwise at most MAX_PAIRS random pairs."""
    r = measured.shape[1]
    if r <= 3:
        return [tuple(range(r))] if r > 1 and measured.all(axis=1).any() else []
    shared = measured.T.astype(np.float32) @ measured
    pairs = [pair for pair in combinations(range(r), 2) if shared[pair] >= min(MIN_SHARED, len(measured))]
    return [pairs[index] for index in sorted(random.permutation(len(pairs))[:MAX_PAIRS])]


def training_copulas(response: np.ndarray, random: np.random.Generator) -> Copulas:
    """Rank the responses and tabulate their copulas.

    Ties are broken at random and apart for each drug: row order would look like perfect dependence.
    """
    measured = ~np.isnan(response)
    groups = drug_groups(measured, random)
    if not groups:
        return NO_COPULAS
    n, axes = len(response), len(groups[0])
    rank = {d: np.argsort(np.lexsort((random.random(n), response[:, d]))) for d in np.unique(groups)}
    copulas = Copulas(
        np.array([[rank[drug] for drug in group] for group in groups], np.uint16),
        np.array([measured[:, group].all(axis=1) for group in groups]),
        np.zeros((len(groups), GRID**axes)),
    )
    _fill_roots(copulas, np.arange(n, dtype=np.uint32), np.ones(n), new_order(n), new_node_copulas(copulas))
    return copulas


def new_node_copulas(copulas: Copulas) -> NodeCopulas:
    """Space for any node."""
    groups, axes, n = copulas.ranks.shape
    return NodeCopulas(
        np.zeros((groups, axes, n), np.uint32),
        np.zeros(groups, np.uint32),
        np.zeros((n, BATCH), np.uint8),
        np.zeros((2, BATCH)),
        np.zeros((2, BATCH), np.float32),
        np.zeros((2, BATCH), np.float32),
        np.zeros(BATCH, np.float32),
        np.zeros((n, BATCH), np.uint32),
        np.zeros(SIDE**axes * BATCH, np.uint32),
        np.zeros((2, BATCH)),
    )


@hot
def order_responses(copulas: Copulas, members: np.ndarray, order: Order, node: NodeCopulas) -> None:
    """Sort the node by each response once, for all the cuts that follow."""
    for group in range(len(copulas.ranks)):
        for axis in range(copulas.ranks.shape[1]):
            sort_node(copulas.ranks[group, axis], members, order)
            size = 0
            for i in order.samples[: len(members)]:
                node.ordered[group, axis, size] = i
                size += copulas.present[group, i]
            node.sizes[group] = size


@hot_inline
def add_cut(node: NodeCopulas, slot: int, ordered: np.ndarray, cut: int) -> None:
    """Put the cut after position `cut` of the `ordered` samples into the batch."""
    for k in range(len(ordered)):
        node.shifts[ordered[k], np.uint64(slot)] = RIGHT * (k > cut)


@hot
def children_psi(copulas: Copulas, node: NodeCopulas, weights: np.ndarray, cuts: int) -> None:
    """Fill `node.psi` for the batch's first `cuts` cuts: the mean over groups."""
    psi, totals, sums, groups = node.psi, node.totals, node.sums, len(copulas.roots)
    width = (cuts + VECTOR - 1) // VECTOR * VECTOR
    for t in range(width):
        psi[0, t] = psi[1, t] = 0.0
    for group in range(groups):
        _tabulate(node, group, weights, cuts, width)
        for t in range(width):
            sums[0, t] = sums[1, t] = 0.0
        for point in range(copulas.roots.shape[1]):
            below, root = node.counts[_place(point) :], copulas.roots[group, point]
            for t in range(width):
                sums[0, t] += abs(np.int32(below[t] & LEFT_BITS) - totals[0, t] * root)
                sums[1, t] += abs(np.int32(below[t] >> RIGHT) - totals[1, t] * root)
        for child in range(2):
            for t in range(width):
                psi[child, t] += sums[child, t] / (max(totals[child, t], 1) * copulas.roots.size)


@hot_inline
def _place(point: int) -> int:
    """Where the counts of a point of the grid start."""
    return BATCH * (point % GRID + point // GRID % GRID * SIDE + point // GRID**2 * SIDE**2)


@hot
def _tabulate(node: NodeCopulas, group: int, weights: np.ndarray, cuts: int, width: int) -> None:
    """Fill `node.totals`, and `node.counts` with the children's weights at or below each midpoint."""
    shifts, cells, counts, totals, size = node.shifts, node.cells, node.counts, node.totals, node.sizes[group]
    samples, axes, everything = node.ordered[group, 0, :size], node.ordered.shape[1], np.float32(0)
    for t in range(width):
        totals[1, t] = 0
    for i in samples:
        weight = np.float32(weights[i])
        everything += weight
        for t in range(width):
            totals[1, t] += weight if shifts[i, t] else np.float32(0)
            cells[i, t] = 0
    for t in range(width):
        totals[0, t] = everything - totals[1, t]
        node.steps[0, t], node.steps[1, t] = GRID / max(totals[0, t], 1), GRID / max(totals[1, t], 1)
    for axis in range(axes):
        _add_coordinate(node, node.ordered[group, axis, :size], weights, width)
    for cell in range(len(counts)):
        counts[cell] = 0
    for i in samples:
        copies = np.uint32(weights[i])
        for t in range(cuts):
            counts[np.uint64(cells[i, t] * BATCH + t)] += copies << shifts[i, t]
    stride = BATCH
    for _ in range(axes):
        for start in range(0, len(counts), stride * SIDE):
            for step in range(GRID - 1):
                source, target = counts[start + step * stride :], counts[start + (step + 1) * stride :]
                for k in range(stride):
                    target[k] += source[k]
        stride *= SIDE


@hot_inline
def _add_coordinate(node: NodeCopulas, ordered: np.ndarray, weights: np.ndarray, width: int) -> None:
    """Append to each sample's cell the first midpoint at or above its mid-rank within its child.

    That is GRID * mid-rank / N - 1/2, rounded up. Half of the least difference between two such values
    is taken off first, which is more than single precision can err by for any N up to 65,535.
    """
    shifts, cells, steps, passed, everything = node.shifts, node.cells, node.steps, node.passed, np.float32(0)
    for t in range(width):
        passed[t] = 0
    for i in ordered:
        weight = np.float32(weights[i])
        everything += weight
        half = weight / np.float32(2) + np.float32(1 / (4 * GRID))
        for t in range(width):
            passed[t] = gone = passed[t] + (weight if shifts[i, t] else np.float32(0))
            in_left, in_right = (everything - gone - half) * steps[0, t], (gone - half) * steps[1, t]
            position = in_right if shifts[i, t] else in_left
            cells[i, t] = cells[i, t] * np.uint32(SIDE) + np.uint32(np.int32(position + np.float32(0.5)))


@hot_kernel
def _fill_roots(copulas: Copulas, everyone: np.ndarray, weights: np.ndarray, order: Order, node: NodeCopulas) -> None:
    order_responses(copulas, everyone, order, node)
    for group in range(len(copulas.roots)):
        _tabulate(node, group, weights, np.int64(1), np.int64(1))  # a new batch sends every sample left
        for point in range(copulas.roots.shape[1]):
            copulas.roots[group, point] = node.counts[_place(point)] / np.float64(node.totals[0, 0])
