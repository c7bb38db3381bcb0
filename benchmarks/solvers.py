"""p-Median beside the plain MILP in HiGHS."""

import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from oracles.pmedian import plain_milp, read_orlib
from timing import Row, public, timed

from chemocast import PMedian, consensus_path
from chemocast.data.download import fetch, fetch_for_user
from chemocast.data.sources import Source
from chemocast.evaluation.shared import distances

CAP = 10  # seconds for the plain MILP on each OR-Library instance
ORLIB = "https://raw.githubusercontent.com/GemmaDawson/honours_files/58de3a50139de133c0e369249d81ad8f08d03856/"


def consensus() -> Iterator[Row]:
    """Both sweeps of the fold that leaves out the first line."""
    for name in ("scherf", "liu"):
        spaces = distances(public(name).with_samples(np.arange(1, 60)))
        orders = [(spaces["gene"], spaces["drug"]), (spaces["drug"], spaces["gene"])]
        ours, paths = timed(lambda orders=orders: [consensus_path(*order) for order in orders])
        theirs, optima = timed(partial(_plain_sweeps, orders, paths))
        found = [solution.objective for path in paths for solution in path]
        agrees, check = np.allclose(found, optima), f"{len(found)} equal optima"
        yield Row("Consensus sweep", name, 1, "plain MILP", ours, theirs, agrees, check)


def _plain_sweeps(orders: list, paths: list) -> list[float]:
    optima = []
    for (first, second), path in zip(orders, paths, strict=True):
        best, _ = plain_milp(first, 9)
        optima += [plain_milp(second, 9, first, solution.mu * best)[0] for solution in path]
    return optima


def or_library() -> Iterator[Row]:
    """Beasley's 20 odd-numbered instances. The peer's total is a lower bound, since it is capped."""
    mirror, totals, right, solved = os.environ.get("CHEMOCAST_MIRROR"), np.zeros(2), [], 0
    for instance, optimum, checksum in pd.read_csv(Path(__file__).with_name("orlib.csv")).itertuples(index=False):
        source = Source(checksum, f"{ORLIB}{instance}.txt")
        distance, p = read_orlib(fetch(f"{instance}.txt", fetch_for_user([]), Path(mirror) if mirror else None, source))
        ours, model = timed(partial(PMedian(p, metric="precomputed").fit, distance))
        theirs, (_, proven) = timed(partial(plain_milp, distance, p, seconds=CAP))
        totals, solved = totals + np.array([ours, min(theirs, CAP)]), solved + proven
        right.append((model.objective_, model.gap_) == (optimum, 0))
    check = f"{sum(right)} of {len(right)} published optima; the peer proved {solved} within {CAP} s each"
    yield Row("p-Median", "OR-Library, in total", 1, "plain MILP", *totals, all(right), check)
