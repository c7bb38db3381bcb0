"""Intervals from leaving out cell lines. Every method leaves out the same ones, so differences are paired."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import stdtr, stdtrit

MAX_GROUPS = 100  # more lines than this are left out in random groups


def leave_out_groups(n_samples: int, seed: int) -> np.ndarray:
    """A group for each sample of a data set. Its drug sets share them, so their estimates can be averaged."""
    return np.random.default_rng([seed, 1]).permutation(n_samples) % MAX_GROUPS


@dataclass(frozen=True)
class Estimate:
    """Values, how each shifts when a group is left out (groups first), and how many groups bear on each."""

    value: np.ndarray
    shifts: np.ndarray
    groups: np.ndarray
    # What one more sample could change in a count. A rare class that was never predicted shifts nothing,
    # and without this its interval would have no width.
    step: np.ndarray | float = 0.0

    def __sub__(self, other: Self) -> "Estimate":
        groups, step = np.minimum(self.groups, other.groups), np.maximum(self.step, other.step)
        return Estimate(self.value - other.value, self.shifts - other.shifts, groups, step)

    def mean(self) -> "Estimate":
        """The mean of the values. They shift together, so their dependence is allowed for."""
        value, shifts = self.value.mean(keepdims=True), self.shifts.mean(axis=1, keepdims=True)
        return Estimate(value, shifts, self.groups.max(keepdims=True), np.mean(self.step) / len(self.value) ** 0.5)

    @property
    def error(self) -> np.ndarray:
        """The standard error."""
        return np.maximum(np.sqrt((self.shifts**2).sum(axis=0) * (self.groups - 1) / self.groups), self.step)

    @property
    def p(self) -> np.ndarray:
        """The two-sided p-value of a true value of 0."""
        return 2 * stdtr(self.groups - 1, -np.abs(self.value) / np.maximum(self.error, 1e-12))

    def interval(self, level: float = 0.95, scale: str = "linear") -> tuple[np.ndarray, np.ndarray]:
        """A t interval, taken on a `scale` that keeps it within the metric's range."""
        value, t = self.value, stdtrit(self.groups - 1, (1 + level) / 2)
        reach = np.outer([-1, 1], t * self.error)
        if scale == "correlation":
            inside = value.clip(-1 + 1e-12, 1 - 1e-12)
            low, high = np.tanh(np.arctanh(inside) + reach / (1 - inside**2))
        elif scale == "positive":
            low, high = value * np.exp((reach / np.maximum(value, 1e-300)).clip(-30, 30))
        elif scale == "share":  # Wilson's interval, at the sample size that the standard error implies
            spread = value * (1 - value)
            pull = t**2 * np.where(spread > 1e-12, self.error**2 / np.maximum(spread, 1e-12), 1 / self.groups)
            low, high = (value + pull / 2 + np.outer([-1, 1], np.sqrt(pull * spread + pull**2 / 4))) / (1 + pull)
        else:
            low, high = value + reach
        return np.minimum(low, value), np.maximum(high, value)
