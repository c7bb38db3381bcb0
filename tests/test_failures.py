"""Kills, full disks and hostile names."""

import errno
import os
import re
import signal
import socket
import time
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml
from runs import AS_PLAIN_USER, assert_same_scores, finished, run, start, wait_until, write_study

from chemocast.data.example import example
from chemocast.errors import InputError
from chemocast.files import write_text
from chemocast.study.job import job
from chemocast.study.locks import claim, working
from chemocast.tables import write_csv

RUN = ["chemocast", "run", "study.yaml"]


def test_a_killed_run_carries_on_to_the_same_scores(tmp_path):
    write_study(tmp_path / "study.yaml", folds_per_job=1)
    run(tmp_path, *RUN, "calm/scores.csv", "--config", "outdir=calm")
    out, random, kept = tmp_path / "results/study", np.random.default_rng(0), {}
    for more in (2, 3, 4):
        enough = len(finished(out)) + more
        process = start(tmp_path, *RUN)
        wait_until(lambda enough=enough: len(finished(out)) >= enough)
        time.sleep(random.random() / 2)
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        wait_until(lambda: _is_free(out))
        # A job that wrote its file just before the kill may not have been recorded yet: at most one for each core.
        kept |= dict(sorted(finished(out).items(), key=lambda item: item[1])[: -3 * os.cpu_count()])
    run(tmp_path, *RUN)
    assert_same_scores(tmp_path / "calm", out)
    assert kept.items() <= finished(out).items()
    assert kept or os.cpu_count() > 2


def test_ctrl_c_says_how_to_go_on(tmp_path):
    write_study(tmp_path / "study.yaml", folds_per_job=1)
    process = start(tmp_path, *RUN)
    wait_until(lambda: finished(tmp_path / "results/study"))
    os.killpg(process.pid, signal.SIGINT)
    assert process.wait() != 0
    said = (tmp_path / "output.txt").read_text()
    assert said.endswith("The same command carries on from here.\n") and "Traceback" not in said


def _is_free(out):
    try:
        claim(out).close()
    except InputError:
        return False
    return True


def test_a_run_never_joins_one_that_is_alive(tmp_path):
    write_study(tmp_path / "study.yaml")
    first = start(tmp_path, *RUN)
    wait_until(lambda: finished(tmp_path / "results/study"))
    os.killpg(first.pid, signal.SIGSTOP)
    try:
        assert "another run is still working" in run(tmp_path, *RUN, succeeds=False)
    finally:
        os.killpg(first.pid, signal.SIGCONT)
    assert first.wait() == 0


def test_a_job_that_outlives_its_run_still_holds_the_folder(tmp_path):
    claim(tmp_path).close()
    with working(tmp_path / "logs/job.log"):
        assert not _is_free(tmp_path)
    assert _is_free(tmp_path)


def test_a_full_disk_gives_one_message_and_loses_nothing(tmp_path):
    write_study(tmp_path / "study.yaml", ["mean"])
    run(tmp_path, *RUN)
    out = tmp_path / "results/study"
    earlier = {name: (out / name).read_bytes() for name in ("report.html", "scores.csv")}
    write_study(tmp_path / "study.yaml", ["mean"], {"source": "example", "size": {"samples": 300, "genes": 2000}})
    said = run(tmp_path, "bash", "-c", 'ulimit -f 1000; "$@"', "-", *RUN, succeeds=False)  # writes fail past 1 MB
    assert said.count("Error") == 1
    assert "panel.npz: File too large" in said
    assert not list(out.glob("work/datasets/toy/*panel*")) + list(out.rglob("*partial*"))
    assert earlier == {name: (out / name).read_bytes() for name in earlier}


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS, errno.EACCES])
def test_a_failed_write_names_the_file_and_keeps_the_earlier_one(tmp_path, monkeypatch, capsys, code):
    def fail(_):
        raise OSError(code, os.strerror(code))

    write_text(tmp_path / "result.txt", "earlier")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(SystemExit), job(str(tmp_path / "absent/job.log")):
        write_text(tmp_path / "result.txt", "later")
    assert capsys.readouterr().err == f"Error: {tmp_path / 'result.txt'}: {os.strerror(code)}\n"
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


def test_a_read_only_output_folder(tmp_path):
    write_study(tmp_path / "study.yaml", outdir="locked")
    (tmp_path / "locked").mkdir(mode=0o555)
    said = run(tmp_path, *AS_PLAIN_USER, *RUN, succeeds=False)
    assert said.startswith("Error: locked") and said.endswith("Permission denied\n")


def test_without_a_network_one_short_message_names_a_file_and_the_mirror(tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        urls = {key: f"http://127.0.0.1:{closed.getsockname()[1]}/{key}.csv" for key in ("expression", "response")}
        write_study(tmp_path / "study.yaml", ["mean"], {**urls, "sensitive": "high"})
        said = run(tmp_path, *RUN, succeeds=False, CHEMOCAST_MIRROR="")
    assert said.count("Error") == 1
    assert re.fullmatch(r"Error: cannot download \w+\.csv: .{10,160}MIRROR\)\.", said.splitlines()[-1])

    panel = example(20, 20, 5)
    pd.DataFrame(panel.features, panel.samples, panel.genes).to_csv(tmp_path / "expression.csv")
    pd.DataFrame(panel.response, panel.samples, panel.drugs).to_csv(tmp_path / "response.csv")
    assert "20 samples are in both" in run(tmp_path, *RUN, "results/study/scores.csv", "--config", "mirror=.")


def test_hostile_names_stay_text_and_a_changed_file_is_noticed(tmp_path):
    folder = tmp_path / "my $HOME's data"
    folder.mkdir()
    drugs = ["<script>alert(1)</script>", r"$\frac{$ `touch x`", '=1+1 "q"', "Ωμέγα 薬", "../a/b", "NA"]
    panel = example(40, 60, 6)
    samples = [f"@{name} <b>" for name in panel.samples]
    pd.DataFrame(panel.features, samples, [f"-{gene}$" for gene in panel.genes]).to_csv(folder / "the genes.csv")
    response = pd.DataFrame(panel.response, samples, drugs)
    response.to_csv(folder / "drugs (1).csv")
    run(folder, "chemocast", "init", "the genes.csv", "drugs (1).csv", "--sensitive", "high", "--measure", "<i>=x")
    config = yaml.safe_load((folder / "study.yaml").read_text())
    entry = {**config["datasets"]["screen"], "methods": ["mean", "ridge", "majority", "kmeans"]}
    config["datasets"] = {"../<u>{x} $(touch y)": {**entry, "drug_sets": {"=a/{b} <s>": {"drugs": drugs}}}}
    (folder / "study.yaml").write_text(yaml.safe_dump(config))
    run(folder, *RUN, "--config", "outdir=my results")

    out = folder / "my results"
    page = (out / "report.html").read_text()
    assert not any(tag in page for tag in ("<script", " <b>", "<i>", "<u>", "<s>"))
    assert "&lt;script&gt;alert(1)" in page and "Ωμέγα 薬" in page
    for table in [*out.glob("*.csv"), *out.glob("tables/*.csv")]:
        text = pd.read_csv(table, keep_default_na=False).filter(regex="^(drug|drug_set|dataset|gene|sample)$")
        assert not any(cell.startswith(("=", "@", "-", "+")) for cell in text.to_numpy().ravel())
    assert set(pd.read_csv(out / "scores.csv", keep_default_na=False).drug.str.lstrip("'")) == {"", *drugs}
    assert not [path for path in tmp_path.rglob("*") if path.name in ("x", "y")]

    before = (out / "scores.csv").read_text()
    (2 * response).to_csv(folder / "drugs (1).csv")
    os.utime(folder / "drugs (1).csv", (0, 0))  # as when an older copy is moved into place
    run(folder, *RUN, "my results/scores.csv", "--config", "outdir=my results")
    assert (out / "scores.csv").read_text() != before


def test_formulas_in_headers_and_categories_are_text_too(tmp_path):
    write_csv(tmp_path / "t.csv", pd.DataFrame({"=a": pd.Categorical([" +b", "c"]), "n": [-1.5, 2]}))
    assert Path(tmp_path / "t.csv").read_text() == "'=a,n\n' +b,-1.5\nc,2\n"
