"""Read the tables that one job wrote."""

from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from chemocast.evaluation.protocols import SOUND
from chemocast.evaluation.registry import FLOORS, METHODS
from chemocast.tables import read_table

VARIANT = ["method", "setting", "selection"]
KEYS = ["dataset", "drug_set", *VARIANT, "protocol", "drug", "metric"]
COMPARISON_COLUMNS = [*KEYS, "versus", "versus_setting", "versus_selection", "value", "low", "high", "p", "gap"]
MAIN_METRICS = {"accuracy": FLOORS["classes"], "pearson": FLOORS["values"]}  # each with its floor
METRIC_NAMES = {
    "accuracy": "Accuracy",
    "balanced_accuracy": "Balanced accuracy",
    "pearson": "Pearson r",
    "spearman": "Spearman rho",
    "mae": "MAE",
    "nrmse": "NRMSE",
}
_SELECTIONS = {"ig": "IG", "cfs": "CFS", "none": "all genes", "relieff_own": "own genes"}


def where(table: pd.DataFrame, **values: Any) -> pd.DataFrame:
    """The rows with those values. A list stands for any of its members."""
    keep = np.ones(len(table), bool)
    for column, value in values.items():
        keep &= table[column].isin(value if isinstance(value, list) else [value]).to_numpy()
    return table[keep]


def label(method: str, selection: str = "") -> str:
    """A method's name for people."""
    return METHODS[method].label + (f" ({_SELECTIONS[selection]})" if selection in _SELECTIONS else "")


def labels(rows: pd.DataFrame) -> list[str]:
    """The name of each row's method."""
    return [label(method, selection) for method, selection in zip(rows.method, rows.selection, strict=True)]


class Results:
    """The named tables of one archive. The methods are for those that scoring writes."""

    def __init__(self, path: str | Path) -> None:
        self.path = path

    def __getitem__(self, name: str) -> pd.DataFrame:
        return read_table(self.path, name)

    @cached_property
    def scores(self) -> pd.DataFrame:
        """Every score."""
        return self["scores"]

    @cached_property
    def comparisons(self) -> pd.DataFrame:
        """Every paired difference. A method alone has none."""
        return self["comparisons"].reindex(columns=COMPARISON_COLUMNS)

    def means(self, protocol: str = SOUND, **values: Any) -> pd.DataFrame:
        """Means over drugs, at every setting."""
        return where(self.scores, drug="", protocol=protocol, **values)

    def leads(self, protocol: str = SOUND, **values: Any) -> pd.DataFrame:
        """Means over drugs, at the setting that stands for each method."""
        means = self.means(protocol, **values)
        return means[means.step.isna()]

    def contests(self) -> list[pd.DataFrame]:
        """For each drug set and kind of prediction, the methods by their main metric, best first."""
        groups = self.leads(metric=list(MAIN_METRICS)).groupby(["drug_set", "metric"], sort=False)
        return [rows.iloc[np.argsort(-rows.value.round(10).to_numpy(), kind="stable")] for _, rows in groups]

    def against(self, rival: pd.Series, drug: str | None = "") -> pd.DataFrame:
        """Every other variant's difference from the one in the score row `rival`; for each drug if None."""
        rows = where(self.comparisons, **rival[["drug_set", "protocol", "metric"]])
        rows = rows[rows.drug != ""] if drug is None else where(rows, drug=drug)
        theirs = dict(zip(["versus", "versus_setting", "versus_selection"], VARIANT, strict=True))
        forward = where(rows, **{key: rival[name] for key, name in theirs.items()})
        back = where(rows, **rival[VARIANT]).rename(columns={**theirs, **{v: k for k, v in theirs.items()}})
        return pd.concat([forward, back.assign(value=-back.value, low=-back.high, high=-back.low)])

    def gains(self, rows: pd.DataFrame) -> pd.DataFrame:
        """For score rows of one drug set and metric, the `value`, `low` and `high` of the gain over the floor."""
        floor = self.means(**rows.iloc[0][["protocol", "drug_set", "metric"]], method=list(FLOORS.values()))
        found = self.against(floor.iloc[0]) if len(floor) else rows.iloc[:0]
        return rows[VARIANT].merge(found[[*VARIANT, "value", "low", "high"]], how="left").set_axis(rows.index)
