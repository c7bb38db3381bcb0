"""Choose the split of one node."""

from typing import Any, NamedTuple

import numpy as np

from chemocast.compiled import hot, hot_inline
from chemocast.forest.copula import (
    BATCH,
    Copulas,
    NodeCopulas,
    add_cut,
    children_psi,
    new_node_copulas,
    order_responses,
)
from chemocast.forest.order import Order, new_order, sort_node
from chemocast.forest.processor import prefetch
from chemocast.forest.squares import Squares, load_node, new_squares, score_cuts, thin_cuts

LEAF = -1
TIE = 1e-10
FEATURE, LAST_LEFT, FIRST_RIGHT = range(3)  # a split: its threshold lies between two samples
CACHED_RANKS = 2**20  # a larger table of ranks does not stay in the processor's cache


class Rules(NamedTuple):
    """What limits and scores a split."""

    max_features: int
    min_leaf: int
    max_thresholds: int
    alpha: float


class Problem(NamedTuple):
    """All that the trees of a forest share."""

    ranks: np.ndarray  # features by samples
    response: np.ndarray
    means: np.ndarray  # of the response
    targets: np.ndarray  # whose squares the cost sums
    gaps: bool  # whether a sample in a node may lack a target
    copulas: Copulas
    rules: Rules


class Workspace(NamedTuple):
    """All that one thread reuses from node to node."""

    order: Order
    squares: Squares
    node: NodeCopulas
    state: np.ndarray  # of the random generator
    features: np.ndarray  # shuffled as they are drawn
    cuts: np.ndarray
    passed: np.ndarray  # the weight up to each position
    batch: np.ndarray  # the splits that wait for their copulas
    terms: np.ndarray  # for each of them: alpha times the fall in D2, and its children's weights


def new_workspace(problem: Problem) -> Workspace:
    """Space for any node."""
    p, n = problem.ranks.shape
    return Workspace(
        new_order(n),
        new_squares(n, problem.targets.shape[1], problem.gaps),
        new_node_copulas(problem.copulas),
        np.zeros(1, np.uint64),
        np.zeros(p, np.uint32),
        np.zeros(n, np.uint32),
        np.zeros(n),
        np.zeros((BATCH, 3), np.int32),
        np.zeros((BATCH, 3)),
    )


@hot
def choose_split(
    problem: Problem, members: np.ndarray, weights: np.ndarray, space: Workspace, split: np.ndarray
) -> None:
    """Write the best split into `split`, even if it raises the cost. Draws on until some feature can split."""
    ranks, copulas, rules = problem.ranks, problem.copulas, problem.rules
    order, squares, features, m = space.order, space.squares, space.features, len(members)
    load_node(problem.targets, weights, members, squares)
    order_responses(copulas, members, order, space.node)
    planned, top = min(rules.max_features, len(features)), -np.inf
    waiting: Any = np.int64(0)  # for a literal 0, numba would compile each callee a second time
    for drawn in range(planned):
        _draw(features, drawn, space.state)
    for drawn in range(len(features)):
        if drawn >= planned:
            if split[FEATURE] != LEAF or waiting:
                break
            _draw(features, drawn, space.state)
        if drawn + 1 < planned and ranks.size > CACHED_RANKS:
            _prefetch_ranks(ranks[features[drawn + 1]], members)
        sort_node(ranks[features[drawn]], members, order)
        cut = score_cuts(order, m, weights, rules.min_leaf, squares)
        # D1 is never negative, so a cut whose D2 loses by itself needs no copula.
        if cut < 0 or rules.alpha * squares.gains[cut] <= top:
            continue
        if not len(copulas.roots):
            top = _to_beat(squares.gains[cut])
            _describe(split, features[drawn], order, cut)
            continue
        for position in space.cuts[: list_cuts(space, m, weights, rules)]:
            gain = rules.alpha * squares.gains[position]
            if gain > top:
                _add_to_batch(space, waiting, features[drawn], int(position), m, gain)
                waiting += 1
            if waiting == BATCH:
                waiting, top = np.int64(0), _judge_batch(copulas, weights, space, waiting, top, split)
    if waiting:
        _judge_batch(copulas, weights, space, waiting, top, split)


@hot_inline
def _draw(features: np.ndarray, place: int, state: np.ndarray) -> None:
    """Swap a random one of the remaining features into `place`. The generator is SplitMix64."""
    state[0] += np.uint64(0x9E3779B97F4A7C15)
    mixed = (state[0] ^ (state[0] >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ (mixed >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    other = place + np.int64(((mixed >> np.uint64(32)) * np.uint64(len(features) - place)) >> np.uint64(32))
    features[place], features[other] = features[other], features[place]


@hot_inline
def _prefetch_ranks(ranks: np.ndarray, members: np.ndarray) -> None:
    per_line = 32
    if len(members) * per_line < len(ranks):
        for i in members:
            prefetch(ranks, i)
    else:
        for i in range(0, len(ranks), per_line):
            prefetch(ranks, i)


@hot_inline
def _to_beat(score: float) -> float:
    """Two features often part a small node alike. The first drawn wins, and not the one that rounds up."""
    return score + TIE * abs(score)


@hot_inline
def _describe(split: np.ndarray, feature: int, order: Order, cut: int) -> None:
    split[FEATURE], split[LAST_LEFT], split[FIRST_RIGHT] = feature, order.samples[cut], order.samples[cut + 1]


@hot_inline
def list_cuts(space: Workspace, m: int, weights: np.ndarray, rules: Rules) -> int:
    """Fill `space.cuts` with those of the scored feature that the copula cost tries, and `space.passed`."""
    passed = 0.0
    for k in range(m):
        space.passed[k] = passed = passed + weights[space.order.samples[k]]
    return thin_cuts(space.squares.gains, m - rules.min_leaf, rules.max_thresholds, space.cuts)


@hot_inline
def _add_to_batch(space: Workspace, slot: int, feature: int, cut: int, m: int, gain: float) -> None:
    add_cut(space.node, slot, space.order.samples[:m], cut)
    _describe(space.batch[slot], feature, space.order, cut)
    left, total = space.passed[cut], space.passed[m - 1]
    space.terms[slot, 0], space.terms[slot, 1], space.terms[slot, 2] = gain, left, total - left


@hot
def _judge_batch(
    copulas: Copulas, weights: np.ndarray, space: Workspace, waiting: int, top: float, split: np.ndarray
) -> float:
    """Keep the split with the highest alpha * (fall in D2) - D1(left) - D1(right), if it exceeds `top`."""
    children_psi(copulas, space.node, weights, waiting)
    terms, psi = space.terms, space.node.psi
    for t in range(waiting):
        score = terms[t, 0] - 6 * (terms[t, 1] * psi[0, t] + terms[t, 2] * psi[1, t])
        if score > top:
            top = _to_beat(score)
            for column in range(3):
                split[column] = space.batch[t, column]
    return top
