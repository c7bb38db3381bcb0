"""Decorators that compile numba kernels once for each installation."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from filelock import FileLock
from platformdirs import user_cache_dir

from chemocast.fingerprint import fingerprint

F = TypeVar("F", bound=Callable[..., Any])

# numpy's error model drops the zero check before each division, which would block vectorisation.
_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
_REORDER = {"reassoc", "nsz"}


def _for_kernels(function: F, **options: Any) -> F:
    return cast(F, numba.njit(function, **{**_OPTIONS, "no_cpython_wrapper": True, **options}))


def inner(function: F) -> F:
    """Compile a function that only other kernels call. It is cached as part of its caller."""
    return _for_kernels(function)


def inner_sum(function: F) -> F:
    """Like `inner`, but sums may be reordered so that they vectorise. NaN keeps its meaning."""
    return _for_kernels(function, fastmath=_REORDER)


def hot(function: F) -> F:
    """Like `inner_sum`, for a function that is called millions of times and makes no array.

    It counts no references to its arguments, which would cost more than its work and make threads contend.
    """
    return _for_kernels(function, fastmath=_REORDER, _nrt=False)


def hot_inline(function: F) -> F:
    """Like `hot`, for a function so short that passing its arguments would take much of its time."""
    return _for_kernels(function, fastmath=_REORDER, _nrt=False, forceinline=True)


def hot_kernel(function: F) -> F:
    """A `kernel` that, like a `hot` function, makes no array and counts no references."""
    return kernel(function, _nrt=False)


def kernel(function: F, **options: Any) -> F:
    """Compile a function that Python calls, and cache it in the user's cache folder."""
    # numba only watches the file of the function itself, so the folder is named after all that it may call.
    configured = numba.config.CACHE_DIR  # type: ignore[attr-defined]
    folder = Path(configured or user_cache_dir("chemocast")) / fingerprint(function.__module__.split(".")[1])
    numba.config.CACHE_DIR = str(folder)  # type: ignore[attr-defined]
    dispatcher = numba.njit(function, cache=True, **_OPTIONS, **options)
    numba.config.CACHE_DIR = configured  # type: ignore[attr-defined]

    @functools.wraps(function)
    def call(*arguments: Any) -> Any:
        if not dispatcher.signatures:
            # Of jobs that start together, one compiles and the others wait and then load its result.
            with FileLock(Path(str(dispatcher.stats.cache_path)) / f"{function.__name__}.lock"):
                dispatcher.compile(tuple(numba.typeof(argument) for argument in arguments))
        return dispatcher(*arguments)

    return cast(F, call)
