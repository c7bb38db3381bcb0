"""The cluster profiles on a real scheduler. Run with: sudo .ci/slurm.sh .venv/bin/pytest tests/test_slurm.py"""

import os

import pytest
from runs import assert_same_scores, run, start, wait_until, write_files, write_study

pytestmark = pytest.mark.skipif(not os.environ.get("CHEMOCAST_TEST_SLURM"), reason="needs the SLURM of .ci/slurm.sh")


def jobs(folder, states):
    lines = run(folder, "squeue", "--noheader", "--states", states, "--format", "%i %k").splitlines()
    return [line.split() for line in lines]


def fitting(folder):
    """The fits that are running, the last to start first."""
    return sorted((job for job in jobs(folder, "RUNNING") if "rule_fit" in job[1]), key=lambda job: -int(job[0]))


def test_the_example_gives_the_same_scores_although_a_job_is_cancelled(tmp_path):
    run(tmp_path, "chemocast", "run", "--config", "outdir=local")
    settings = ["outdir=cluster", "folds_per_job=5"]  # by default, fits this quick would not be submitted
    process = start(tmp_path, "chemocast", "run", "--profile", "slurm", "--config", *settings)
    try:
        running = wait_until(lambda: process.poll() is not None or fitting(tmp_path), 300)
        assert process.poll() is None, (tmp_path / "output.txt").read_text()[-5000:]
        number, name = running[0]
        run(tmp_path, "scancel", number)
        assert process.wait(1200) == 0, (tmp_path / "output.txt").read_text()[-5000:]
    finally:
        process.terminate()
    assert [number, name] in jobs(tmp_path, "CANCELLED")
    completed = [job[1] for job in jobs(tmp_path, "COMPLETED")]
    assert name in completed
    assert all("rule_fit" in comment for comment in completed)  # the example's other jobs are too small to submit
    assert_same_scores(tmp_path / "local", tmp_path / "cluster")


def test_the_generic_profile_with_sbatch_as_its_command(tmp_path):
    write_study(tmp_path / "study.yaml", ["mean", "ridge"], write_files(tmp_path), folds_per_job=3)
    requests = "--cpus-per-task={threads} --mem={resources.mem_mb} --time={resources.runtime}"
    submit = "sbatch --parsable --comment=generic_{rule} " + requests
    run(tmp_path, "chemocast", "run", "study.yaml", "--config", "outdir=local")
    options = ["--profile", "cluster", "--cluster-generic-submit-cmd", submit, "--seconds-between-status-checks", "1"]
    run(tmp_path, "chemocast", "run", "study.yaml", *options, "--config", "outdir=cluster")
    submitted = sorted(job[1].removeprefix("generic_") for job in jobs(tmp_path, "all") if "generic_" in job[1])
    assert submitted == ["describe", "fit", "fit", "panel", "score"]
    assert_same_scores(tmp_path / "local", tmp_path / "cluster")
