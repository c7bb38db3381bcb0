"""Nothing learned from a held-out sample reaches a prediction, and these checks notice when it does."""

from dataclasses import replace

import numpy as np
import pytest
from studies import QUICK, design, small_panel

from chemocast.arrays import gene_drug_correlations
from chemocast.evaluation import shared
from chemocast.evaluation.fold import Fit
from chemocast.evaluation.registry import FLOORS, METHODS, STEPS, Method, settings_for
from chemocast.evaluation.run import Runner
from chemocast.evaluation.tasks import make_task
from chemocast.evaluation.truth import pool


def first_sample(panel, method, readings, folder):
    """Every setting's prediction for the first held-out sample, with the shared step stored as in a run."""
    task, settings, stored = make_task(panel, design(), "all", readings), settings_for(method, QUICK), None
    for step in STEPS.keys() & settings.keys():
        stored = folder / "shared.npz"
        shared.store(stored, step, [task], settings[step])
    table = Runner(method, settings, stored=stored).table([task], 0, len(task.tests))
    return np.array([predictions[: len(panel.drugs)] for predictions in table.predictions])


def is_moved_by(change, method, folder, readings=()):
    random = np.random.default_rng(0)
    panel = replace(small_panel(), log_ratios=False)
    test = make_task(panel, design(), "all").tests[0]
    panel.features[test[0], 1] = panel.features[0, 2] = np.nan  # imputation must not leak either
    altered = getattr(panel, change).copy()
    rows = test if change == "response" else test[1:]
    altered[rows] = random.normal(20, 10, altered[rows].shape)
    altered[rows[-1], 0] = np.nan
    before, after = (first_sample(p, method, readings, folder) for p in (panel, replace(panel, **{change: altered})))
    return not np.array_equal(before, after)


def gain_on_shuffled_responses(method, readings=(), genes=30):
    """By how many standard errors the method's best setting beats its floor."""
    predicts, gains = METHODS[method].predicts, {}
    for seed in range(4):
        panel = small_panel(genes=genes, seed=seed)
        panel = replace(panel, response=np.random.default_rng(seed).permutation(panel.response))
        task = make_task(panel, design(), "all", readings)
        held_out = pool(task, predicts, np.arange(len(panel.samples)))
        truth = held_out.truth.observed

        def losses(name, task=task, held_out=held_out, truth=truth):
            table = Runner(name, settings_for(name, QUICK)).table([task])
            for key, folds in table[table.step.isna()].groupby(["setting", "selection"]):
                error = (held_out.stack(folds.predictions) - truth) ** 2
                loss = error / np.nanvar(truth, axis=0) if predicts == "values" else np.sign(error)
                yield key, np.nanmean(loss, axis=1)

        ((_, floor),) = losses(FLOORS[predicts])
        for key, loss in losses(method):
            gains.setdefault(key, []).extend(floor - loss)
    return max(np.mean(gain) / (np.std(gain) / len(gain) ** 0.5 + 1e-12) for gain in gains.values())


CHANCE = 3


@pytest.mark.parametrize("change", ["response", "features"])
@pytest.mark.parametrize("method", METHODS)
def test_held_out_samples_do_not_move_a_prediction(method, change, tmp_path):
    assert not is_moved_by(change, method, tmp_path)


@pytest.mark.parametrize("method", METHODS)
def test_no_method_beats_its_floor_on_shuffled_responses(method):
    assert gain_on_shuffled_responses(method) < CHANCE


def scales_on_held_out_samples(fold):
    return [Fit((fold.new - fold.new.mean(axis=0))[:, : len(fold.train.drugs)])]


def test_scaling_on_held_out_samples_is_caught(monkeypatch, tmp_path):
    monkeypatch.setitem(METHODS, "leaky", Method(f"{__name__}:scales_on_held_out_samples", "regressor", "Leaky"))
    assert is_moved_by("features", "leaky", tmp_path)


@pytest.mark.parametrize(("method", "reading"), [("rf", "relieff_all_rows"), ("pmedian", "scored_imputations")])
def test_the_papers_own_leaks_are_caught(method, reading, tmp_path):
    assert is_moved_by("response", method, tmp_path, (reading,))


def test_selecting_genes_before_the_folds_is_caught_on_shuffled_responses(monkeypatch):
    def most_correlated(panel, genes, neighbours):
        return np.argsort(-np.abs(gene_drug_correlations(panel.features, panel.response).T))[:, :genes]

    monkeypatch.setattr(shared, "relieff_ranking", most_correlated)
    assert gain_on_shuffled_responses("rf", ("relieff_all_rows",), genes=1000) > CHANCE
    assert gain_on_shuffled_responses("rf", genes=1000) < CHANCE
