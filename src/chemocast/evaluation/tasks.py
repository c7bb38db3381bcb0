"""A task is one drug set under one protocol: a panel, and its folds."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Any

import numpy as np

from chemocast.arrays import column_means, fill_gaps
from chemocast.data.panel import Panel
from chemocast.errors import InputError
from chemocast.evaluation.fold import Fold
from chemocast.evaluation.protocols import SUBSAMPLES
from chemocast.evaluation.splits import SUBSAMPLE_SHARE, held_out

MIN_MEASURED = 3  # training measurements that a drug needs to be predicted in a fold


@dataclass(frozen=True)
class Task:
    """`rows` places the task's samples in the data set's panel."""

    drug_set: str
    readings: tuple[str, ...]
    panel: Panel
    rows: np.ndarray
    tests: list[np.ndarray]
    seed: int

    def training_rows(self, index: int) -> np.ndarray:
        """The samples that fold `index` learns from."""
        return np.setdiff1d(np.arange(len(self.rows)), self.tests[index])

    def predictable(self, index: int) -> np.ndarray:
        """The drugs with enough training measurements in fold `index`."""
        measured = ~np.isnan(self.panel.response[self.training_rows(index)])
        return np.flatnonzero(measured.sum(axis=0) >= MIN_MEASURED)

    def fold(self, index: int, threads: int = 1) -> Fold:
        """All that a method may see. Gaps in the features are filled with the training means."""
        test, train = self.tests[index], self.panel.with_samples(self.training_rows(index))
        features, new = train.features, self.panel.features[test]
        if np.isnan(features).any() or np.isnan(new).any():
            means = column_means(features)
            features, new = fill_gaps(features, means), fill_gaps(new, means)
        return Fold(
            train=replace(train.with_drugs(self.predictable(index)), features=features),
            new=new,
            new_tissues=None if self.panel.tissues is None else self.panel.tissues[test],
            seed=int(np.random.SeedSequence([self.seed, index]).generate_state(1)[0]),
            threads=threads,
            readings=self.readings,
        )


def whole_fold(panel: Panel, seed: int, threads: int = 1) -> Fold:
    """A fold that trains on every sample."""
    return Task("all", (), panel, np.arange(len(panel.samples)), [np.arange(0)], seed).fold(0, threads)


def make_task(panel: Panel, design: Mapping[str, Any], drug_set: str, readings: tuple[str, ...] = ()) -> Task:
    """`design` holds a data set's `drug_sets`, `split`, `subsamples` and `seed`."""
    wanted = design["drug_sets"][drug_set]
    if "drugs" in wanted:
        panel = panel.with_drugs(np.array([_column(panel, str(drug), drug_set) for drug in wanted["drugs"]]))
    measured = ~np.isnan(panel.response)
    rows = np.flatnonzero(measured.all(axis=1)) if wanted.get("complete") else np.arange(len(measured))
    if "first_300" in readings:
        rows = rows[:300]
    split = design["split"]
    if SUBSAMPLES in readings:
        split = {"kind": "hold_out", "test_share": 1 - SUBSAMPLE_SHARE, "repeats": design["subsamples"]}
    try:
        tests = held_out(panel.with_samples(rows), split, design["seed"])
    except InputError as error:
        raise InputError(f"drug set {drug_set!r}: {error}") from None
    # Samples without any of the drugs leave only now, so that drug sets have the same folds.
    kept = measured[rows].any(axis=1)
    tests = [(np.cumsum(kept) - 1)[test[kept[test]]] for test in tests if kept[test].any()]
    if not tests:
        raise InputError(f"drug set {drug_set!r}: no held-out sample was measured for any of its drugs")
    panel = panel.with_samples(rows[kept])
    if "scored_imputations" in readings:
        panel = replace(panel, response=fill_gaps(panel.response, column_means(panel.response)))
    task = Task(drug_set, readings, panel, rows[kept], tests, design["seed"])
    if not all(task.predictable(index).size for index in range(len(task.tests))):
        raise InputError(f"drug set {drug_set!r}: in some fold no drug has {MIN_MEASURED} training measurements")
    return task


def make_tasks(panel: Panel, design: Mapping[str, Any]) -> Iterator[Task]:
    """A task for each drug set of `design` under each set of readings in its `runs`."""
    for drug_set in design["drug_sets"]:
        for readings in design["runs"]:
            yield make_task(panel, design, drug_set, tuple(readings))


def _column(panel: Panel, drug: str, drug_set: str) -> int:
    if drug not in panel.drugs:
        near = get_close_matches(drug, panel.drugs.tolist(), n=1)
        hint = f"; did you mean {near[0]!r}?" if near else ""
        raise InputError(f"drug set {drug_set!r} names {drug!r}, which is not among the data's drugs{hint}")
    return int((panel.drugs == drug).argmax())
