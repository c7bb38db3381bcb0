"""Do the 95% intervals cover? The truth is how the folds' own models do on many more samples of the same kind."""

import numpy as np
from studies import design

from chemocast.data.panel import Panel
from chemocast.evaluation import shared
from chemocast.evaluation.jackknife import leave_out_groups
from chemocast.evaluation.metrics import SCALES, Truth, class_scores, value_scores
from chemocast.evaluation.registry import settings_for
from chemocast.evaluation.run import fit_fold
from chemocast.evaluation.tasks import make_task
from chemocast.evaluation.truth import pool
from chemocast.network.discretise import drug_classes

SAMPLES, MORE, GENES, DRUGS = 80, 500, 30, 4
METHODS = {"values": ("mean", "kernel_ridge", "vmrf"), "classes": ("majority", "svm", "pmedian")}
SETTINGS = {"network": {"clusters": 4, "selections": ["ig"]}, "vmrf": {"selections": ["none"], "n_estimators": 30}}


def covered(seed, signal, predicts):
    """Rows of (metric, what is estimated, whether its interval covers, whether that of the plain jackknife would)."""
    random = np.random.default_rng(seed)
    x = random.normal(size=(SAMPLES + MORE, GENES))
    y = signal * x[:, :3].sum(axis=1, keepdims=True) / 3**0.5 + 0.6 * random.normal(size=(len(x), 1))
    y = y + 0.8 * random.normal(size=(len(x), DRUGS))
    names = (np.arange(count).astype(str) for count in (SAMPLES, GENES, DRUGS))
    task = make_task(
        Panel(*names, x[:SAMPLES], y[:SAMPLES], "high", "response"), {**design(folds=5), "seed": seed}, "all"
    )
    folds, score = [task.fold(index) for index in range(5)], value_scores if predicts == "values" else class_scores
    for fold in folds:
        fold.new, fold.shared = np.vstack([fold.new, x[SAMPLES:]]), shared.distances(fold.train)
    observed = np.vstack(
        [y[SAMPLES:] if predicts == "values" else drug_classes(y[SAMPLES:], fold.cuts) for fold in folds]
    )
    means = np.repeat([fold.train.response.mean(axis=0) for fold in folds], MORE, axis=0)
    population = Truth(observed.astype(float), np.arange(len(means)) % 2, means)
    population.__dict__["kept"] = population.kept[:3]  # only its value is wanted, which is the first weighting
    sample, results = pool(task, predicts, leave_out_groups(SAMPLES, 0)).truth, []
    for method in METHODS[predicts]:
        predicted = [fit_fold(fold, method, settings_for(method, SETTINGS))[0].predictions for fold in folds]
        parts = (np.vstack([p[rows] for p in predicted]) for rows in (slice(-MORE), slice(-MORE, None)))
        results.append([score(truth, part) for truth, part in zip((sample, population), parts, strict=True)])
    floor, rival, method = results
    for metric, (estimate, true) in ((m, [scores[m] for scores in method]) for m in method[0]):
        cases = {"one drug": (estimate, true, SCALES[metric]), "mean": (estimate.mean(), true.mean(), SCALES[metric])}
        for name, other in (("gain over the floor", floor), ("difference", rival)):
            cases[name] = ((estimate - other[0][metric]).mean(), (true - other[1][metric]).mean(), "linear")
        for name, (found, target, scale) in cases.items():
            narrow = type(found)(found.value, found.shifts / 2**0.5, found.groups)
            ends = (version.interval(scale=scale) for version in (found, narrow))
            yield metric, name, *(low[0] <= target.value[0] <= high[0] for low, high in ends)
