"""The methods that can be stored. Each fits to named arrays, and predicts from nothing else."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from chemocast.arrays import column_means
from chemocast.evaluation.fold import Fold
from chemocast.evaluation.registry import settings_for

Arrays = dict[str, np.ndarray]


class Family(NamedTuple):
    """`predict` takes the arrays, the training features and the new ones. `classify` may add drug classes.

    Each function imports its own algorithm: predicting one sample should take no longer than it must.
    """

    fit: Callable[[Fold, str], Arrays]
    predict: Callable[[Arrays, np.ndarray, np.ndarray], np.ndarray]
    classify: Callable[[Arrays, np.ndarray], np.ndarray] | None = None


def _fit_kernel(fold: Fold, method: str) -> Arrays:
    from chemocast.kernel.multitask import fit_multitask

    arrays = fit_multitask(fold.train.features, fold.train.response, fold.seed)._asdict()
    del arrays["train"]  # the model holds the training features anyway
    return arrays


def _predict_kernel(arrays: Arrays, train: np.ndarray, new: np.ndarray) -> np.ndarray:
    from chemocast.kernel.multitask import MultitaskKernel

    return MultitaskKernel(train=((train - arrays["centre"]) * arrays["factor"]).T, **arrays).predict(new)


def _fit_forest(fold: Fold, method: str) -> Arrays:
    from chemocast.evaluation.methods.forests import joint_forest, separate_forests
    from chemocast.evaluation.shared import relieff_ranking

    settings = settings_for(method)
    fold.shared["ranking"] = relieff_ranking(fold.train, **settings["relieff"])
    options = {key: value for key, value in settings[method].items() if key != "selections"}
    if method == "rf":
        forests = list(separate_forests(fold, "relieff_own", **options))
    else:
        forests = [joint_forest(fold, "relieff", "copula" if method == "cmrf" else "mahalanobis", **options)[0]]
    return {f"{number}/{name}": part for number, trees in enumerate(forests) for name, part in trees._asdict().items()}


def _predict_forest(arrays: Arrays, train: np.ndarray, new: np.ndarray) -> np.ndarray:
    from chemocast.forest.ensemble import Trees

    forests = (
        Trees(*(arrays[f"{n}/{name}"] for name in Trees._fields)) for n in range(len(arrays) // len(Trees._fields))
    )
    return np.hstack([trees.predict(new) for trees in forests])


def _fit_network(fold: Fold, method: str) -> Arrays:
    from chemocast.evaluation.whole import WholeNetwork

    train = fold.train
    # The paper's cut-off suits log ratios, whose typical SD is about 1. These features are normal scores.
    cutoff = settings_for(method)["network"]["cutoff"] * float(np.median(train.features.std(axis=0)))
    own = {"clusters": "auto", "cutoff": cutoff, "genes": min(10, len(train.genes) // 2)}
    whole = WholeNetwork.fit(train, method, settings_for(method, {"network": own}), fold.seed, "ig")
    members = np.eye(whole.network.labels.max() + 1)[whole.network.labels].T
    # As for the classes, each cluster's mean counts the overall mean as one more sample.
    sums = members @ np.nan_to_num(train.response) + column_means(train.response)
    return {
        "genes": whole.genes,
        "centre": train.features[:, whole.genes].mean(axis=0, dtype=float),
        "cutoff": np.array(cutoff),
        "levels": whole.network.levels,
        "labels": whole.network.labels,
        "drug_tables": whole.network.drug_tables,
        "cluster_means": sums / (members @ ~np.isnan(train.response) + 1),
    }


def _network(arrays: Arrays, new: np.ndarray) -> tuple[Any, np.ndarray]:
    from chemocast.network.discretise import gene_levels
    from chemocast.network.model import ClusterNetwork

    levels = gene_levels(new[:, arrays["genes"]] - arrays["centre"], float(arrays["cutoff"]))
    return ClusterNetwork(arrays["levels"], arrays["labels"], arrays["drug_tables"]), levels


def _predict_network(arrays: Arrays, train: np.ndarray, new: np.ndarray) -> np.ndarray:
    network, levels = _network(arrays, new)
    return network.cluster_posterior(levels) @ arrays["cluster_means"]


def _classify_network(arrays: Arrays, new: np.ndarray) -> np.ndarray:
    network, levels = _network(arrays, new)
    return network.predict(levels)


FAMILIES = {
    "multitask_kernel": Family(_fit_kernel, _predict_kernel),
    **dict.fromkeys(("rf", "vmrf", "cmrf"), Family(_fit_forest, _predict_forest)),
    **dict.fromkeys(("consensus_gd", "consensus_dg"), Family(_fit_network, _predict_network, _classify_network)),
}
