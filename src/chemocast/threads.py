"""Share work among threads."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Lock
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


class _OneBlasThread:
    """For loops of small products and factorisations. Entering gives the threads that BLAS had, for the loop to use.

    BLAS gains little from threads on small matrices. NumPy and SciPy also each bring their own, whose idle
    threads spin, so a loop that alternates between them runs several times slower than on one thread.
    The limit is the whole process's, so of callers that overlap, the first sets it and the last lifts it.
    """

    def __init__(self) -> None:
        self.lock, self.users = Lock(), 0

    def __enter__(self) -> int:
        with self.lock:
            if not self.users:
                self.limits = threadpool_limits(1, "blas")
            self.users += 1
            return self.limits.get_original_num_threads()["blas"] or 1

    def __exit__(self, *_: object) -> None:
        with self.lock:
            self.users -= 1
            if not self.users:
                self.limits.restore_original_limits()


one_blas_thread = _OneBlasThread()
