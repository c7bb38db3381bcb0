"""Kernels compile once, and threads stay within what they were given."""

import os
import shutil
import subprocess
import sys
import threading

import numpy as np
import pytest
from runs import AS_PLAIN_USER, ROOT, run
from threadpoolctl import threadpool_info, threadpool_limits

from chemocast import MultitaskKernelRegressor
from chemocast.kernel import markers
from chemocast.threads import in_parts, one_blas_thread


def test_jobs_that_start_together_compile_once_from_a_read_only_package(tmp_path):
    shutil.copytree(ROOT / "src", tmp_path / "src", ignore=shutil.ignore_patterns("__pycache__"))
    run(tmp_path, "chmod", "-R", "a-w", "src")
    variables = {"PYTHONPATH": "src", "XDG_CACHE_HOME": str(tmp_path / "cache"), "NUMBA_DEBUG_CACHE": "1"}
    environment = {**os.environ, "NUMBA_CACHE_DIR": "", **variables}
    code = "import numpy; from chemocast.forest.ranks import dense_ranks; dense_ranks(numpy.eye(3))"
    command = [*AS_PLAIN_USER, sys.executable, "-c", code]
    jobs = [subprocess.Popen(command, cwd=tmp_path, env=environment, stdout=subprocess.PIPE) for _ in range(3)]
    said = b"".join(job.communicate()[0] for job in jobs).decode()
    run(tmp_path, "chmod", "-R", "u+w", "src")
    assert [job.returncode for job in jobs] == [0, 0, 0]
    assert (said.count("data saved"), said.count("data loaded")) == (2, 4)  # two kernels
    assert not list(tmp_path.glob("src/**/__pycache__"))


@pytest.mark.parametrize(("size", "threads"), [(0, 2), (1, 4), (7, 1), (7, 3)])
def test_parts_cover_everything_once_and_in_order(size, threads):
    parts = in_parts(lambda part: list(range(size)[part]), size, threads)
    assert [index for part in parts for index in part] == list(range(size))
    assert len(parts) <= threads


def test_the_kernel_model_takes_as_many_threads_as_blas_was_given(monkeypatch):
    seen, fit_drugs = set(), markers._fit_drugs
    monkeypatch.setattr(markers, "_fit_drugs", lambda *data: seen.add(threading.get_ident()) or fit_drugs(*data))
    x, y = np.split(np.random.default_rng(0).normal(size=(40, 90)), [24], axis=1)
    with threadpool_limits(1):
        alone = MultitaskKernelRegressor().fit(x, y).predict(x)
    assert len(seen) == 1
    with threadpool_limits(2):
        np.testing.assert_allclose(MultitaskKernelRegressor().fit(x, y).predict(x), alone, atol=1e-10)
    assert len(seen) > 1


def test_overlapping_callers_leave_blas_as_they_found_it():
    def threads():
        return {library["num_threads"] for library in threadpool_info() if library["user_api"] == "blas"}

    with threadpool_limits(2):
        with one_blas_thread as first:
            second = one_blas_thread.__enter__()  # another thread, which leaves last
        assert (first, second, threads()) == (2, 2, {1})
        one_blas_thread.__exit__()
        assert threads() == {2}
