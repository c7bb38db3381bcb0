"""The papers' figures and tables as report items, and the analyses that some of them read."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import yaml

from chemocast.data.sources import STRING
from chemocast.errors import InputError
from chemocast.fingerprint import PACKAGE
from chemocast.report.items import Item, described, scored


class Analysis(NamedTuple):
    """`function` takes the paths of `inputs` (in the work folder) and of `files` (downloads), and a seed."""

    function: str
    inputs: tuple[str, ...] = ()
    files: tuple[str, ...] = ()
    seconds: float = 5


_IN = "chemocast.papers.analyses."
ANALYSES = {
    "volcano": Analysis(_IN + "volcano:gene_tests", ("datasets/scherf/panel.npz",)),
    "one_draw": Analysis(_IN + "synthetic:one_draw"),
    "importances": Analysis(_IN + "synthetic:importances"),
    "alpha_robustness": Analysis(_IN + "synthetic:alpha_robustness"),
    "copula_bounds": Analysis(_IN + "synthetic:copula_bounds"),
    "string": Analysis(_IN + "interactions:string_networks", ("datasets/gdsc/panel.npz",), (STRING,), 20),
}


def _input(name: str) -> str:
    """An analysis, a data set's scores, or with "whole " in front its description."""
    if name in ANALYSES:
        return f"papers/{name}"
    return described(name.removeprefix("whole ")) if name.startswith("whole ") else scored(name)


CLAIM_INPUTS = tuple(map(_input, ("scherf", "liu", "gdsc", "ccle", "importances", "string")))


def paper_items() -> list[Item]:
    """The items that items.yaml lists."""
    sections: dict[str, dict[str, Any]] = yaml.safe_load((PACKAGE / "papers/items.yaml").read_text("utf-8"))
    return [
        Item(
            name,
            "draw" in entry,
            section,
            entry["title"],
            entry["caption"],
            "chemocast.papers." + entry.get("draw", entry.get("table")),
            tuple(map(_input, entry["from"])),
            entry.get("with", {}),
            supplement="supplement" in section,
        )
        for section, entries in sections.items()
        for name, entry in entries.items()
    ]


def check_datasets(datasets: Mapping[str, Mapping[str, Any]], published: Mapping[str, Mapping[str, Any]]) -> None:
    """The items need what config/papers.yaml runs. A study may add to that, and change any setting."""
    for name, needed in published.items():
        if needed.get("supplement") and name not in datasets:
            continue
        have = datasets.get(name, {})
        missing = [
            f"{value} under datasets.{name}.{key}"
            for key in ("methods", "readings", "drug_sets")
            for value in needed.get(key, ())
            if value not in have.get(key, ()) and not value.startswith("multitask")
        ]
        if needed.get("subsamples") and have.get("subsamples", 0) < 2:
            missing.append(f"at least 2 under datasets.{name}.subsamples")
        if missing:
            raise InputError(f"config: the papers' figures need {missing[0]}; without it, set `papers: false`")
