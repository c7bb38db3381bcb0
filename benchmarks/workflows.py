"""Time whole runs from a cold start: `example`, `papers` (then its supplement), `scale` or `methods`."""

import os
import re
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import pandas as pd
import psutil
import yaml
from timing import RESULTS

from chemocast.data.sources import EXAMPLE_SHAPE
from chemocast.evaluation.registry import METHODS
from chemocast.tables import write_csv

SCALE = {
    "methods": ["mean", "tissue_mean", "vmrf", "cmrf", "multitask_kernel"],
    "settings": {"vmrf": {"selections": ["none"]}, "cmrf": {"selections": ["none"], "alpha": 1}},
}


def measure(name: str, scratch: str, outdir: Path, *arguments: str) -> tuple[dict, pd.DataFrame]:
    """One run's totals, and each job's time and memory beside what it asked for."""
    command = [Path(sys.executable).with_name("chemocast"), "run", *arguments, "--quiet", "host", "--config"]
    command += [f"outdir={outdir}", f"downloads={scratch}/downloads"]
    with tempfile.TemporaryFile("w+") as said:
        start, peak = time.perf_counter(), 0
        process = psutil.Popen(command, stderr=said, env={**os.environ, "NUMBA_CACHE_DIR": f"{scratch}/kernels"})
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(child.memory_info().rss for child in process.children(recursive=True)))
            time.sleep(0.1)
        wall = time.perf_counter() - start
        said.seek(0)
        text = said.read()
    if process.returncode:
        sys.exit(text[-3000:])
    pattern = r"(?:rule|checkpoint) (\w+):\n(?: +(?:input|output).+\n)* +log: (.+)\n((?: +.+\n)+)"
    jobs = pd.DataFrame([_job(outdir, *found) for found in re.findall(pattern, text)])
    cores = os.cpu_count() or 1
    totals = {"run": name, "cores": cores, "seconds": wall, "peak_gb": peak / 1e9, "jobs": len(jobs)}
    totals["overhead_share"] = 1 - (jobs.computing * jobs.threads.clip(upper=cores)).sum() / (wall * cores)
    totals["most_memory_of_request"] = (jobs.peak_mb / jobs.mem_mb).max()
    totals["most_time_of_request"] = (jobs.seconds / 60 / jobs.runtime).max()
    return totals, jobs.assign(run=name)


def _job(outdir: Path, rule: str, log: str, details: str) -> dict:
    """Only algorithms count as computing. Scheduling, imports, compilation, files, drawing and idle cores do not."""
    used = yaml.safe_load(Path(log).read_text())
    asked = {"threads": 1} | {k: int(v) for k, v in re.findall(r"(mem_mb|runtime|threads)(?:=|: )(\d+)", details)}
    computing = used["seconds"] if rule.endswith(("shared", "score", "describe", "analysis")) else 0
    if rule.endswith("fit"):
        dataset, method, part = Path(log).with_suffix(".parquet").parts[-3:]
        fits = pd.read_parquet(outdir / "work/datasets" / dataset / "fits" / method / part)
        folds = fits.drop_duplicates(["drug_set", "readings", "fold"]).groupby(["drug_set", "readings"]).seconds
        computing = (folds.median() * folds.size()).sum()  # the median leaves out a first fold's compilation
    name = "/".join(Path(log).with_suffix("").parts[-3:]).split("logs/")[-1]
    return {"rule": rule, "job": name, **used, **asked, "computing": computing}


def generated(name: str, scratch: str, entry: dict, *size: int) -> tuple[dict, pd.DataFrame]:
    """A run on a generated panel of that many samples, genes and drugs, with a fifth of the samples held out."""
    config, split = Path(scratch, "study.yaml"), {"kind": "hold_out", "test_share": 0.2}
    panel = {"source": "example", "size": dict(zip(EXAMPLE_SHAPE, size, strict=True)), "split": split, **entry}
    config.write_text(yaml.safe_dump({"datasets": {"panel": panel}}))
    return measure(name, scratch, Path(scratch, name), str(config))


def main(which: str) -> None:
    """The outputs of the example and the papers go to results/<name>, which must not exist yet."""
    with tempfile.TemporaryDirectory() as scratch:
        if which == "scale":
            runs = [generated(f"{n} samples", scratch, SCALE, n, 20_000, 400) for n in (1000, 10_000)]
        elif which == "methods":
            runs = [generated("every method", scratch, {"methods": list(METHODS)}, 1200, 5000, 20)]
        else:
            outdir = Path("results", which)
            if outdir.joinpath("work").exists():
                sys.exit(f"{outdir} holds an earlier run; a cold start needs it out of the way")
            runs = [measure(which, scratch, outdir, which)]
            if which == "papers":
                runs.append(measure("supplement", scratch, outdir, which, "supplement"))
    totals, jobs = pd.DataFrame([run[0] for run in runs]).round(2), pd.concat([run[1] for run in runs]).round(1)
    write_csv(RESULTS / f"workflow-{which}.csv", totals)
    if which in ("scale", "methods"):
        columns = ["run", "job", "threads", "seconds", "runtime", "peak_mb", "mem_mb"]
        write_csv(RESULTS / f"workflow-{which}-jobs.csv", jobs[columns])
    print(totals.to_string(index=False), jobs.groupby("rule")[["seconds", "computing"]].sum(), sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
