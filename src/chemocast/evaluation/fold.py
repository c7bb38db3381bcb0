"""What a method receives, and what it returns."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from chemocast.arrays import standardiser
from chemocast.data.panel import Panel
from chemocast.network.discretise import drug_classes, drug_cuts

CHOSEN = "chosen"  # the setting that stands for a sweep


@dataclass
class Fold:
    """The training panel and the held-out samples' features. Their responses are not here."""

    train: Panel
    new: np.ndarray
    new_tissues: np.ndarray | None = None
    seed: int = 0
    threads: int = 1
    readings: tuple[str, ...] = ()
    # Work done once for all methods: the distances `gene`, `drug` and `joint`, or the RReliefF `ranking`.
    shared: dict[str, np.ndarray] = field(default_factory=dict)

    @cached_property
    def cuts(self) -> np.ndarray:
        """The boundaries of the drug classes, in sensitivity."""
        return drug_cuts(self.train.sensitivity, "whole_matrix" in self.readings)

    @cached_property
    def classes(self) -> np.ndarray:
        """The training samples' drug classes."""
        return drug_classes(self.train.sensitivity, self.cuts)

    def standardised(self) -> tuple[np.ndarray, np.ndarray]:
        """The training and the held-out features, z-scored by the training samples."""
        centre, factor = standardiser(self.train.features)
        return (self.train.features - centre) * factor, (self.new - centre) * factor

    def selected(self, selection: str) -> tuple[np.ndarray, np.ndarray]:
        """Some genes and their training values: all, or those that RReliefF keeps for any of the drugs."""
        if selection == "none":
            return np.arange(len(self.train.genes)), self.train.features
        genes = np.unique(self.shared["ranking"])
        return genes, self.train.features[:, genes]


@dataclass(frozen=True)
class Fit:
    """Predictions (held-out samples by drugs) for one setting, with numbers or vectors to keep beside them."""

    predictions: np.ndarray
    setting: str = ""
    selection: str = ""
    details: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Clustering:
    """A cluster for each training sample, numbered from 0. One of a sweep has a setting and its `step`."""

    labels: np.ndarray
    setting: str = ""
    step: float = np.nan
    gap: float = np.nan
