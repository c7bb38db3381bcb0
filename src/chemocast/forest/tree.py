"""Grow one tree. The bootstrap is a weight for each sample, and features are only ever seen as ranks."""

from typing import NamedTuple

import numpy as np

from chemocast.compiled import hot, kernel
from chemocast.forest.copula import Copulas, NodeCopulas, children_psi, new_node_copulas, order_responses
from chemocast.forest.order import Order, new_order, sort_node
from chemocast.forest.squares import Squares, load_node, new_squares, node_means, score_cuts, thin_cuts

LEAF = -1
TIE = 1e-10
# The columns of the node table: the right child follows the left, and a threshold lies between two samples.
FEATURE, LEFT, LAST_LEFT, FIRST_RIGHT, START, END, PARENT = range(7)


class Rules(NamedTuple):
    """What limits and scores a split."""

    max_features: int
    min_leaf: int
    max_thresholds: int
    alpha: float


@hot
def _draw(state: np.ndarray, below: int) -> int:
    """A random integer from the SplitMix64 generator."""
    state[0] += np.uint64(0x9E3779B97F4A7C15)
    mixed = (state[0] ^ (state[0] >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ (mixed >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.int64(((mixed >> np.uint64(32)) * np.uint64(below)) >> np.uint64(32))


@hot
def _constant(response: np.ndarray, members: np.ndarray) -> bool:
    for j in range(response.shape[1]):
        seen = np.nan
        for i in members:
            if response[i, j] < seen or response[i, j] > seen:
                return False
            if seen != seen:
                seen = response[i, j]
    return True


@hot
def _best_copula_cut(
    feature: np.ndarray,
    m: int,
    weights: np.ndarray,
    rules: Rules,
    order: Order,
    squares: Squares,
    copulas: Copulas,
    node: NodeCopulas,
    cuts: np.ndarray,
    to_beat: float,
) -> tuple[int, float]:
    """The cut with the highest alpha * (fall in D2) - D1(left) - D1(right), if any exceeds `to_beat`."""
    gains, passed = squares.gains, 0.0
    for c in range(m):
        squares.passed[c] = passed = passed + weights[order.samples[c]]
    count, best = thin_cuts(gains, m - rules.min_leaf, rules.max_thresholds, cuts), -1
    while True:
        leader, gain = 0, -1.0
        for t in range(count):
            leader, gain = (t if gains[cuts[t]] > gain else leader), max(gains[cuts[t]], gain)
        # D1 is never negative, so once the best remaining D2 loses by itself no copula is needed.
        if count == 0 or rules.alpha * gain <= to_beat:
            return best, to_beat
        cut, count = cuts[leader], count - 1
        cuts[leader] = cuts[count]
        left, right = squares.passed[cut], passed - squares.passed[cut]
        psi_left, psi_right = children_psi(copulas, node, feature, np.int64(order.ranks[cut]))
        score = rules.alpha * gain - 6 * (left * psi_left + right * psi_right)
        if score > to_beat:
            best, to_beat = np.int64(cut), score


@hot
def _choose_split(
    ranks: np.ndarray,
    members: np.ndarray,
    weights: np.ndarray,
    rules: Rules,
    order: Order,
    squares: Squares,
    copulas: Copulas,
    node: NodeCopulas,
    cuts: np.ndarray,
    features: np.ndarray,
    state: np.ndarray,
    split: np.ndarray,
) -> None:
    """Write the best split into `split`, even if it raises the cost. Draws on until some feature can split."""
    m, top = len(members), -np.inf
    for drawn in range(len(features)):
        if drawn >= rules.max_features and split[FEATURE] != LEAF:
            break
        other = drawn + _draw(state, len(features) - drawn)
        features[drawn], features[other] = features[other], features[drawn]
        feature = ranks[features[drawn]]
        sort_node(feature, members, order)
        cut = score_cuts(order, m, weights, rules.min_leaf, squares)
        if cut < 0 or rules.alpha * squares.gains[cut] <= top:
            continue
        score = rules.alpha * squares.gains[cut]
        if len(copulas.roots):
            cut, score = _best_copula_cut(feature, m, weights, rules, order, squares, copulas, node, cuts, top)
        if score > top:
            # Two features often part a small node alike. The first drawn wins, and not the one that rounds up.
            top, split[FEATURE] = score + TIE * abs(score), features[drawn]
            split[LAST_LEFT], split[FIRST_RIGHT] = order.samples[cut], order.samples[cut + 1]


@kernel
def grow_tree(
    ranks: np.ndarray,
    response: np.ndarray,
    targets: np.ndarray,
    gaps: bool,
    copulas: Copulas,
    weights: np.ndarray,
    rules: Rules,
    state: np.ndarray,
    fallback: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """Returns the node table and each node's mean response.

    A node with no measurement of a drug takes its parent's mean, and the root takes `fallback`.
    """
    p, n = ranks.shape
    samples, spare, cuts, size = np.zeros(n, np.uint32), np.zeros(n, np.uint32), np.zeros(n, np.uint32), 0
    for i in range(n):
        samples[size] = i
        size += weights[i] > 0
    features = np.zeros(p, np.uint32)
    for f in range(p):
        features[f] = f
    order, squares, node = new_order(n), new_squares(n, targets.shape[1], gaps), new_node_copulas(copulas)
    most = 2 * (size // rules.min_leaf) + 1
    nodes, means, totals = (np.zeros((most, 7), np.int32), np.zeros((most, len(fallback))), np.zeros(len(fallback)))
    nodes[0, END], count, current = size, 1, 0
    while current < count:
        split = nodes[current]
        start, end, split[FEATURE] = split[START], split[END], LEAF
        members = samples[start:end]
        node_means(response, weights, members, means[current], totals)
        for j in range(len(fallback)):
            if totals[j] == 0:
                means[current, j] = means[split[PARENT], j] if current else fallback[j]
        if end - start >= 2 * rules.min_leaf and not _constant(response, members):
            load_node(targets, weights, members, squares)
            order_responses(copulas, members, weights, order, node)
            _choose_split(ranks, members, weights, rules, order, squares, copulas, node, cuts, features, state, split)
        if split[FEATURE] != LEAF:
            feature, left, right = ranks[split[FEATURE]], 0, 0
            for i in members:  # keeps the samples in increasing order, which keeps memory reads in order
                members[left] = spare[right] = i
                left += feature[i] <= feature[split[LAST_LEFT]]
                right += feature[i] > feature[split[LAST_LEFT]]
            for k in range(right):
                members[left + k] = spare[k]
            nodes[count, START], nodes[count, END], nodes[count, PARENT] = start, start + left, current
            nodes[count + 1, START], nodes[count + 1, END], nodes[count + 1, PARENT] = (start + left, end, current)
            split[LEFT], count = count, count + 2
        current += 1
    return nodes[:count], means[:count]
