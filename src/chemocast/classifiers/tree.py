"""Unpruned Gini trees on all features, for few samples and many features.

The forest's kernel sorts a node by one feature at a time, which suits a few features at each node. Here
every feature is tried, so class counts are taken for all of them at once, in vector instructions. Only
the branches that a new sample reaches are grown; its prediction is that of the whole tree.
"""

import numpy as np

from chemocast.compiled import inner, kernel
from chemocast.forest.ranks import dense_ranks


def decision_tree(train: np.ndarray, classes: np.ndarray, new: np.ndarray, seed: int) -> np.ndarray:
    """As scikit-learn's DecisionTreeClassifier. Of equally good features, the seed picks one."""
    order = np.random.default_rng(seed).permutation(train.shape[1])
    train, new = (np.ascontiguousarray(part[:, order], dtype=np.float64) for part in (train, new))
    predicted = np.empty((classes.shape[1], len(new)), np.int8)
    ranks = np.ascontiguousarray(dense_ranks(train).T)
    _predict(train, ranks, np.ascontiguousarray(classes.T, dtype=np.int8), new, predicted)
    return predicted.T


@inner
def _best_split(ranks: np.ndarray, members: np.ndarray, codes: np.ndarray, sizes: np.ndarray) -> tuple[int, int]:
    """The feature and the last sample to go left that leave the least impurity; feature -1 if none splits."""
    p = ranks.shape[1]
    left, best, last = np.empty((3, p), np.uint16), np.zeros(p, np.float32), np.zeros(p, np.uint16)
    n0, n1, n2 = np.float32(sizes[0]), np.float32(sizes[1]), np.float32(sizes[2])
    for i in members:
        for code in range(3):
            for f in range(p):
                left[code, f] = 0
        threshold = ranks[i]
        for j in members:
            counts, row = left[codes[j]], ranks[j]
            for f in range(p):
                counts[f] += np.uint16(row[f] <= threshold[f])
        for f in range(p):
            a, b, c = np.float32(left[0, f]), np.float32(left[1, f]), np.float32(left[2, f])
            x, y, z = n0 - a, n1 - b, n2 - c
            inside, outside = a + b + c, x + y + z
            # NaN, and so never best, when nothing goes right.
            purity = ((a * a + b * b + c * c) * outside + (x * x + y * y + z * z) * inside) / (inside * outside)
            better = (purity > best[f]) | ((purity == best[f]) & (threshold[f] < last[f]))
            best[f] = purity if better else best[f]
            last[f] = threshold[f] if better else last[f]
    feature, top = -1, np.float32(0)
    for f in range(p):
        if best[f] > top:
            feature, top = f, best[f]
    for i in members:
        if feature >= 0 and ranks[i, feature] == last[feature]:
            return feature, i
    return -1, 0


@inner
def _partition(rows: np.ndarray, values: np.ndarray, feature: int, threshold: float) -> int:
    """Move the rows at or below the threshold to the front, and count them."""
    count = 0
    for position in range(len(rows)):
        if values[rows[position], feature] <= threshold:
            rows[count], rows[position] = rows[position], rows[count]
            count += 1
    return count


@kernel
def _predict(train: np.ndarray, ranks: np.ndarray, classes: np.ndarray, new: np.ndarray, predicted: np.ndarray) -> None:
    known, asked, sizes = np.empty(len(train), np.int64), np.empty(len(new), np.int64), np.empty(3, np.int64)
    for drug in range(len(classes)):
        codes, measured = classes[drug], 0
        for i in range(len(train)):
            known[measured] = i
            measured += codes[i] >= 0
        for i in range(len(new)):
            asked[i] = i
        nodes = [(0, measured, 0, len(new))]
        while nodes:
            start, end, first, stop = nodes.pop()
            if first == stop:
                continue
            members = known[start:end]
            sizes[0] = sizes[1] = sizes[2] = 0
            for i in members:
                sizes[codes[i]] += 1
            commonest = 0 if sizes[0] >= max(sizes[1], sizes[2]) else 1 if sizes[1] >= sizes[2] else 2
            feature, last = _best_split(ranks, members, codes, sizes) if sizes[commonest] < end - start else (-1, 0)
            if feature < 0:
                for i in asked[first:stop]:
                    predicted[drug, i] = commonest
                continue
            below, above = train[last, feature], np.inf
            middle = start + _partition(members, train, feature, below)
            for i in known[middle:end]:
                above = min(above, train[i, feature])
            split = first + _partition(asked[first:stop], new, feature, below / 2 + above / 2)
            nodes.append((start, middle, first, split))
            nodes.append((middle, end, split, stop))
