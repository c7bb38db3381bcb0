"""Time each Python function on a small and a large input, with the libraries' own threads and with one."""

import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import pandas as pd
from commands import SIZES, write_files
from threadpoolctl import threadpool_limits
from timing import RESULTS, timed

import chemocast
from chemocast.evaluation.shared import distances
from chemocast.tables import write_csv


def calls(folder: str, size: str) -> Iterator[tuple[str, Callable[[], object]]]:
    """Everything at its defaults. RReliefF and KBMTL get two drugs, as in the paper."""
    files, stored = (f"{folder}/{size}.csv", f"{folder}/{size}-drugs.csv"), Path(folder, "model")
    panel = chemocast.read_panel(*files, sensitive="high")
    x, y, spaces, model = panel.features, panel.response, distances(panel), chemocast.train(panel)
    yield "read_panel", lambda: chemocast.read_panel(*files, sensitive="high")
    yield "pandas.read_csv, for comparison", lambda: pd.read_csv(files[0], index_col=0)
    yield "PMedian", lambda: chemocast.PMedian(4).fit(x)
    yield "consensus_path", lambda: chemocast.consensus_path(spaces["gene"], spaces["drug"], 4)
    yield "rrelieff", lambda: chemocast.rrelieff(x, y[:, :2])
    yield "MultivariateForest", lambda: chemocast.MultivariateForest().fit(x, y)
    yield "KBMTL", lambda: chemocast.KBMTL().fit(x, y[:, :2])
    yield "MultitaskKernelRegressor", lambda: chemocast.MultitaskKernelRegressor().fit(x, y)
    yield "train", lambda: chemocast.train(panel)
    yield "Model.save and Model.load", lambda: model.save(stored) or chemocast.Model.load(stored)
    yield "Model.predict, one sample", lambda: model.predict(pd.DataFrame(x[:1], columns=panel.genes))


def main() -> None:
    """The small input goes first, so the median leaves compilation out."""
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        write_files(folder)
        for size in SIZES:
            for name, call in calls(folder, size):
                seconds, _ = timed(call)
                with threadpool_limits(1):
                    rows.append({"function": name, "input": size, "seconds": seconds, "one_thread": timed(call)[0]})
    table = pd.DataFrame(rows).round(3)
    write_csv(RESULTS / "functions.csv", table)
    print(table.to_string(index=False))


if __name__ == "__main__":
    main()
