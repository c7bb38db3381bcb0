"""Run the real workflow in a folder of its own."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pandas as pd
import yaml

from chemocast.data.example import example

ROOT = Path(__file__).parents[1]
BIN = Path(sys.executable).parent
ENVIRONMENT = {**os.environ, "PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}
SNAKEMAKE = ["snakemake", "--snakefile", ROOT / "Snakefile", "--cores"]
# Root writes anywhere, unless it gives up that capability.
AS_PLAIN_USER = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []


def run(folder, *command, succeeds=True, **variables):
    """What the command printed."""
    environment = {**ENVIRONMENT, **variables}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, timeout=900)
    said = done.stdout + done.stderr
    assert (done.returncode == 0) == succeeds, said[-5000:]
    return said


def start(folder, *command):
    """Start a command as the leader of its own process group."""
    with (folder / "output.txt").open("a") as log:
        return subprocess.Popen(command, cwd=folder, env=ENVIRONMENT, stdout=log, stderr=log, start_new_session=True)


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


def copy_project(folder):
    """A copy whose code a test may change. It runs with `folder`/src as PYTHONPATH."""
    for part in ("src", "workflow", "config", "scripts", "envs"):
        shutil.copytree(ROOT / part, folder / part)


def write_study(path, methods=("mean", "rf", "ridge"), dataset=None, **top):
    entry = dataset or {"source": "example", "size": {"samples": 30, "genes": 20, "drugs": 5}}
    config = {"datasets": {"toy": {"methods": list(methods), "split": {"folds": 3}, **entry}}, **top}
    path.write_text(yaml.safe_dump(config))


def write_files(folder, **columns):
    """A lab's two tables of 30 samples. Returns their entry in a config."""
    panel = example(30, 20, 5)
    pd.DataFrame(panel.features, panel.samples, panel.genes).to_csv(folder / "rna.csv")
    pd.DataFrame(panel.response, panel.samples, panel.drugs).assign(**columns).to_csv(folder / "screen.csv")
    return {"expression": "rna.csv", "response": "screen.csv", "sensitive": "high"}


def finished(outdir):
    """When each finished job's file was written."""
    files = (path for path in outdir.glob("work/datasets/**/*.*") if not path.name.startswith("."))
    return {path.relative_to(outdir).as_posix(): path.stat().st_mtime_ns for path in files}


def assert_same_scores(first, second):
    for name in ("scores.csv", "comparisons.csv"):
        pd.testing.assert_frame_equal(pd.read_csv(first / name), pd.read_csv(second / name), rtol=0, atol=1e-9)
