"""scores.csv and comparisons.csv."""

from collections.abc import Iterable

import pandas as pd

from chemocast.report.results import KEYS, Results


def all_scores(paths: Iterable[str]) -> pd.DataFrame:
    """A solution that a limit stopped also gets a row with the metric `gap`: the largest over its folds."""
    scores = pd.concat([Results(path).scores for path in paths], ignore_index=True)
    stopped = scores[(scores.gap > 0) & (scores.drug == "")].drop_duplicates(KEYS[:-1])
    gaps = stopped[KEYS].assign(metric="gap", value=stopped.gap)
    return pd.concat([scores, gaps])[[*KEYS, "value", "low", "high"]]


def all_comparisons(paths: Iterable[str]) -> pd.DataFrame:
    """`difference` is `method` minus `versus`. `p` is two-sided, and not adjusted for the number of rows."""
    return pd.concat([Results(path).comparisons for path in paths]).rename(columns={"value": "difference"})
