"""The correlation indices of the clusterings, summarised over folds."""

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from chemocast.evaluation.protocols import SOUND

KEYS = ["drug_set", "method", "setting"]


def index_scores(fits: pd.DataFrame) -> pd.DataFrame:
    """Score rows with t intervals over folds. Folds share samples, so these show stability, not sampling error."""
    if "r_gene" not in fits:
        return pd.DataFrame()
    folds = fits[(fits.readings == "") & fits.r_gene.notna()].drop_duplicates([*KEYS, "fold"])
    grouped = folds.groupby(KEYS, sort=False)
    parts = []
    for metric in ("r_gene", "r_drug"):
        value, size = grouped[metric].mean(), grouped.size()
        reach = stdtrit(size - 1, 0.975) * grouped[metric].sem()
        columns = {"value": value, "low": value - reach, "high": value + reach, "metric": metric}
        parts.append(pd.DataFrame({**columns, "step": grouped.step.first(), "gap": grouped.gap.max()}))
    return pd.concat(parts).reset_index().assign(selection="", drug="", protocol=SOUND)


def pareto_points(points: np.ndarray) -> np.ndarray:
    """Whether each row is matched or beaten in no column by a row that beats it in another; higher is better."""
    ahead = points[:, None] - points
    return ~((ahead > 1e-12).any(axis=2) & (ahead > -1e-12).all(axis=2)).any(axis=0)
