"""Put a node's samples in the order of one feature, in linear time."""

from typing import NamedTuple

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from chemocast.compiled import hot, inner

SMALL_NODE = 48  # a node this small, whose bits would be far apart, is sorted faster by counting smaller keys


class Order(NamedTuple):
    """The result of `sort_node`, then its scratch space. Unsigned indices spare numba's wrap-around check."""

    samples: np.ndarray
    ranks: np.ndarray
    bits: np.ndarray  # which ranks occur in the node
    heads: np.ndarray  # for each rank, 1 + the first sample in a list of those that share it
    links: np.ndarray
    keys: np.ndarray


@inner
def new_order(n: int) -> Order:
    """Space to sort up to `n` samples."""
    return Order(
        np.zeros(n, np.uint32),
        np.zeros(n, np.uint32),
        np.zeros(n // 64 + 1, np.uint64),
        np.zeros(n, np.uint32),
        np.zeros(n, np.uint32),
        np.zeros(SMALL_NODE, np.uint32),
    )


@hot
def sort_node(ranks: np.ndarray, members: np.ndarray, order: Order) -> None:
    """Fill the start of `order.samples` and `order.ranks` with `members`, by increasing rank."""
    samples, sorted_ranks, bits, heads, links, keys = order
    m = len(members)
    if m <= min(SMALL_NODE, len(bits)):
        for k in range(SMALL_NODE):
            keys[k] = 0xFFFFFFFF
        for k in range(m):
            keys[k] = (np.uint32(ranks[members[k]]) << 16) | members[k]
        for k in range(m):
            key, smaller = keys[k], np.uint32(0)
            for other in range(SMALL_NODE):
                smaller = np.uint32(smaller + np.uint32(keys[other] < key))
            samples[smaller], sorted_ranks[smaller] = key & 0xFFFF, key >> 16
        return
    for i in members:
        rank = np.uint64(ranks[i])
        bits[rank >> np.uint64(6)] |= np.uint64(1) << (rank & np.uint64(63))
        links[i], heads[rank] = heads[rank], i + 1
    filled = np.uint64(0)
    for word in range(len(bits)):
        pending, bits[word] = bits[word], 0
        while pending:
            rank = np.uint64(64 * word) + trailing_zeros(pending)
            pending &= pending - np.uint64(1)
            link, heads[rank] = heads[rank], 0
            while link:
                sample = np.uint32(link - 1)
                samples[filled], sorted_ranks[filled] = sample, rank
                link, filled = links[sample], filled + np.uint64(1)
