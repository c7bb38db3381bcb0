"""Grow trees. The bootstrap is a weight for each sample, and features are only ever seen as ranks."""

from typing import NamedTuple, Self

import numpy as np

from chemocast.compiled import hot_inline, hot_kernel
from chemocast.forest.split import FEATURE, LAST_LEFT, LEAF, Problem, Workspace, choose_split
from chemocast.forest.squares import node_means

# A row of the node table is a split, and then these. The right child follows the left.
LEFT, START, END, PARENT = range(3, 7)


class Growth(NamedTuple):
    """The nodes and leaves of several trees, one after another, and the scratch space of the growing one."""

    sizes: np.ndarray  # the number of nodes in each tree
    nodes: np.ndarray
    leaves: np.ndarray  # each leaf's mean response
    means: np.ndarray  # each node's
    totals: np.ndarray
    samples: np.ndarray  # those of each node lie together
    spare: np.ndarray

    @classmethod
    def empty(cls, weights: np.ndarray, r: int, min_leaf: int) -> Self:
        """Space for a tree on each row of `weights`, with `r` responses."""
        leaves = np.count_nonzero(weights, axis=1) // min_leaf + 1
        return cls(
            np.zeros(len(weights), np.int64),
            np.zeros((2 * leaves.sum(), PARENT + 1), np.int32),
            np.empty((leaves.sum(), r)),
            np.empty((2 * leaves.max(), r)),
            np.empty(r),
            *np.empty((2, weights.shape[1]), np.uint32),
        )


@hot_kernel
def grow_trees(problem: Problem, weights: np.ndarray, states: np.ndarray, space: Workspace, growth: Growth) -> int:
    """Grow a tree for each row of `weights` and each random state. Returns the number of leaves."""
    first = leaves = 0
    for tree in range(len(weights)):
        nodes, weight, size = growth.nodes[first:], weights[tree], 0
        for i in range(len(weight)):
            growth.samples[size] = i
            size += weight[i] > 0
        space.state[0] = states[tree]
        for f in range(len(space.features)):
            space.features[f] = f
        nodes[0, END], count, current = size, np.int64(1), np.int64(0)
        while current < count:
            split = nodes[current]
            start, end, split[FEATURE] = split[START], split[END], LEAF
            members = growth.samples[start:end]
            _fill_means(problem, weight, members, current, split[PARENT], growth)
            if end - start >= 2 * problem.rules.min_leaf and not _constant(problem.response, members):
                choose_split(problem, members, weight, space, split)
            if split[FEATURE] == LEAF:
                for j in range(len(growth.totals)):
                    growth.leaves[leaves, j] = growth.means[current, j]
                leaves += 1
            else:
                middle = start + _partition(problem.ranks[split[FEATURE]], split[LAST_LEFT], members, growth.spare)
                nodes[count, START], nodes[count, END], nodes[count, PARENT] = start, middle, current
                nodes[count + 1, START], nodes[count + 1, END], nodes[count + 1, PARENT] = middle, end, current
                split[LEFT], count = count, count + 2
            current += 1
        growth.sizes[tree], first = count, first + count
    return leaves


@hot_inline
def _fill_means(
    problem: Problem, weights: np.ndarray, members: np.ndarray, node: int, parent: int, growth: Growth
) -> None:
    """A node with no measurement of a drug takes its parent's mean, and the root that of all samples."""
    node_means(problem.response, weights, members, growth.means[node], growth.totals)
    for j in range(len(growth.totals)):
        if growth.totals[j] == 0:
            growth.means[node, j] = growth.means[parent, j] if node else problem.means[j]


@hot_inline
def _constant(response: np.ndarray, members: np.ndarray) -> bool:
    for j in range(response.shape[1]):
        seen = np.nan
        for i in members:
            if response[i, j] < seen or response[i, j] > seen:
                return False
            if seen != seen:
                seen = response[i, j]
    return True


@hot_inline
def _partition(ranks: np.ndarray, last_left: int, members: np.ndarray, spare: np.ndarray) -> int:
    """Move the left child to the front, and count it. Both stay in order, which keeps memory reads in order."""
    left, right, limit = 0, 0, ranks[last_left]
    for i in members:
        members[left] = spare[right] = i
        left += ranks[i] <= limit
        right += ranks[i] > limit
    for k in range(right):
        members[left + k] = spare[k]
    return left
