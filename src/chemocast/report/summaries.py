"""The tables that every data set gets. Columns `X low` and `X high` hold the 95% interval of `X`."""

import pandas as pd

from chemocast.evaluation.indices import pareto_points
from chemocast.evaluation.markers import false_discovery_rates
from chemocast.evaluation.protocols import SOUND
from chemocast.evaluation.registry import METHODS
from chemocast.report.results import MAIN_METRICS, METRIC_NAMES, VARIANT, Results, label, where

FDR = 0.05


def interval(rows: pd.DataFrame, name: str) -> pd.DataFrame:
    """The value and interval of score rows, as three columns."""
    return rows[["value", "low", "high"]].set_axis([name, f"{name} low", f"{name} high"], axis=1)


def side_by_side(rows: pd.DataFrame, keys: list[str], column: str) -> pd.DataFrame:
    """A row for each value of `keys`, and three columns for each value of `column`."""
    parts = [interval(part.set_index(keys), str(name)) for name, part in rows.groupby(column, sort=False)]
    return rows[keys].drop_duplicates().join(pd.concat(parts, axis=1), on=keys).reset_index(drop=True)


def methods(results: Results) -> pd.DataFrame:
    """Every mean score of each method, best first."""
    tables, keys = [], ["drug_set", *VARIANT]
    for contest in results.contests():
        scores = results.leads(metric=list(METRIC_NAMES)).merge(contest[keys])
        scores = pd.concat([where(scores, metric=metric) for metric in METRIC_NAMES])
        table = contest[[*keys, "gap"]].join(interval(results.gains(contest), "gain"))
        tables.append(side_by_side(scores, keys, "metric").merge(table, how="right"))
    return pd.concat(tables).dropna(axis=1, how="all")


def indices(results: Results) -> pd.DataFrame:
    """The two correlation indices of every clustering and setting."""
    keys = ["drug_set", "method", "setting"]
    scores = results.means(metric=["r_gene", "r_drug"])
    order = scores.method.map(list(METHODS).index)
    scores = scores.assign(order=order).sort_values(
        ["drug_set", "order", "step", "metric"], ascending=[True, True, True, False]
    )
    table = side_by_side(scores, keys, "metric").merge(scores[[*keys, "step", "gap"]].drop_duplicates(keys))
    table = table.join(where(results["fits"], readings="").groupby(keys).clusters.mean(), on=keys)
    table["pareto"] = False
    # A chosen setting is a mixture of the sweep's own points, so it does not compete with them.
    for _, points in table[table.setting != "chosen"].groupby("drug_set"):
        table.loc[points.index, "pareto"] = pareto_points(points[["r_gene", "r_drug"]].to_numpy())
    return table


def drug_skill(results: Results, contest: pd.DataFrame) -> pd.DataFrame:
    """Each drug under the contest's best method: Pearson r, or the gain in accuracy over the majority class."""
    metric = contest.metric.iloc[0]
    floor, others = (contest[(contest.method == MAIN_METRICS[metric]) == wanted] for wanted in (True, False))
    if others.empty or (metric == "accuracy" and floor.empty):
        return pd.DataFrame()
    best = others.iloc[0]
    rows = results.against(floor.iloc[0], drug=None) if metric == "accuracy" else results.scores
    rows = where(rows[rows.drug != ""], protocol=SOUND, **best[["drug_set", "metric", *VARIANT]])
    fdr = false_discovery_rates((rows.p / 2).where(rows.value > 0, 1 - rows.p / 2).to_numpy())
    measure = "Pearson r" if metric == "pearson" else "Accuracy over majority"
    rows = rows.assign(method=label(best.method, best.selection), measure=measure, fdr=fdr)
    rows["predictable"] = (fdr < FDR) & (rows.low > 0)  # the test is one-sided, and the interval is not
    return rows.iloc[(-rows.value.round(10)).argsort(kind="stable")]


def drugs(results: Results) -> pd.DataFrame:
    """The drugs that cannot be scored, then the others by skill."""
    columns = ["drug_set", "drug", "method", "measure", "fdr", "predictable"]
    skills = [skill.reset_index() for contest in results.contests() if len(skill := drug_skill(results, contest))]
    tables = [pd.concat([s[columns[:4]], interval(s, "skill"), s[columns[4:]]], axis=1) for s in skills]
    unscored = results["unscored"][["drug_set", "drug", "reason"]].drop_duplicates()
    table = pd.concat([unscored.rename(columns={"reason": "not_scored"}), *tables])
    return table if len(unscored) else table.drop(columns="not_scored")


def markers(described: Results) -> pd.DataFrame:
    """Each drug's most correlated genes."""
    return described["markers"]


def clusters(described: Results) -> pd.DataFrame:
    """Each sample's cluster."""
    return described["members"].sort_values("cluster", kind="stable").dropna(axis=1, how="all")
