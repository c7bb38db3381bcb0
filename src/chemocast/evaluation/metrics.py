"""Each drug's scores over the pooled held-out predictions, with every group of lines left out in turn."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from chemocast.arrays import column_means, column_sds
from chemocast.evaluation.jackknife import MAX_GROUPS, Estimate

SCALES = {
    "accuracy": "share",
    "balanced_accuracy": "share",
    "pearson": "correlation",
    "spearman": "correlation",
    "mae": "positive",
    "nrmse": "positive",
}


@dataclass(frozen=True)
class Truth:
    """What was held out, as rows by drugs with NaN where nothing is scored, and each row's group."""

    observed: np.ndarray
    group: np.ndarray
    baseline: np.ndarray  # the mean of the training fold that predicted each row
    crossed: bool = False  # whether the held-out samples of one fold train another

    @cached_property
    def measured(self) -> np.ndarray:
        """The cells that count."""
        return ~np.isnan(self.observed)

    @cached_property
    def kept(self) -> np.ndarray:
        """A 0/1 weight for each row: first all rows, then all but one group's."""
        return (np.arange(-1, MAX_GROUPS)[:, None] != self.group).astype(np.float64)

    @cached_property
    def count(self) -> np.ndarray:
        """The number of cells under each weighting."""
        return self.kept @ self.measured

    def sums(self, values: np.ndarray) -> np.ndarray:
        """Sum over the measured cells under each weighting."""
        return self.kept @ np.where(self.measured, values, 0.0)

    def estimate(self, compute: Callable[[], np.ndarray]) -> Estimate:
        """From a score under each weighting. One that is undefined without some group does not shift."""
        with np.errstate(divide="ignore", invalid="ignore"):
            scores = compute()
        # A sample that also trains other folds moves the score by a second route, which leaving out its
        # predictions cannot show. That at most doubles the variance, and nearly does when the signal is weak.
        shifts = np.where(np.isfinite(scores[1:]), scores[1:] - scores[0], 0.0) * np.sqrt(1 + self.crossed)
        return Estimate(scores[0], shifts, (self.count[1:] < self.count[0]).sum(axis=0))

    @cached_property
    def class_counts(self) -> list[np.ndarray]:
        """The number of cells of each drug class under each weighting."""
        return [self.sums(self.observed == code) for code in range(3)]


def class_scores(truth: Truth, predicted: np.ndarray) -> dict[str, Estimate]:
    """Accuracy, and the mean recall of the classes that occur."""
    hits = [truth.sums((predicted == code) & (truth.observed == code)) for code in range(3)]
    recall = sum(hit / np.maximum(count, 1) for hit, count in zip(hits, truth.class_counts, strict=True))
    counts, classes = np.array(truth.class_counts)[:, 0], np.count_nonzero(truth.class_counts, axis=0)
    rarest = np.where(counts > 0, counts, np.inf).min(axis=0)
    return {
        "accuracy": replace(truth.estimate(lambda: sum(hits) / truth.count), step=1 / truth.count[0]),
        "balanced_accuracy": replace(truth.estimate(lambda: recall / classes), step=1 / (classes[0] * rarest)),
    }


def value_scores(truth: Truth, predicted: np.ndarray) -> dict[str, Estimate]:
    """Correlations and errors.

    A fold's training mean moves against its held-out values, which would bias a pooled correlation.
    So that mean is taken off the predictions first; what then does not vary has the correlation 0.
    """
    sds = column_sds(truth.observed)
    y, error = (truth.observed - column_means(truth.observed)) / sds, (predicted - truth.observed) / sds
    # Rounding keeps equal predictions tied, whatever the order in which they were summed.
    x = np.where(truth.measured, (predicted - truth.baseline) / sds, np.nan).round(9)
    x -= column_means(x)

    def spread(first: np.ndarray, second: np.ndarray) -> np.ndarray:
        return truth.sums(first * second) - truth.sums(first) * truth.sums(second) / truth.count

    def y_spread() -> np.ndarray:
        return np.where(spread(y, y) > 1e-9, spread(y, y), np.nan)

    return {
        "pearson": truth.estimate(lambda: _correlation(spread(x, y), spread(x, x), y_spread())),
        "spearman": truth.estimate(lambda: _spearman(truth, x, y)),
        "mae": truth.estimate(lambda: truth.sums(np.abs(error)) * sds / truth.count),
        "nrmse": truth.estimate(lambda: np.sqrt(truth.sums(error**2) / y_spread())),
    }


def _correlation(xy: np.ndarray, xx: np.ndarray, yy: np.ndarray) -> np.ndarray:
    return np.where(xx > 1e-15, xy / np.sqrt(xx * yy), 0.0).clip(-1, 1)


def _spearman(truth: Truth, x: np.ndarray, y: np.ndarray) -> np.ndarray:
    scores, kept = [], np.ascontiguousarray(truth.kept.T)
    for drug, rows in enumerate(truth.measured.T):
        weights = kept[rows]
        u, v = (_centred_ranks(values[rows, drug], weights) for values in (x, y))
        scores.append(_correlation(*(np.einsum("ig,ig->g", a, b) for a, b in ((u, v), (u, u), (v, v)))))
    return np.column_stack(scores)


def _centred_ranks(values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Twice the mid-rank less its mean, among the rows that each column of `weights` keeps; 0 for the others."""
    order = np.argsort(values)
    passed = np.vstack([np.zeros(weights.shape[1]), np.cumsum(weights[order], axis=0)])
    below, up_to = (passed[np.searchsorted(values[order], values, side)] for side in ("left", "right"))
    return (below + up_to - passed[-1]) * weights
