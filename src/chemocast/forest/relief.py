"""RReliefF (Robnik-Sikonja and Kononenko 2003) for many drugs at once."""

import numpy as np

from chemocast.arrays import varies
from chemocast.compiled import hot, kernel
from chemocast.errors import InputError

SIGMA = 50  # how fast a neighbour's weight falls with its rank


def rrelieff(features: np.ndarray, response: np.ndarray, n_neighbours: int = 10) -> np.ndarray:
    """How well differences in each feature follow differences in each response, between near samples.

    Every sample is used once, with its `n_neighbours` nearest by Manhattan distance over range-scaled
    features. Each drug uses the samples measured for it; drugs with the same samples share the work.

    Parameters
    ----------
    features : ndarray of shape (n_samples, n_features)
    response : ndarray of shape (n_samples,) or (n_samples, n_drugs)
        May hold NaN.

    Returns
    -------
    ndarray of shape (n_features,) or (n_drugs, n_features)
        Higher is more relevant. NaN for a feature or a drug that is constant on those samples.
    """
    features, given = np.array(features, dtype=np.float64, order="C"), np.asarray(response, dtype=np.float64)
    if len(given) != len(features) or not np.isfinite(features).all() or np.isinf(given).any():
        raise InputError("RReliefF needs finite features, and one row of finite or NaN responses for each sample")
    response = given.reshape(len(given), -1)
    weights = np.full((response.shape[1], features.shape[1]), np.nan)
    groups: dict[bytes, list[int]] = {}
    for drug in np.flatnonzero(varies(response)):
        groups.setdefault(np.isnan(response[:, drug]).tobytes(), []).append(int(drug))
    used = ~np.isnan(response).all(axis=1)
    if not groups:
        return weights.reshape(*given.shape[1:], -1)

    features, response = features[used], response[used]
    overall_scale = _inverse_ranges(features, np.arange(len(features)))
    overall = _manhattan(features * overall_scale)
    for drugs in groups.values():
        rows = np.flatnonzero(~np.isnan(response[:, drugs[0]]))
        scale = _inverse_ranges(features, rows)
        # Leaving samples out narrows the range of few features, and only those change the distances.
        narrower = np.flatnonzero(scale > overall_scale)
        extra = features[np.ix_(rows, narrower)] * (scale - overall_scale)[narrower]
        nearest = _nearest(overall[np.ix_(rows, rows)] + _manhattan(extra), min(n_neighbours, len(rows) - 1))
        weights[drugs] = _weights(features, response[:, drugs], rows, rows[nearest], scale)
    return weights.reshape(*given.shape[1:], -1)


def best_features(weights: np.ndarray, keep: int) -> np.ndarray:
    """For each drug, the `keep` features of highest weight, best first. Undefined weights come last."""
    return np.argsort(-weights.round(12), axis=-1, kind="stable")[..., :keep]


def _weights(
    features: np.ndarray, response: np.ndarray, rows: np.ndarray, neighbours: np.ndarray, scale: np.ndarray
) -> np.ndarray:
    n, k = neighbours.shape
    by_rank = np.exp(-((np.arange(1, k + 1) / SIGMA) ** 2))
    first, second = np.repeat(rows, k), neighbours.ravel()
    change = np.abs(response[first] - response[second]) / np.ptp(response[rows], axis=0)
    shares = np.tile(by_rank / by_rank.sum(), n) * np.vstack([np.ones(n * k), change.T])
    sums = np.zeros((len(shares), features.shape[1]))
    block = np.empty((max(16, 4 * len(shares)), features.shape[1]))
    for start in range(0, n * k, len(block)):
        pairs = slice(start, start + len(block))
        _differences(features, first[pairs], second[pairs], block)
        sums += shares[:, pairs] @ block[: len(first[pairs])]
    feature, both, drug = sums[0] * scale, sums[1:] * scale, shares[1:].sum(axis=1, keepdims=True)
    weights = both / np.maximum(drug, 1e-300) - (feature - both) / np.maximum(n - drug, 1e-9)
    return np.where(scale > 0, weights, np.nan)


def _nearest(distance: np.ndarray, k: int) -> np.ndarray:
    """Each row's `k` nearest other rows, nearest first; a tie goes to the lower index."""
    n = len(distance)
    keys = np.round(distance * 2**26).astype(np.int64) * n + np.arange(n)
    np.fill_diagonal(keys, np.iinfo(np.int64).max)
    return np.sort(np.partition(keys, k - 1, axis=1)[:, :k], axis=1) % n


def _manhattan(points: np.ndarray) -> np.ndarray:
    distance = np.zeros((len(points), len(points)))
    for start in range(0, points.shape[1], 256):  # a slab of columns stays in the processor's cache
        _add_manhattan(np.ascontiguousarray(points[:, start : start + 256]), distance)
    distance = np.tril(distance, -1)
    return distance + distance.T


@hot
def _add_four_rows(points: np.ndarray, top: int, distance: np.ndarray) -> None:
    """Four rows share each read of another row. Past the last row, it is simply done again."""
    last = len(points) - 1
    a, b, c, d = top, min(top + 1, last), min(top + 2, last), min(top + 3, last)
    for other in range(d):
        to_a = to_b = to_c = to_d = 0.0
        for f in range(points.shape[1]):
            to_a += abs(points[a, f] - points[other, f])
            to_b += abs(points[b, f] - points[other, f])
            to_c += abs(points[c, f] - points[other, f])
            to_d += abs(points[d, f] - points[other, f])
        distance[a, other] += to_a
        distance[b, other] += to_b * (b > a)
        distance[c, other] += to_c * (c > b)
        distance[d, other] += to_d * (d > c)


@kernel
def _add_manhattan(points: np.ndarray, distance: np.ndarray) -> None:
    for top in range(0, len(points), 4):
        _add_four_rows(points, top, distance)


@kernel
def _inverse_ranges(features: np.ndarray, rows: np.ndarray) -> np.ndarray:
    low, high = features[rows[0]].copy(), features[rows[0]].copy()
    for i in rows:
        for f in range(len(low)):
            low[f], high[f] = min(low[f], features[i, f]), max(high[f], features[i, f])
    for f in range(len(low)):
        high[f] = 1 / (high[f] - low[f]) if high[f] > low[f] else 0.0
    return high


@kernel
def _differences(features: np.ndarray, first: np.ndarray, second: np.ndarray, block: np.ndarray) -> None:
    for pair in range(len(first)):
        one, other = features[first[pair]], features[second[pair]]
        for f in range(len(one)):
            block[pair, f] = abs(one[f] - other[f])
