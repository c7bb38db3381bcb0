"""D1 of Haider et al. 2015: how far a node's empirical copula lies from that of the training set.

A copula is held at the midpoints of a regular grid. A sample's coordinate is its mid-rank within the
node divided by the node's size, where a bootstrap weight counts as that many tied copies.
"""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from chemocast.compiled import hot, inner, kernel
from chemocast.forest.order import Order, new_order, sort_node

GRID = 10
SIDE = GRID + 1  # the last cell on each axis takes the samples beyond the last midpoint
# One integer counts both children, so that one addition serves both: the right child's count is shifted up.
RIGHT, LEFT_BITS = 32, 2**32 - 1
MAX_PAIRS = 10
MIN_SHARED = 10  # samples that a pair needs, when pairs are drawn


class Copulas(NamedTuple):
    """The groups of two or three drugs whose dependence a forest keeps."""

    ranks: np.ndarray  # groups by axes by samples, without ties
    present: np.ndarray  # groups by samples: measured for all the group's drugs
    roots: np.ndarray  # groups by cells


class NodeCopulas(NamedTuple):
    """A node's samples in the order of each response, and scratch space."""

    ordered: np.ndarray  # groups by axes by samples
    weights: np.ndarray  # in the same order
    sizes: np.ndarray
    cells: np.ndarray
    counts: np.ndarray
    below: np.ndarray
    sides: np.ndarray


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
    _fill_roots(copulas)
    return copulas


@inner
def new_node_copulas(copulas: Copulas) -> NodeCopulas:
    """Space for any node."""
    groups, axes, n = copulas.ranks.shape
    return NodeCopulas(
        np.zeros((groups, axes, n), np.uint32),
        np.zeros((groups, axes, n), np.int64),
        np.zeros(groups, np.uint32),
        np.zeros(n, np.uint32),
        np.zeros(SIDE**axes, np.int64),
        np.zeros(GRID**axes, np.int64),
        np.zeros(4, np.int64),
    )


@hot
def order_responses(
    copulas: Copulas, members: np.ndarray, weights: np.ndarray, order: Order, node: NodeCopulas
) -> None:
    """Sort the node by each response once, for all the cuts that follow."""
    for group in range(len(copulas.ranks)):
        for axis in range(copulas.ranks.shape[1]):
            sort_node(copulas.ranks[group, axis], members, order)
            size = 0
            for i in order.samples[: len(members)]:
                node.ordered[group, axis, size], node.weights[group, axis, size] = i, weights[i]
                size += copulas.present[group, i]
            node.sizes[group] = size


@hot
def _tabulate(node: NodeCopulas, group: int, feature: np.ndarray, last_left: int) -> tuple[int, int]:
    """Count both children's samples into the cells of `node.counts`. Returns their total weights."""
    cells, counts, size, axes = node.cells, node.counts, node.sizes[group], node.ordered.shape[1]
    totals = 0
    for k in range(size):
        totals += node.weights[group, 0, k] << RIGHT * (feature[node.ordered[group, 0, k]] > last_left)
    left, right = totals & LEFT_BITS, totals >> RIGHT
    # The first midpoint at or above a mid-rank is (GRID * twice the mid-rank + N - 1) // (2 N).
    # Multiplying by a rounded-up reciprocal gives exactly that for any N up to 65,535, without a division.
    sides = node.sides  # looked up, because a branch on the side would be mispredicted half the time
    for side, total in enumerate((left, right)):
        factor = 2**40 // max(2 * total, 1) + 1
        sides[side], sides[2 + side] = GRID * factor, (total - 1) * factor
    for cell in range(len(counts)):
        counts[cell] = 0
    for axis in range(axes):
        samples, weights, passed = node.ordered[group, axis], node.weights[group, axis], 0
        for k in range(size):
            i, weight = samples[k], weights[k]
            side = np.uint32(feature[i] > last_left)
            shift = np.int64(RIGHT * side)
            passed += weight << shift
            twice = 2 * ((passed >> shift) & LEFT_BITS) - weight
            index = (twice * sides[side] + sides[np.uint32(2 + side)]) >> 40
            if axis == 0:
                cells[i] = index
            elif axis < axes - 1:
                cells[i] = cells[i] * SIDE + index
            else:
                counts[np.uint32(cells[i] * SIDE + index)] += weight << shift
    return left, right


@hot
def _accumulate(counts: np.ndarray, below: np.ndarray) -> None:
    """Fill `below` with the counts at or below each midpoint."""
    for plane in range(len(below) // GRID**2):
        for row in range(GRID):
            source, target = np.uint64((plane * SIDE + row) * SIDE), np.uint64((plane * GRID + row) * GRID)
            running = 0
            for column in range(GRID):
                running += counts[source + np.uint64(column)]
                cell = target + np.uint64(column)
                below[cell] = running + below[cell - np.uint64(GRID)] if row else running
    for cell in range(GRID**2, len(below)):
        below[cell] += below[cell - GRID**2]


@hot
def children_psi(copulas: Copulas, node: NodeCopulas, feature: np.ndarray, last_left: int) -> tuple[float, float]:
    """Psi of the samples whose rank in `feature` is at most `last_left`, and of the rest: means over groups."""
    below, left_psi, right_psi = node.below, 0.0, 0.0
    for group in range(len(copulas.roots)):
        left, right = _tabulate(node, group, feature, last_left)
        _accumulate(node.counts, below)
        root, left_sum, right_sum = copulas.roots[group], 0.0, 0.0
        for cell in range(len(below)):
            left_sum += abs(np.int32(below[cell] & LEFT_BITS) - left * root[cell])
            right_sum += abs(np.int32(below[cell] >> RIGHT) - right * root[cell])
        left_psi, right_psi = left_psi + left_sum / max(left, 1), right_psi + right_sum / max(right, 1)
    return left_psi / copulas.roots.size, right_psi / copulas.roots.size


@kernel
def _fill_roots(copulas: Copulas) -> None:
    n = copulas.ranks.shape[2]
    node, everyone = new_node_copulas(copulas), np.zeros(n, np.uint32)
    weights, constant = np.zeros(n), np.zeros(n, np.uint16)
    for i in range(n):
        everyone[i], weights[i] = i, 1.0
    order_responses(copulas, everyone, weights, new_order(n), node)
    for group in range(len(copulas.roots)):
        total, _ = _tabulate(node, group, constant, np.int64(0))
        _accumulate(node.counts, node.below)
        for cell in range(len(node.below)):
            copulas.roots[group, cell] = node.below[cell] / total
