"""Rank each feature once, so that no tree ever sorts values."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np

from chemocast.compiled import kernel
from chemocast.errors import InputError

MAX_SAMPLES = 65_535  # ranks are 16-bit


def dense_ranks(values: np.ndarray, threads: int = 1) -> np.ndarray:
    """Rank within each column, from 0, with one rank for equal values. Returns columns by rows."""
    n, p = values.shape
    if n > MAX_SAMPLES:
        raise InputError(f"trees take at most {MAX_SAMPLES} samples, not {n}; use a subset")
    ranks = np.empty((p, n), np.uint16)
    width = max(16, 2**16 // n)

    def rank(start: int) -> None:
        block = np.array(values[:, start : start + width].T, dtype=np.float64, order="C")
        _rank_rows(block, np.argsort(block, axis=1), ranks[start : start + width])

    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(rank, range(0, p, width)))
    return ranks


@kernel
def _rank_rows(values: np.ndarray, order: np.ndarray, ranks: np.ndarray) -> None:
    for f in range(len(values)):
        rank, previous = 0, values[f, order[f, 0]]
        for i in order[f]:
            rank += values[f, i] != previous
            ranks[f, i], previous = rank, values[f, i]
