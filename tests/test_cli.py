import sys

import pandas as pd
import pytest
import yaml
from click.testing import CliRunner
from runs import ROOT, run

from chemocast.cli import main
from chemocast.data.example import example
from chemocast.study.plan import Study


@pytest.fixture
def chemocast(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    panel = example(20, 30, 5)
    pd.DataFrame(panel.features, panel.samples, panel.genes).to_csv("e.csv")
    pd.DataFrame(panel.response, panel.samples, panel.drugs).to_csv("r.csv")
    return lambda command: CliRunner().invoke(main, command.split(), catch_exceptions=False)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("init e.csv absent.csv --sensitive low", "absent.csv: No such file"),
        ("init e.csv r.csv", "--sensitive low|high"),
        ("init e.csv r.csv --sensitive low -o r.csv --force", "one of the inputs"),
        ("train e.csv -o m", "an expression file and a response file"),
        ("train e.csv r.csv --sensitive low --method svm -o m", "the choices are multitask_kernel"),
        ("train example --sensitive low -o m", "does not apply"),
        ("train gdsc --mirror . -o m", "not in the mirror"),
        ("predict e.csv r.csv", "not a chemocast model"),
        ("predict m e.csv -o p.xlsx", "name the output p.csv"),
        ("run --cores 1 study.yaml", "name the config before any option"),
        ("run absent.yaml", "absent.yaml is no file"),
        ("run e.csv", "not valid YAML"),
    ],
)
def test_a_mistake_gives_one_message(chemocast, command, message):
    result = chemocast(command)
    assert result.exit_code == 1
    assert message in result.stderr
    assert result.stderr.count("\n") == 1


def test_predictions_named_tsv_have_tabs(chemocast):
    chemocast("train e.csv r.csv --sensitive high -o m")
    chemocast("predict m e.csv -o p.tsv")
    assert pd.read_csv("p.tsv", sep="\t").shape == (20 * 5, 10)


def test_init_writes_a_valid_config_elsewhere_and_never_over_an_existing_one(chemocast, tmp_path):
    assert chemocast("init e.csv r.csv --sensitive low -o studies/a.yaml").exit_code == 0
    config = tmp_path / "studies/a.yaml"
    origin = Study(yaml.safe_load(config.read_text()), config).datasets["screen"].origin
    assert (tmp_path / "e.csv").samefile(origin["expression"])
    assert "--force" in chemocast("init e.csv r.csv --sensitive high -o studies/a.yaml").stderr
    assert 'sensitive: "low"' in config.read_text()


def test_help_and_planning_import_nothing_heavy(tmp_path):
    code = "import sys, chemocast.cli, chemocast.study.plan; print({'numpy', 'pandas', 'numba'} & set(sys.modules))"
    assert run(tmp_path, sys.executable, "-c", code) == "set()\n"


def test_the_wheel_carries_the_workflow(tmp_path):
    pip = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-build-isolation", "--no-index"]
    run(tmp_path, *pip, "--target", "site", ROOT)
    said = run(tmp_path, "chemocast", "run", "papers", "--dry-run", PYTHONPATH=str(tmp_path / "site"))
    assert f"{tmp_path}/site/chemocast/bundle/workflow" in said
    assert (tmp_path / "site/chemocast/report/page.html").exists()
