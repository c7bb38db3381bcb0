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
MAX_PAIRS = 10
MIN_SHARED = 10  # samples that a pair needs, when pairs are drawn


class Copulas(NamedTuple):
    """The groups of two or three drugs whose dependence a forest keeps."""

    ranks: np.ndarray  # groups by axes by samples, without ties
    present: np.ndarray  # groups by samples: measured for all the group's drugs
    roots: np.ndarray  # groups by cells


class NodeCopulas(NamedTuple):
    """A node's samples in the order of each response, and scratch space."""

    ordered: np.ndarray
    sizes: np.ndarray
    cells: np.ndarray
    tables: np.ndarray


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
        np.zeros((len(groups), SIDE**axes)),
    )
    _fill_roots(copulas)
    return copulas


@inner
def new_node_copulas(copulas: Copulas) -> NodeCopulas:
    """Space for any node."""
    groups, axes, n = copulas.ranks.shape
    return NodeCopulas(
        np.zeros((groups, axes, n), np.uint32),
        np.zeros(groups, np.uint32),
        np.zeros(n, np.uint32),
        np.zeros((2, SIDE**axes)),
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


@hot
def _tabulate(
    node: NodeCopulas, group: int, weights: np.ndarray, feature: np.ndarray, last_left: int
) -> tuple[float, float]:
    """Count both children's samples into the cells of `node.tables`. Returns their total weights."""
    ordered, cells, tables = node.ordered[group], node.cells, node.tables
    size, left, both = node.sizes[group], 0.0, 0.0
    for i in ordered[0, :size]:
        cells[i] = 0
        left += weights[i] * (feature[i] <= last_left)
        both += weights[i]
    left_scale, right_scale = GRID / max(left, 1.0), GRID / max(both - left, 1.0)
    for axis in range(len(ordered)):
        passed_left = passed = 0.0
        for i in ordered[axis, :size]:
            is_left = np.float64(feature[i] <= last_left)
            passed_left += weights[i] * is_left
            passed += weights[i]
            position = is_left * (passed_left - weights[i] / 2) * left_scale
            position += (1 - is_left) * (passed - passed_left - weights[i] / 2) * right_scale
            cells[i] = cells[i] * SIDE + np.uint32(position + (0.5 - 1e-9))  # the first midpoint at or above
    for cell in range(tables.shape[1]):
        tables[0, cell] = 0.0
        tables[1, cell] = 0.0
    for i in ordered[0, :size]:
        tables[np.uint32(feature[i] > last_left), cells[i]] += weights[i]
    return left, both - left


@hot
def _integrate(table: np.ndarray, total: float, root: np.ndarray) -> float:
    """Turn the counts in `table` into cumulative ones, and return Psi: the mean |table / total - root|."""
    planes = GRID if len(table) > SIDE * SIDE else 1
    for cell in range(np.uint32(SIDE * SIDE), np.uint32(len(table))):
        table[cell] += table[np.uint32(cell - SIDE * SIDE)]
    distance, scale = 0.0, 1 / max(total, 1.0)
    for plane in range(planes):
        for row in range(GRID):
            start, running = np.uint32((plane * SIDE + row) * SIDE), 0.0
            for column in range(GRID):
                cell = np.uint32(start + column)
                running += table[cell]
                table[cell] = running + (table[np.uint32(cell - SIDE)] if row else 0.0)
                distance += abs(table[cell] * scale - root[cell])
    return distance / (planes * GRID * GRID) if total else 0.0


@hot
def children_psi(
    copulas: Copulas, node: NodeCopulas, weights: np.ndarray, feature: np.ndarray, last_left: int
) -> tuple[float, float]:
    """Psi of the samples whose rank in `feature` is at most `last_left`, and of the rest: means over groups."""
    groups, left, right = len(copulas.roots), 0.0, 0.0
    for group in range(groups):
        left_total, right_total = _tabulate(node, group, weights, feature, last_left)
        left += _integrate(node.tables[0], left_total, copulas.roots[group]) / groups
        right += _integrate(node.tables[1], right_total, copulas.roots[group]) / groups
    return left, right


@kernel
def _fill_roots(copulas: Copulas) -> None:
    n = copulas.ranks.shape[2]
    node, everyone = new_node_copulas(copulas), np.zeros(n, np.uint32)
    weights, constant = np.zeros(n), np.zeros(n, np.uint16)
    for i in range(n):
        everyone[i], weights[i] = i, 1.0
    order_responses(copulas, everyone, new_order(n), node)
    for group in range(len(copulas.roots)):
        total, _ = _tabulate(node, group, weights, constant, np.int64(0))
        _integrate(node.tables[0], total, copulas.roots[group])
        for cell in range(node.tables.shape[1]):
            copulas.roots[group, cell] = node.tables[0, cell] / total
