"""Rank each feature once, so that no tree ever sorts values."""

import numpy as np

from chemocast.compiled import kernel
from chemocast.errors import InputError
from chemocast.threads import in_parts

MAX_SAMPLES = 65_535  # ranks are 16-bit
TAIL = 0xFFFF  # the bits of a key that hold its row


def dense_ranks(values: np.ndarray, threads: int = 1) -> np.ndarray:
    """Rank within each column, from 0, with one rank for equal values. Returns columns by rows.

    A plain sort is several times faster than an argsort, so each value carries its row in its last 16 bits.
    """
    n, p = values.shape
    if n > MAX_SAMPLES:
        raise InputError(f"trees take at most {MAX_SAMPLES} samples, not {n}; use a subset")
    ranks = np.empty((p, n), np.uint16)
    width = max(32, 2**15 // n)

    def rank(columns: slice) -> None:
        blocks, all_keys = np.empty(n * width), np.empty((width, n), np.int64)
        for start in range(columns.start, columns.stop, width):
            some = slice(start, min(start + width, columns.stop))
            part = ranks[some]
            block, keys = blocks[: part.size].reshape(n, -1), all_keys[: len(part)]
            block[:] = values[:, some]
            _pack(block.view(np.int64), keys, part)
            keys.sort(axis=1)
            for column in np.flatnonzero(_unpack(keys, part)):
                part[column] = np.unique(block[:, column], return_inverse=True)[1]

    in_parts(rank, p, threads)
    return ranks


@kernel
def _pack(bits: np.ndarray, keys: np.ndarray, tails: np.ndarray) -> None:
    """Turn each float's bits into an integer of the same order, and swap its tail for its row."""
    for top in range(0, len(bits), 64):  # rows that stay in the processor's cache
        rows = bits[top : top + 64]
        for f in range(len(keys)):
            own_keys, own_tails = keys[f, top:], tails[f, top:]
            for i in range(len(rows)):
                whole = -(rows[i, f] & (2**63 - 1)) if rows[i, f] < 0 else rows[i, f]
                own_keys[i], own_tails[i] = (whole & ~TAIL) | (top + i), whole & TAIL


@kernel
def _unpack(keys: np.ndarray, ranks: np.ndarray) -> np.ndarray:
    """Replace the tails in `ranks` by ranks. Flags each column in which the tails should have decided the order."""
    unsorted = np.zeros(len(keys), np.bool_)
    for f in range(len(keys)):
        rank, previous, fell = -1, -(2**63), False
        for key in keys[f]:
            i = np.uint16(key)
            whole = (key & ~TAIL) | ranks[f, i]
            rank, fell = rank + (whole != previous), fell | (whole < previous)
            ranks[f, i], previous = rank, whole
        unsorted[f] = fell
    return unsorted
