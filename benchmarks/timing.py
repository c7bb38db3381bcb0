"""What the benchmarks share: a timer, a row of results, and the public data."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any, NamedTuple

from chemocast.data.download import fetch_for_user
from chemocast.data.origin import load_panel
from chemocast.data.panel import Panel
from chemocast.data.sources import downloads_of

RESULTS = Path(__file__).parents[1] / "results/benchmark"
REPEATS, PATIENCE = 5, 10.0


class Row(NamedTuple):
    """One job, timed beside one peer."""

    job: str
    case: str
    threads: int
    peer: str
    ours: float
    theirs: float
    agrees: bool
    check: str


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    """The median seconds of REPEATS runs, or of fewer once they have taken PATIENCE seconds; and the result."""
    seconds: list[float] = []
    while len(seconds) < REPEATS and sum(seconds) < PATIENCE:
        start = perf_counter()
        result = work()
        seconds.append(perf_counter() - start)
    return median(seconds), result


@cache
def public(name: str) -> Panel:
    """A public data set, through the mirror if CHEMOCAST_MIRROR is set."""
    return load_panel({"source": name}, fetch_for_user(downloads_of({"source": name})))
