"""Share work among threads."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

from threadpoolctl import ThreadpoolController

T = TypeVar("T")


def in_parts(work: Callable[[slice], T], size: int, threads: int) -> list[T]:
    """Cut range(`size`) into a part for each thread, and do them side by side."""
    count = max(1, min(threads, size))
    first, *others = (slice(size * part // count, size * (part + 1) // count) for part in range(count))
    with ThreadPoolExecutor(count) as pool:
        pending = pool.map(work, others)
        return [work(first), *pending]


@contextmanager
def one_blas_thread() -> Iterator[int]:
    """For loops of small products and factorisations. Yields how many threads BLAS had, for the loop to use.

    BLAS gains little from threads on small matrices. NumPy and SciPy also each bring their own, whose idle
    threads spin, so a loop that alternates between them runs several times slower than on one thread.
    """
    blas = ThreadpoolController().select(user_api="blas")
    threads = min((library["num_threads"] for library in blas.info()), default=1)
    with blas.limit(limits=1):
        yield threads
