"""Pool a task's held-out responses over its folds, in the order of the pooled predictions."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from chemocast.arrays import column_means, varies
from chemocast.errors import InputError
from chemocast.evaluation.metrics import Truth
from chemocast.evaluation.tasks import Task
from chemocast.network.discretise import UNMEASURED, drug_classes, drug_cuts

MIN_SCORED = 5  # held-out samples that a drug needs to be scored


@dataclass(frozen=True)
class HeldOut:
    """The truth for the drugs that can be scored, and the reason for each that cannot."""

    task: Task
    predicts: str
    truth: Truth
    scored: np.ndarray  # a flag for each of the task's drugs
    unscored: pd.DataFrame

    @property
    def drugs(self) -> np.ndarray:
        """The names of the scored drugs."""
        return self.task.panel.drugs[self.scored]

    def stack(self, predictions: pd.Series) -> np.ndarray:
        """The folds' flattened predictions as one matrix beside `truth.observed`."""
        return np.concatenate(predictions.tolist()).reshape(len(self.truth.observed), -1)[:, self.scored]

    def beside(self, predicted: np.ndarray) -> pd.DataFrame:
        """A row for each scored cell."""
        rows, drugs = np.nonzero(self.truth.measured)
        return pd.DataFrame(
            {
                "sample": pd.Categorical.from_codes(np.concatenate(self.task.tests)[rows], self.task.panel.samples),
                "drug": pd.Categorical.from_codes(drugs, self.drugs),
                "observed": self.truth.observed[rows, drugs],
                "predicted": predicted[rows, drugs],
            }
        )


def pool(task: Task, predicts: str, groups: np.ndarray) -> HeldOut:
    """Held-out responses, or their classes by the cut-offs of the fold that held them out."""
    panel, rows = task.panel, np.concatenate(task.tests)
    if predicts == "classes" and not panel.comparable:
        raise InputError("drug classes cannot be scored across studies with different measures; use regressors only")
    response, baseline, classes = [], [], []
    for index, test in enumerate(task.tests):
        drugs, train = task.predictable(index), task.training_rows(index)
        predicted = np.isin(np.arange(len(panel.drugs)), drugs)
        response.append(np.where(predicted, panel.response[test], np.nan))
        baseline.append(np.tile(column_means(panel.response[train]), (len(test), 1)))
        if predicts == "classes":
            cuts = drug_cuts(panel.sensitivity[np.ix_(train, drugs)], "whole_matrix" in task.readings)
            classes.append(np.full(response[-1].shape, UNMEASURED))
            classes[-1][:, drugs] = drug_classes(panel.sensitivity[np.ix_(test, drugs)], cuts)
    values, group = np.vstack(response), groups[task.rows[rows]]
    enough = np.array([len(np.unique(group[measured])) >= MIN_SCORED for measured in ~np.isnan(values).T])
    scored = enough & varies(values)
    reasons = np.where(enough, "the same response in every sample", f"fewer than {MIN_SCORED} held-out measurements")
    observed = np.where(np.isnan(values), np.nan, np.vstack(classes)) if classes else values
    truth = Truth(observed[:, scored], group, np.vstack(baseline)[:, scored], len(task.tests) > 1)
    return HeldOut(task, predicts, truth, scored, pd.DataFrame({"drug": panel.drugs, "reason": reasons})[~scored])
