"""Time each command as a user would start it, on a small and on a large input."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pandas as pd
from timing import RESULTS

from chemocast.data.example import example
from chemocast.tables import write_csv

CHEMOCAST = str(Path(sys.executable).with_name("chemocast"))
SIZES = {"small": (60, 2000, 10), "large": (1000, 20_000, 100)}


def measure(name: str, folder: str, *command: str) -> dict:
    """Seconds and peak memory. Anything that takes under three seconds is the best of three."""
    runs: list[tuple[float, float]] = []
    while len(runs) < 3 and sum(seconds for seconds, _ in runs) < 3:
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"{command} failed")
        runs.append((time.perf_counter() - start, usage.ru_maxrss / 1e6))
    return dict(zip(("command", "seconds", "peak_gb"), (name, *min(runs)), strict=True))


def write_files(folder: str) -> None:
    """CSV files of each size, with genes in rows, and the first sample alone."""
    for name, size in SIZES.items():
        panel = example(*size)
        expression = pd.DataFrame(panel.features.T, panel.genes, panel.samples).round(4)
        expression.to_csv(f"{folder}/{name}.csv")
        expression.iloc[:, :1].to_csv(f"{folder}/{name}-one.csv")
        pd.DataFrame(panel.response, panel.samples, panel.drugs).to_csv(f"{folder}/{name}-drugs.csv")


def main() -> None:
    """The files are written by a process of their own, whose memory the commands then do not inherit."""
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([sys.executable, __file__, folder], check=True)
        imports = "import chemocast.cli, chemocast.models.prediction, chemocast.kernel.multitask"
        rows = [
            measure("--help", folder, CHEMOCAST, "--help"),
            measure("the imports of predict", folder, sys.executable, "-c", imports),
            measure("train gdsc", folder, CHEMOCAST, "train", "gdsc", "-o", "model"),
        ]
        for name in SIZES:
            files = [f"{name}.csv", f"{name}-drugs.csv", "--sensitive", "high"]
            rows += [
                measure(f"init, {name}", folder, CHEMOCAST, "init", *files, "--force"),
                measure(f"train, {name}", folder, CHEMOCAST, "train", *files, "-o", "model"),
                measure(f"predict one sample, {name}", folder, CHEMOCAST, "predict", "model", f"{name}-one.csv"),
                measure(f"predict all samples, {name}", folder, CHEMOCAST, "predict", "model", f"{name}.csv"),
            ]
    table = pd.DataFrame(rows).round(2)
    write_csv(RESULTS / "commands.csv", table)
    print(table.to_string(index=False))


if __name__ == "__main__":
    write_files(sys.argv[1]) if sys.argv[1:] else main()
