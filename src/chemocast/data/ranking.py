"""Make expression comparable between platforms, one sample at a time."""

from functools import lru_cache

import numpy as np
from scipy.special import ndtri


def within_sample_scores(values: np.ndarray) -> np.ndarray:
    """Replace each value by the normal score of its mid-rank in its own row. NaN stays NaN.

    No increasing transform changes the result, and no row affects another.
    """
    scores = np.full(values.shape, np.nan, np.float32)
    for row, result in zip(values, scores, strict=True):
        n = int(np.count_nonzero(row == row))
        order = np.argsort(row)[:n]  # NaN sorts last
        ordered = row[order]
        edges = np.concatenate([[0], np.flatnonzero(ordered[1:] != ordered[:-1]) + 1, [n]])
        result[order] = np.repeat(_by_twice_the_rank(n)[edges[:-1] + edges[1:]], np.diff(edges))
    return scores


@lru_cache(1)  # the next row probably has as many values
def _by_twice_the_rank(n: int) -> np.ndarray:
    return ndtri(np.arange(2 * n + 1) / max(2 * n, 1))
