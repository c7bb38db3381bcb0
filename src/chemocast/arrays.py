"""Column statistics that skip missing values, shared by every layer."""

import numpy as np


def column_means(values: np.ndarray) -> np.ndarray:
    """The mean of each column's measured values; NaN where it has none."""
    count = (~np.isnan(values)).sum(axis=0)
    return np.nansum(values, axis=0, dtype=np.float64) / np.where(count > 0, count, np.nan)


def column_sds(values: np.ndarray, ddof: int = 0) -> np.ndarray:
    """The standard deviation of each column's measured values; exactly 0 where they do not vary."""
    count = (~np.isnan(values)).sum(axis=0)
    sds = np.sqrt(np.nansum((values - column_means(values)) ** 2, axis=0) / np.maximum(count - ddof, 1))
    return np.where(varies(values), sds, 0.0)


def varies(values: np.ndarray) -> np.ndarray:
    """Whether each column holds two different measured values."""
    return np.fmax.reduce(values, axis=0) > np.fmin.reduce(values, axis=0)


def fill_gaps(values: np.ndarray, means: np.ndarray) -> np.ndarray:
    """Put a column's mean in each of its gaps (0 if it has no mean)."""
    gaps = np.isnan(values)
    return np.where(gaps, np.nan_to_num(means).astype(values.dtype), values) if gaps.any() else values


def standardiser(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The centre and factor that z-score each column. A constant column gets the factor 0."""
    sds = column_sds(values)
    return np.nan_to_num(column_means(values)), np.divide(1.0, sds, out=np.zeros_like(sds), where=sds > 0)


def column_correlations(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Pearson's r between matching columns, over the rows that have both; 0 where either is constant."""
    gaps = np.isnan(first) | np.isnan(second)
    scores = []
    for values in (np.where(gaps, np.nan, first), np.where(gaps, np.nan, second)):
        centre, factor = standardiser(values)
        scores.append((values - centre) * factor)
    return np.nan_to_num(column_means(scores[0] * scores[1]))


def gene_drug_correlations(features: np.ndarray, response: np.ndarray) -> np.ndarray:
    """Pearson's r of each feature (rows) with each response, over its measured samples; 0 for a constant."""
    centre, factor = standardiser(response)
    measured, y = (~np.isnan(response)).astype(np.float64), np.nan_to_num((response - centre) * factor)
    count, blocks = np.maximum(measured.sum(axis=0), 1), []
    for start in range(0, features.shape[1], 1024):  # a whole copy of the features may not fit in memory
        block = features[:, start : start + 1024]
        centre, factor = standardiser(block)
        x = np.nan_to_num((block - centre) * factor)
        variance = (x**2).T @ measured / count - (x.T @ measured / count) ** 2
        blocks.append(np.where(variance > 1e-12, x.T @ y / count / np.sqrt(np.maximum(variance, 1e-12)), 0.0))
    return np.vstack(blocks).clip(-1, 1)


def unit_columns(scores: np.ndarray) -> np.ndarray:
    """Centred columns at length 1, with gaps as 0. Their inner products are a valid correlation matrix."""
    filled = np.nan_to_num(scores)
    return filled / np.linalg.norm(filled, axis=0).clip(1e-150)


def shrunk_precision(units: np.ndarray, share: float) -> np.ndarray:
    """The inverse of the unit columns' correlation matrix, after mixing in `share` of the identity."""
    n, d = units.shape
    if n >= d:
        return np.linalg.inv((1 - share) * units.T @ units + share * np.eye(d))
    # Woodbury's identity leaves a smaller matrix to invert.
    return (np.eye(d) - units.T @ np.linalg.solve(units @ units.T + share / (1 - share) * np.eye(n), units)) / share


def conditional_means(scores: np.ndarray, precision: np.ndarray) -> np.ndarray:
    """Fill each row's gaps with their means given its other values, under a zero-mean normal distribution."""
    gaps, filled = np.isnan(scores), np.nan_to_num(scores)
    pull = filled @ precision
    for row in np.flatnonzero(gaps.any(axis=1)):
        filled[row, gaps[row]] = -np.linalg.solve(precision[np.ix_(gaps[row], gaps[row])], pull[row, gaps[row]])
    return filled
