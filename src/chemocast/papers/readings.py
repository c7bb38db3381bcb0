"""How far each of the papers' own readings moves a result."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from chemocast.evaluation.jackknife import Estimate
from chemocast.evaluation.protocols import SOUND, describe
from chemocast.papers.estimates import pooled
from chemocast.report.results import Results

# What is followed through the protocols: a method, and the one that its paper sets it against.
_FOLLOWED = {"accuracy": ("consensus_dg", "majority"), "pearson": ("cmrf", "rf")}


def shifts(*datasets: Results) -> pd.DataFrame:
    """Under each protocol: the paper's method, its lead over its rival, and the change in both from sound."""
    return pd.DataFrame([row for results in datasets for row in _rows(results)])


def _rows(results: Results) -> Iterator[dict[str, Any]]:
    metric = "accuracy" if len(results.leads(metric="accuracy")) else "pearson"
    method, rival = _FOLLOWED[metric]

    def measures(protocol: str) -> dict[str, Estimate]:
        rows = results.leads(protocol, metric=metric, selection=["", "ig", "relieff"])
        score, other = (pooled(rows[rows.method == name]) for name in (method, rival))
        return {"score": score, "lead": score - other}

    sound = measures(SOUND)
    for protocol in results.scores.protocol.unique():
        row = {"dataset": results.scores.dataset.iloc[0], "protocol": protocol, "meaning": describe(protocol)}
        row |= {"metric": metric, "method": method, "rival": rival}
        for name, estimate in measures(protocol).items():
            change, column = estimate - sound[name], f"{name}_change"
            (low,), (high,) = change.interval()
            row |= {name: estimate.value[0], column: change.value[0], f"{column} low": low, f"{column} high": high}
        yield row
