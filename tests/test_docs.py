"""The docs' commands and code work as printed."""

import re
import sys

import pandas as pd
import pytest
from runs import ROOT, copy_project, run, write_study


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)


def test_tutorial(tmp_path):
    said = run(tmp_path, "bash", "-euc", "".join(blocks("docs/tutorial.md", "sh")))
    assert "80 samples are in both" in said
    predictions = pd.read_csv(tmp_path / "predictions.csv")
    assert (list(predictions)[:5], len(predictions)) == (["sample", "drug", "prediction", "low", "high"], 5 * 8)
    drugs = pd.read_csv(tmp_path / "results/study/tables/screen-drugs.csv").query("measure == 'Pearson r'")
    assert list(drugs.set_index("drug").predictable[["linear_a", "noise"]]) == [True, False]
    assert pd.read_csv(tmp_path / "results/study/tables/screen-markers.csv").gene[0] == "DRIVER1"


def test_python_page(tmp_path):
    assert run(tmp_path, sys.executable, "-c", "".join(blocks("docs/python.md", "python"))).startswith("1.0 ")


def test_a_method_takes_one_file_and_one_registry_entry(tmp_path):
    copy_project(tmp_path)
    method, entry = blocks("CONTRIBUTING.md", "python")
    (tmp_path / "src/chemocast/evaluation/methods/neighbours.py").write_text(method)
    registry = tmp_path / "src/chemocast/evaluation/registry.py"
    registry.write_text(registry.read_text().replace("}\nFLOORS", entry + "}\nFLOORS"))
    write_study(tmp_path / "study.yaml", ["mean", "neighbours"], settings={"neighbours": {"k": 3}})
    run(tmp_path, "chemocast", "run", "study.yaml", PYTHONPATH=str(tmp_path / "src"))
    assert "Nearest neighbours has the highest" in (tmp_path / "results/study/report.html").read_text()


@pytest.mark.parametrize(
    "page", [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), ROOT / "config/README.md"], ids=lambda p: p.name
)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)#]+)", page.read_text())
    assert not [link for link in links if not (page.parent / link).exists()]
