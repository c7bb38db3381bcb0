"""Share work among threads."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from typing import TypeVar

from threadpoolctl import threadpool_limits

T = TypeVar("T")


def in_parts(work: Callable[[slice], T], size: int, threads: int) -> list[T]:
    """Cut range(`size`) into a part for each thread, and do them side by side."""
    count = max(1, min(threads, size))
    first, *others = (slice(size * part // count, size * (part + 1) // count) for part in range(count))
    with ThreadPoolExecutor(count) as pool:
        pending = pool.map(work, others)
        return [work(first), *pending]


def one_blas_thread() -> AbstractContextManager[object]:
    """For loops of small products and factorisations.

    NumPy and SciPy each bring a BLAS whose idle threads spin. A loop that alternates between them has
    them fight for the cores, and runs several times slower than on one thread.
    """
    return threadpool_limits(1, "blas")
