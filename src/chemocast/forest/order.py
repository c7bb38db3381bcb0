"""Put a node's samples in the order of one feature, in linear time."""

from typing import NamedTuple

import numpy as np

from chemocast.compiled import hot_inline
from chemocast.forest.processor import count_bits

SMALL_NODE = 32  # a node this small, whose bits would be far apart, is sorted faster by counting smaller keys


class Order(NamedTuple):
    """The result of `sort_node`, then its scratch space. Unsigned indices spare numba's wrap-around check."""

    samples: np.ndarray
    ranks: np.ndarray
    keys: np.ndarray
    bits: np.ndarray  # which ranks occur in the node
    before: np.ndarray  # how many bits are set in all earlier words
    starts: np.ndarray  # where each run of ties goes on


def new_order(n: int) -> Order:
    """Space to sort up to `n` samples."""
    size, words = max(n, SMALL_NODE) + 1, n // 64 + 1
    return Order(
        np.zeros(size, np.uint32),
        np.zeros(size, np.uint32),
        np.zeros(size, np.uint32),
        np.zeros(words, np.uint64),
        np.zeros(words, np.uint32),
        np.zeros(size, np.uint32),
    )


@hot_inline
def sort_node(ranks: np.ndarray, members: np.ndarray, order: Order) -> None:
    """Fill the start of `order.samples` and `order.ranks` with `members`, by increasing rank."""
    if len(members) <= min(SMALL_NODE, len(order.bits)):
        _sort_by_counting(ranks, members, order)
    else:
        _sort_by_bits(ranks, members, order)


@hot_inline
def _sort_by_counting(ranks: np.ndarray, members: np.ndarray, order: Order) -> None:
    keys = order.keys
    for k in range(SMALL_NODE):
        keys[k] = 0xFFFFFFFF
    for k in range(len(members)):
        keys[k] = (np.uint32(ranks[members[k]]) << 16) | members[k]
    for k in range(len(members)):
        key, smaller = keys[k], np.uint32(0)
        for other in range(SMALL_NODE):
            smaller = np.uint32(smaller + np.uint32(keys[other] < key))
        order.samples[smaller], order.ranks[smaller] = key & 0xFFFF, key >> 16


@hot_inline
def _sort_by_bits(ranks: np.ndarray, members: np.ndarray, order: Order) -> None:
    """Each rank sets a bit. A sample's place is the number of bits below its own, which takes no branch."""
    samples, sorted_ranks, keys, bits, before, starts = order
    for word in range(len(bits)):
        bits[word] = 0
    for i in members:
        bits[ranks[i] >> np.uint64(6)] |= np.uint64(1) << (ranks[i] & np.uint64(63))
    distinct = np.uint64(0)
    for word in range(len(bits)):
        before[word] = distinct
        distinct += count_bits(bits[word])
    for k in range(len(members)):
        rank = np.uint64(ranks[members[k]])
        word, lower = rank >> np.uint64(6), (np.uint64(1) << (rank & np.uint64(63))) - np.uint64(1)
        keys[k] = place = before[word] + count_bits(bits[word] & lower)
        samples[place], sorted_ranks[place] = members[k], rank
    if distinct == len(members):
        return
    # Tied samples have overwritten each other, so spread them out by a counting sort of their places.
    for place in range(distinct + np.uint64(1)):
        starts[place] = 0
    for place in keys[: len(members)]:
        starts[place + np.uint32(1)] += 1
    for place in range(distinct):
        starts[place + np.uint64(1)] += starts[place]
    for k in range(len(members)):
        place = starts[keys[k]]
        samples[place], sorted_ranks[place], starts[keys[k]] = members[k], ranks[members[k]], place + 1
