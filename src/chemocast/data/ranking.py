"""Make expression comparable between platforms, one sample at a time."""

import numpy as np
from scipy.special import ndtri


def within_sample_scores(values: np.ndarray) -> np.ndarray:
    """Replace each value by the normal score of its mid-rank in its own row. NaN stays NaN.

    No increasing transform changes the result, and no row affects another.
    """
    scores = np.full(values.shape, np.nan, np.float32)
    for row, result in zip(values, scores, strict=True):
        order = np.argsort(row)[: np.count_nonzero(row == row)]  # NaN sorts last
        ordered = row[order]
        twice = np.searchsorted(ordered, ordered, "left") + np.searchsorted(ordered, ordered, "right")
        result[order] = ndtri(twice / (2 * len(order)))
    return scores
