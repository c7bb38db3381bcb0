"""Divide samples into training and held-out ones. Responses are never looked at."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from chemocast.data.panel import Panel
from chemocast.errors import InputError

MIN_TRAINING = 4
SUBSAMPLE_SHARE = 2 / 3


def held_out(panel: Panel, split: Mapping[str, Any], seed: int) -> list[np.ndarray]:
    """The held-out rows of each fold. All other rows are its training set."""
    n, kind, random = len(panel.samples), split["kind"], np.random.default_rng(seed)
    if kind == "leave_one_out":
        tests = list(np.arange(n)[:, None])
    elif kind == "k_fold":
        if split["folds"] > n:
            raise InputError(f"cannot make {split['folds']} folds of {n} samples; lower split.folds")
        orders = [random.permutation(n) for _ in range(split["repeats"])]
        tests = [test for order in orders for test in np.array_split(order, split["folds"])]
    elif kind == "hold_out":
        tests = [random.permutation(n)[: max(1, round(split["test_share"] * n))] for _ in range(split["repeats"])]
    elif kind == "across_studies":
        tests = [np.flatnonzero(panel.groups == "test")]
    else:
        groups = panel.tissues if kind == "by_tissue" else panel.groups
        if groups is None:
            raise InputError(f"split.kind {kind} needs each sample's {kind[3:]}; name a table under `samples`")
        tests = [np.flatnonzero(groups == group) for group in np.unique(groups)]
    fewest = n - max(map(len, tests))
    if fewest < MIN_TRAINING:
        raise InputError(f"split.kind {kind} leaves {fewest} of {n} samples to train on; {MIN_TRAINING} are needed")
    return [np.sort(test) for test in tests]
