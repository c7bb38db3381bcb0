"""Linear support vector machines, one against one, on a kernel matrix that all drugs share."""

import numpy as np

from chemocast.compiled import inner, kernel

TOLERANCE = 1e-3  # on the optimality conditions, as in libsvm


def linear_svm(train: np.ndarray, classes: np.ndarray, new: np.ndarray, cost: float = 1.0) -> np.ndarray:
    """As scikit-learn's SVC(kernel="linear", C=cost): each pair of classes votes, a tie goes to the lower."""
    train, new = train.astype(np.float64), new.astype(np.float64)
    gram, towards = train @ train.T, new @ train.T
    votes = np.zeros((3, len(new), classes.shape[1]))
    for first, second in ((0, 1), (0, 2), (1, 2)):
        signs = np.ascontiguousarray((classes == first).T.astype(np.float64) - (classes == second).T)
        weights, offsets = np.zeros_like(signs), np.zeros(len(signs))
        _train(gram, signs, float(cost), weights, offsets)
        wins = towards @ weights.T + offsets > 0
        has_first, has_second = (signs > 0).any(axis=1), (signs < 0).any(axis=1)
        votes[first] += has_first & (wins | ~has_second)
        votes[second] += has_second & (~wins | ~has_first)
    return votes.argmax(axis=0).astype(np.int8)


@kernel
def _train(gram: np.ndarray, signs: np.ndarray, cost: float, weights: np.ndarray, offsets: np.ndarray) -> None:
    for drug in range(len(signs)):
        offsets[drug] = _smo(gram, signs[drug], cost, weights[drug])


@inner
def _smo(gram: np.ndarray, signs: np.ndarray, cost: float, weights: np.ndarray) -> float:
    """Sequential minimal optimisation with second-order pair selection (Fan, Chen and Lin 2005).

    `signs` is 0 for samples that take no part. Fills the signed dual `weights` and returns the offset.
    """
    n = len(signs)
    residual, low, high, own = signs.copy(), np.empty(n), np.empty(n), np.empty(n)
    for t in range(n):
        low[t], high[t], own[t] = min(signs[t] * cost, 0.0), max(signs[t] * cost, 0.0), gram[t, t]
    top, bottom = -np.inf, np.inf
    for _ in range(10_000_000):
        rising, top, bottom = 0, -np.inf, np.inf
        for t in range(n):
            if weights[t] < high[t] and residual[t] > top:
                rising, top = t, residual[t]
            bottom = min(bottom, residual[t] if weights[t] > low[t] else np.inf)
        if top - bottom < TOLERANCE:
            break
        falling, best, step = 0, 0.0, 0.0
        for t in range(n):
            slope = max(top - residual[t], 0.0) if weights[t] > low[t] else 0.0
            length = slope / max(own[rising] + own[t] - 2 * gram[rising, t], 1e-12)
            if slope * length > best:
                falling, best, step = t, slope * length, length
        room_up, room_down = high[rising] - weights[rising], weights[falling] - low[falling]
        step = min(step, room_up, room_down)
        weights[rising] = high[rising] if step == room_up else weights[rising] + step
        weights[falling] = low[falling] if step == room_down else weights[falling] - step
        for t in range(n):
            residual[t] -= step * (gram[rising, t] - gram[falling, t])
    total, free = 0.0, 0
    for t in range(n):
        if low[t] < weights[t] < high[t]:
            total, free = total + residual[t], free + 1
    if free:
        return total / free
    return (top + bottom) / 2 if top > -np.inf and bottom < np.inf else 0.0
