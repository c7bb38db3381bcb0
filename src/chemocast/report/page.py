"""The report: one file that needs no network."""

import base64
import json
import platform
from importlib.metadata import version
from itertools import groupby
from pathlib import Path
from typing import Any

import pandas as pd
import yaml
from jinja2 import Environment, PackageLoader, StrictUndefined

from chemocast.report.findings import findings
from chemocast.report.items import Item
from chemocast.report.results import Results

SHOWN_ROWS = 60
LIBRARIES = ("chemocast", "snakemake", "numpy", "scipy", "pandas", "numba", "highspy", "scikit-learn", "matplotlib")
_TEXT_COLUMNS = {"drug", "gene", "sample", "drug_set", "tissue", "clone"}  # where 007 and NA are names


def render(
    name: str,
    page: str,
    items: list[tuple[Item, str]],
    datasets: list[tuple[str, str]],
    claims: list[str],
    study: dict[str, Any],
) -> str:
    """`items` pairs each with its file, and `datasets` each one's scores with its facts."""
    shown = [(item, _image(path) if item.is_figure else _table(path)) for item, path in items]
    about = []
    for scored, facts in datasets:
        results = Results(scored)
        said = {"name": results.scores.dataset.iloc[0], "findings": list(findings(results))}
        about.append({**json.loads(Path(facts).read_text("utf-8")), **said})
    environment = Environment(loader=PackageLoader("chemocast.report", "."), autoescape=True, undefined=StrictUndefined)
    return environment.get_template("page.html").render(
        name=name,
        is_supplement=page == "supplement",
        sections=[(title, list(group)) for title, group in groupby(shown, lambda pair: pair[0].section)],
        datasets=about,
        claims=[row for path in claims for row in pd.read_csv(path).to_dict("records")],
        config=yaml.safe_dump(
            json.loads(json.dumps(study)), sort_keys=False, allow_unicode=True, default_flow_style=None
        ),
        seed=study["seed"],
        versions={"Python": platform.python_version(), **{library: version(library) for library in LIBRARIES}},
    )


def _image(path: str) -> str:
    return base64.b64encode(Path(path).read_bytes()).decode()


def _table(path: str) -> dict[str, Any]:
    """The first rows of a CSV file as text, with each interval beside its value."""
    whole = pd.read_csv(path, dtype=str, keep_default_na=False)
    table = whole.head(SHOWN_ROWS if len(whole) <= SHOWN_ROWS else SHOWN_ROWS // 3).copy()
    for column in table.columns:
        if column in _TEXT_COLUMNS:
            table[column] = table[column].str.replace(r"^'(?=\s*[=+@-])", "", regex=True)
        else:
            table[column] = table[column].map(_rounded)
    for column in [column for column in table.columns if f"{column} low" in table]:
        low, high = table.pop(f"{column} low"), table.pop(f"{column} high")
        table[column] += (" (" + low + " to " + high + ")").where(low != "", "")
    return {"header": [name.replace("_", " ") for name in table], "rows": table.to_numpy(), "total": len(whole)}


def _rounded(cell: str) -> str:
    try:
        number = float(cell)
    except ValueError:
        return {"True": "yes", "False": "no"}.get(cell, cell)
    if number.is_integer():
        return str(int(number))
    return f"{number:.2g}" if abs(number) < 0.001 else f"{number:.{3 if abs(number) < 10 else 1}f}"
