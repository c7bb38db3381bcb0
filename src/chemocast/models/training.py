"""Train a model, and learn from cross-validation how far to trust it."""

from dataclasses import replace

import numpy as np
from scipy.special import stdtrit
from tqdm import tqdm

from chemocast.arrays import column_correlations, column_means, fill_gaps, varies
from chemocast.data.panel import Panel
from chemocast.data.ranking import within_sample_scores
from chemocast.data.reader.options import some
from chemocast.errors import InputError
from chemocast.evaluation.registry import check_size
from chemocast.evaluation.tasks import Task, whole_fold
from chemocast.models.families import FAMILIES
from chemocast.models.model import Model
from chemocast.models.novelty import usual_distance

FOLDS, LEVEL = 5, 0.9
MIN_MEASURED, MIN_GENES = 10, 10


def train(
    panel: Panel, method: str = "multitask_kernel", seed: int = 0, threads: int = 1, progress: bool = False
) -> Model:
    """Fit `method` on every sample, after 5 folds that give each drug its interval and its skill.

    Drugs that are constant or have fewer than 10 measurements are left out; `model.panel.notes` names them.
    """
    if method not in FAMILIES:
        raise InputError(f"a model cannot be made of {method!r}; the choices are {', '.join(FAMILIES)}")
    check_size(method, len(panel.samples), "the panel")
    panel = _prepared(panel)
    family, n = FAMILIES[method], len(panel.samples)
    tests = np.array_split(np.random.default_rng(seed).permutation(n), FOLDS)
    task = Task("all", (), panel, np.arange(n), tests, seed)
    predicted, baseline = np.full((2, *panel.response.shape), np.nan)
    with tqdm(desc=f"Training {method}", total=FOLDS + 1, unit="fit", disable=not progress, leave=False) as bar:
        for index, test in enumerate(tests):
            fold, cells = task.fold(index, threads), np.ix_(test, task.predictable(index))
            predicted[cells] = family.predict(family.fit(fold, method), fold.train.features, fold.new)
            baseline[cells] = column_means(fold.train.response)
            bar.update()
        fitted = family.fit(whole_fold(panel, seed, threads), method)
        bar.update()
    margins = np.column_stack([_margins(errors[~np.isnan(errors)]) for errors in (panel.response - predicted).T])
    skill = column_correlations(predicted - baseline, panel.response)
    return Model(method, seed, panel, fitted, margins, skill, usual_distance(panel.features))


def _prepared(panel: Panel) -> Panel:
    """Leave out what cannot be learned, and rank each sample's genes."""
    counts = (~np.isnan(panel.response)).sum(axis=0)
    reasons = {
        f"with fewer than {MIN_MEASURED} measurements": counts < MIN_MEASURED,
        "with the same response in every sample": (counts >= MIN_MEASURED) & ~varies(panel.response),
    }
    notes = [
        f"left out {drop.sum()} drugs {why}: {some(panel.drugs[drop])}" for why, drop in reasons.items() if drop.any()
    ]
    usable = ~np.any(list(reasons.values()), axis=0)
    if not usable.any():
        raise InputError(f"no drug can be learned: {'; '.join(notes)}")
    if len(panel.genes) < MIN_GENES:
        raise InputError(
            f"a model ranks the genes within each sample, so it needs {MIN_GENES}; there are {len(panel.genes)}"
        )
    scores = within_sample_scores(panel.features)
    return replace(
        panel.with_drugs(usable), features=fill_gaps(scores, column_means(scores)), log_ratios=False, notes=notes
    )


def _margins(errors: np.ndarray) -> np.ndarray:
    """The held-out errors' quantiles between which a new error falls with the probability LEVEL.

    The ith smallest of n errors has i / (n + 1) of new ones below it. Too few to reach the tails get a t interval.
    """
    tail, n = (1 - LEVEL) / 2, len(errors)
    if (n + 1) * tail >= 1:
        low, high = np.quantile(errors, [tail, 1 - tail], method="weibull")
        return np.array([min(low, 0), max(high, 0)])
    return np.array([-1, 1]) * stdtrit(n, 1 - tail) * np.sqrt(np.mean(errors**2))
