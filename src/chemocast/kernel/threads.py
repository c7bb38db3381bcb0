"""Keep BLAS to one thread where more would slow it."""

from contextlib import AbstractContextManager

from threadpoolctl import threadpool_limits


def one_thread() -> AbstractContextManager[object]:
    """For loops of small products and factorisations.

    NumPy and SciPy each bring a BLAS whose idle threads spin. A loop that alternates between them has
    them fight for the cores, and runs several times slower than on one thread.
    """
    return threadpool_limits(1, "blas")
