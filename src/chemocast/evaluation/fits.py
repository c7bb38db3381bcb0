"""The table of fits: a row for each drug set, method, set of readings, fold, setting and selection."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd

from chemocast.files import atomic

SERIES = ["drug_set", "method", "readings", "selection"]


def write_fits(path: str | Path, fits: pd.DataFrame) -> None:
    """Store one job's rows."""
    with atomic(path) as partial:
        fits.to_parquet(partial)


def read_fits(paths: Iterable[str | Path]) -> pd.DataFrame:
    """Join the blocks of folds, in an order that does not depend on how they were grouped."""
    blocks = [block for block in map(pd.read_parquet, paths) if len(block)]
    fits = carry_forward(pd.concat(blocks, ignore_index=True))
    return fits.sort_values([*SERIES, "step", "setting", "fold"], ignore_index=True)


def carry_forward(fits: pd.DataFrame) -> pd.DataFrame:
    """Where a fold's sweep ended early, repeat its last solution, so that every step has every fold."""
    swept = fits[fits.step.notna()].sort_values("step")
    if swept.empty:
        return fits
    steps = swept[[*SERIES, "step", "setting"]].drop_duplicates()
    wanted = steps.merge(swept[[*SERIES, "fold"]].drop_duplicates()).sort_values("step")
    carried = pd.merge_asof(wanted, swept.drop(columns="setting"), on="step", by=[*SERIES, "fold"])
    return pd.concat([fits[fits.step.isna()], carried], ignore_index=True)


def vote(gene_lists: pd.Series) -> pd.Series:
    """The votes of the genes that the folds chose most often, as many as each chose; ties go to the earlier."""
    votes = np.bincount(np.concatenate(gene_lists.tolist()))
    winners = np.argsort(-votes, kind="stable")[: len(gene_lists.iloc[0])]
    return pd.Series(votes[winners], winners)
