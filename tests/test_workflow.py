"""The workflow as users run it."""

import re

import pandas as pd
import pytest
import yaml
from runs import ROOT, SNAKEMAKE, assert_same_scores, copy_project, finished, run, write_files, write_study

from chemocast.report.results import Results, where
from chemocast.study.config import bundled


def test_the_example_runs_every_method_and_a_second_run_does_nothing(tmp_path):
    run(tmp_path, *SNAKEMAKE, "2")
    out = tmp_path / "results/example"
    scores = pd.read_csv(out / "scores.csv").fillna({"drug": ""})
    assert " ".join(scores) == "dataset drug_set method setting selection protocol drug metric value low high"
    assert set(scores.method) == set(bundled("config")["datasets"]["example"]["methods"])
    assert ((scores.low <= scores.value) & (scores.value <= scores.high)).all()
    r = where(scores, drug_set="all", method="multitask_kernel", metric="pearson").set_index("drug")
    assert r.low["linear_a"] > 0.7
    assert r.low["noise"] < 0
    gain = where(pd.read_csv(out / "comparisons.csv"), method="consensus_dg", versus="majority", setting="chosen")
    assert (gain[gain.drug.isna()].low > 0).all()
    page = (out / "report.html").read_text()
    assert "is synthetic" in page
    assert not re.search(r'(src|href)="(?!data:|#)', page)
    assert "Nothing to be done" in run(tmp_path, *SNAKEMAKE, "2")

    run(tmp_path, *SNAKEMAKE, "1", "--report", "snakemake.html")
    assert "Methods ranked" in (tmp_path / "snakemake.html").read_text()
    run(tmp_path, *SNAKEMAKE, "1", "--", "results/example/networks/example/consensus_gd/cfs-mu=1.1.bif")
    assert "probability ( cluster | gene1_" in next(out.glob("networks/*/*/*.bif")).read_text()


def test_scores_do_not_depend_on_the_grouping_or_the_cores(tmp_path):
    methods = ["consensus_gd", "stvq", "cmrf", "kbmtl", "multitask_kernel"]
    dataset = {"source": "example", "size": {"samples": 30, "genes": 40, "drugs": 5}, "split": {"folds": 2}}
    write_study(tmp_path / "study.yaml", methods, dataset, settings={"network": {"clusters": 3}})
    study = ["--configfile", "study.yaml", "--config"]
    run(tmp_path, *SNAKEMAKE, "1", *study, "outdir=one", "--", "one/scores.csv")
    grouped = ["outdir=two", "folds_per_job=1", "--set-threads", "fit=2"]
    run(tmp_path, *SNAKEMAKE, "2", *study, *grouped, "--", "two/scores.csv")
    assert [len(list(tmp_path.glob(f"{out}/work/*/*/fits/*/*"))) for out in ("one", "two")] == [5, 10]
    assert_same_scores(tmp_path / "one", tmp_path / "two")


def test_a_change_reruns_what_it_touches_and_nothing_else(tmp_path):
    study, out = tmp_path / "study.yaml", tmp_path / "results/study"

    def rerun(*target, **variables):
        before = finished(out)
        run(tmp_path, "chemocast", "run", "study.yaml", *target, **variables)
        return {
            name.split("/")[-2] for name, time in finished(out).items() if "/fits/" in name and before.get(name) != time
        }

    write_study(study)
    assert rerun() == {"mean", "rf", "ridge"}
    write_study(study, settings={"rf": {"n_estimators": 7}})
    assert rerun() == {"rf"}
    assert "Ridge" in (out / "report.html").read_text()
    write_study(study, ["mean", "rf"], settings={"rf": {"n_estimators": 7}})
    assert rerun() == set()
    assert "ridge" not in ((out / "report.html").read_text() + (out / "scores.csv").read_text()).lower()
    write_study(study, ["mean"], seed=1)
    assert rerun("results/study/scores.csv") == {"mean"}

    copy = tmp_path / "copy"
    copy_project(copy)
    floors = copy / "src/chemocast/evaluation/methods/floors.py"
    before = (out / "scores.csv").read_text()
    floors.write_text(
        floors.read_text().replace("column_means(fold.train.response),", "1 + column_means(fold.train.response),")
    )
    assert rerun("results/study/scores.csv", PYTHONPATH=str(copy / "src")) == {"mean"}
    assert (out / "scores.csv").read_text() != before


def test_a_split_by_group_holds_out_one_group_at_a_time(tmp_path):
    files = write_files(tmp_path, group=list("abc") * 10)
    screen = pd.read_csv(tmp_path / files["response"], index_col=0)
    write_study(tmp_path / "study.yaml", ["mean"], {**files, "split": {"kind": "by_group"}})
    run(tmp_path, "chemocast", "run", "study.yaml", "results/study/scores.csv")
    found = where(Results(tmp_path / "results/study/work/datasets/toy/scored.zip")["predictions"], drug="noise")
    others = [screen.noise[screen.group != screen.group[sample]].mean() for sample in found["sample"]]
    assert (len(found), list(found.predicted)) == (30, pytest.approx(others))


def test_a_dry_run_of_files_that_have_not_been_read_yet(tmp_path):
    write_study(tmp_path / "study.yaml", dataset=write_files(tmp_path))
    assert "rule describe:" in run(tmp_path, "chemocast", "run", "study.yaml", "--dry-run")


def test_a_typo_stops_the_run_before_any_job(tmp_path):
    write_study(tmp_path / "study.yaml", settings={"rf": {"n_estimator": 5}})
    said = run(tmp_path, *SNAKEMAKE, "1", "--configfile", "study.yaml", succeeds=False)
    assert "unknown key settings.rf.n_estimator; did you mean n_estimators?" in said
    assert "Traceback" not in said
    assert not (tmp_path / "results").exists()


@pytest.mark.parametrize("config", ["config", "papers", "official"])
def test_lint_is_clean(tmp_path, config):
    assert "Congratulations" in run(tmp_path, *SNAKEMAKE, "1", "--lint", "--configfile", ROOT / f"config/{config}.yaml")


def test_the_papers_need_few_jobs_unless_each_fold_is_one(tmp_path):
    def fits(*options):
        said = run(tmp_path, "chemocast", "run", "papers", "--dry-run", "--quiet", "rules", *options)
        return int(re.search(r"^fit +(\d+)", said, re.MULTILINE)[1])

    assert 10 < fits() < 50
    folds = 2 * (60 * 13 * 2 + 50 * 7) + 2 * 5 * (6 + 4) + 5 * 2  # sound, readings and subsamples
    assert fits("--config", "folds_per_job=1") == folds


def test_only_jobs_worth_a_place_in_the_queue_are_submitted(tmp_path):
    def submitted(size, **top):
        write_study(tmp_path / "study.yaml", ["mean", "rf"], {"source": "example", "size": size}, **top)
        said = run(tmp_path, "chemocast", "run", "study.yaml", "--dry-run")
        return set(re.findall(r"^(panel|shared|fit|score|describe) +\d+$", said, re.MULTILINE))

    assert submitted({"samples": 50}) == set()
    assert submitted({"samples": 50}, settings={"rf": {"n_estimators": 50_000}}) == {"fit"}
    assert submitted({"samples": 5000, "genes": 20_000, "drugs": 400}) >= {"shared", "fit", "score", "describe"}


def test_another_workflow_can_import_this_one_and_small_jobs_stay_local(tmp_path):
    write_study(tmp_path / "study.yaml", ["mean", "ridge"], name="inner")
    (tmp_path / "Snakefile").write_text(
        f"module chemocast:\n    snakefile: {str(ROOT / 'workflow/Snakefile')!r}\n"
        f"    config: {yaml.safe_load((tmp_path / 'study.yaml').read_text())!r}\n\n"
        "use rule * from chemocast as chemocast_*\n"
    )
    run(tmp_path, "snakemake", "--executor", "cluster-generic", "--cluster-generic-submit-cmd", "false", "--jobs", "2")
    assert "Ridge" in (tmp_path / "results/inner/report.html").read_text()


def test_papers_items_can_be_built_alone(tmp_path, mirror):
    targets = ["out/figures/fersini2014-fig1.png", "out/figures/haider2015-fig4.png"]
    run(tmp_path, "chemocast", "run", "papers", *targets, "--config", "outdir=out", f"mirror={mirror}")
    assert sorted(path.name for path in (tmp_path / "out/figures").iterdir()) == [
        f"{name}.{form}" for name in ("fersini2014-fig1", "haider2015-fig4") for form in ("pdf", "png")
    ]
    assert not list(tmp_path.glob("out/work/datasets/*/fits"))
