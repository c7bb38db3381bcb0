"""The tables of Haider et al. 2015 and of its supplement."""

import pandas as pd

from chemocast.evaluation.protocols import SOUND
from chemocast.report.results import Results, labels, where
from chemocast.report.summaries import side_by_side

# The drugs of GDSC release 5 that CCLE also screened.
SHARED_WITH_CCLE = [
    *("17-AAG", "AZD-0530", "AZD6244", "Erlotinib", "Lapatinib", "Nilotinib", "Nutlin-3a", "NVP-TAE684"),
    *("Paclitaxel", "PD-0325901", "PD-0332991", "PF-02341066", "PHA-665752", "PLX4720", "Sorafenib"),
]


def stored(results: Results, name: str) -> pd.DataFrame:
    """A table that an analysis made in its final form."""
    return results[name]


def importance(example: Results) -> pd.DataFrame:
    """Table 2: the draw of the figures, and the mean of all draws."""
    draws, keys = example["draws"], ["leaf", "method"]
    means = (
        draws.drop(columns="draw").groupby(keys, as_index=False).mean().assign(draws=f"mean of {draws.draw.nunique()}")
    )
    first = where(draws, draw=0).drop(columns="draw").astype({"top_four": float, "in_order": float})
    table = pd.concat([first.assign(draws="the first"), means]).sort_values("leaf", ascending=False, kind="stable")
    return table.set_index([*keys, "draws"]).reset_index()


def scores(
    results: Results, metrics: list[str], drug_set: str | None = None, shared_only: bool = False
) -> pd.DataFrame:
    """A row for each drug and for each set's mean, and a column for each method."""
    rows = where(results.scores, protocol=SOUND, metric=metrics)
    rows = rows if drug_set is None else where(rows, drug_set=drug_set)
    rows = where(rows, drug=["", *SHARED_WITH_CCLE]) if shared_only else rows
    rows = rows[(rows.method != "mean") | (rows.metric != "pearson")]
    keys = ["metric", "drug_set", "drug"]
    table = side_by_side(rows.assign(column=labels(rows)), keys, "column")
    order = table.assign(drug_set=pd.factorize(table.drug_set)[0], drug=table.drug == "").sort_values(
        keys, kind="stable"
    )
    return table.loc[order.index].replace({"drug": {"": "mean of the set"}})


def times(*datasets: Results) -> pd.DataFrame:
    """Tables J to L: seconds to fit and predict all the folds."""
    fits = pd.concat([where(results["fits"], readings="") for results in datasets])
    fits = fits[fits.method != "mean"].assign(column=lambda rows: labels(rows))
    table = fits.pivot_table("seconds", ["dataset", "drug_set"], "column", aggfunc="sum", sort=False)
    return table.reset_index()


def connectivity(networks: Results) -> pd.DataFrame:
    """The networks of Figures 9 and 10 over many seeds."""
    runs = networks["runs"].assign(enriched=lambda rows: rows.p < 0.05, egfr_top=lambda rows: rows.egfr_rank <= 50)
    return runs.groupby(["drug_set", "method"], sort=False, as_index=False).agg(
        seeds=("run", "size"),
        mean_interactions=("interactions", "mean"),
        fewest=("interactions", "min"),
        most=("interactions", "max"),
        mean_expected=("expected", "mean"),
        share_enriched=("enriched", "mean"),
        median_egfr_rank=("egfr_rank", "median"),
        share_egfr_in_top_50=("egfr_top", "mean"),
    )
