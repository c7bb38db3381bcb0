"""The fold loop, which every method and protocol shares."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pkgutil import resolve_name
from time import perf_counter
from typing import Any

import numpy as np
import pandas as pd

from chemocast.evaluation import shared
from chemocast.evaluation.fits import vote
from chemocast.evaluation.fold import Fit, Fold
from chemocast.evaluation.networks import Networks
from chemocast.evaluation.protocols import SUBSAMPLES
from chemocast.evaluation.registry import METHODS, STEPS
from chemocast.evaluation.tasks import Task


def fit_fold(fold: Fold, method: str, settings: Mapping[str, Mapping[str, Any]]) -> list[Fit]:
    """Run one method on one fold whose shared inputs are in place."""
    function = resolve_name(METHODS[method].function)
    if METHODS[method].kind == "clustering":
        return Networks(fold, settings["network"]).run(lambda k: function(fold, k, **settings[method]))
    return list(function(fold, **settings[method]))


@dataclass(frozen=True)
class Runner:
    """One method with its settings, and the results of earlier jobs that it may reuse."""

    method: str
    settings: Mapping[str, Mapping[str, Any]]
    threads: int = 1
    stored: str | None = None  # the shared inputs of all folds; without it, each fold computes its own
    sound: pd.DataFrame | None = None  # a clustering's sound fits: the paper's readings leave the clusters alone

    def table(self, tasks: Iterable[Task], block: int = 0, blocks: int = 1) -> pd.DataFrame:
        """A row for each setting of every `blocks`-th fold, with its predictions flattened."""
        return pd.DataFrame([row for task in tasks for row in self._rows(task, range(block, len(task.tests), blocks))])

    def _rows(self, task: Task, indices: range) -> Iterator[dict[str, Any]]:
        earlier = None if self.sound is None else self._earlier(task, self.sound)
        is_scored = SUBSAMPLES not in task.readings
        for index in indices:
            fold = task.fold(index, self.threads)
            if earlier is None:
                for step in STEPS.keys() & self.settings.keys():
                    fold.shared |= self._shared(step, task, index)
            start = perf_counter()
            if earlier is None:
                fits = fit_fold(fold, self.method, self.settings)
            else:
                fits = self._refit(fold, earlier[earlier.fold == index])
            seconds, drugs = perf_counter() - start, task.predictable(index)
            for fit in fits:
                predictions = np.full((len(fold.new), len(task.panel.drugs)), np.nan)
                predictions[:, drugs] = fit.predictions
                if not np.isfinite(predictions[:, drugs]).all():
                    raise ArithmeticError(f"{self.method} predicted a value that is not finite in fold {index}")
                yield {
                    "drug_set": task.drug_set,
                    "method": self.method,
                    "readings": "+".join(task.readings),
                    "fold": index,
                    "setting": fit.setting,
                    "selection": fit.selection,
                    "step": np.nan,
                    "gap": np.nan,
                    "predictions": predictions.ravel() if is_scored else np.zeros(0),
                    "seconds": seconds,
                    **fit.details,
                }

    def _shared(self, step: str, task: Task, index: int) -> dict[str, np.ndarray]:
        if self.stored is None:
            return next(shared.compute(step, task, self.settings[step], range(index, index + 1)))
        return shared.load(self.stored, task, index)

    @staticmethod
    def _earlier(task: Task, sound: pd.DataFrame) -> pd.DataFrame:
        fits = sound[sound.drug_set == task.drug_set]
        if "voted_genes" not in task.readings:
            return fits
        voted = fits.groupby(["setting", "selection"]).genes.apply(lambda lists: vote(lists).index.to_numpy())
        return fits.drop(columns="genes").join(voted, on=["setting", "selection"])

    def _refit(self, fold: Fold, earlier: pd.DataFrame) -> list[Fit]:
        networks = Networks(fold, self.settings["network"])
        return [
            Fit(
                networks.predict(networks.network(row.labels, row.genes), row.genes),
                row.setting,
                row.selection,
                {"step": row.step, "gap": row.gap},
            )
            for row in earlier[["setting", "selection", "step", "gap", "labels", "genes"]].itertuples()
        ]
