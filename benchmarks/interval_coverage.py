"""How often the scores' 95% intervals cover the truth, over 300 simulated studies at each strength of signal."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "tests"))

import pandas as pd
from simulation import METHODS, covered
from threadpoolctl import threadpool_limits
from timing import RESULTS

from chemocast.tables import write_csv

if __name__ == "__main__":
    with threadpool_limits(1):
        cases = [(seed, signal, predicts) for signal in (0, 0.5, 1.5) for predicts in METHODS for seed in range(300)]
        rows = [(case[1], *row) for case in cases for row in covered(*case)]
    table = pd.DataFrame(rows, columns=["signal", "metric", "estimate", "coverage", "plain_jackknife"])
    table = table.groupby(["metric", "estimate", "signal"], as_index=False).mean().round(3)
    write_csv(RESULTS / "coverage.csv", table)
    print(table.groupby("metric")[["coverage", "plain_jackknife"]].agg(["min", "mean", "max"]).round(3))
