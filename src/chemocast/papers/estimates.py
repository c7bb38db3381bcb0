"""Rebuild estimates from stored results, so that they can be combined and subtracted with their pairing."""

import numpy as np
import pandas as pd

from chemocast.evaluation.jackknife import Estimate
from chemocast.evaluation.splits import SUBSAMPLE_SHARE


def pooled(rows: pd.DataFrame) -> Estimate:
    """The mean of score rows of one data set."""
    return Estimate(rows.value.to_numpy(), np.column_stack(rows.shifts.tolist()), rows.groups.to_numpy()).mean()


def over_draws(values: np.ndarray) -> Estimate:
    """The mean of independent draws."""
    values = np.asarray(values, float)[:, None]
    return Estimate(values.mean(axis=0), (values.mean() - values) / (len(values) - 1), np.array([len(values)]))


def over_subsamples(values: np.ndarray) -> Estimate:
    """The mean over random parts of one set of lines, with the error of having drawn those lines.

    Parts of m out of n lines vary by at least (n - m) / m times the variance of their mean over all
    parts (the delete-d jackknife), so this errs on the wide side.
    """
    draws = over_draws(values)
    widening = np.sqrt(1 + len(values) * SUBSAMPLE_SHARE / (1 - SUBSAMPLE_SHARE))
    return Estimate(draws.value, draws.shifts * widening, draws.groups)
