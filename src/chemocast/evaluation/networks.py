"""From clusterings of a fold to predictions: choose genes, fit the network, and ask it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from time import perf_counter
from typing import Any

import numpy as np

from chemocast.clustering.quality import correlation_index, silhouette
from chemocast.evaluation.fold import CHOSEN, Clustering, Fit, Fold
from chemocast.network.discretise import gene_levels
from chemocast.network.model import ClusterNetwork
from chemocast.network.selection import GeneSelector

MOST_CLUSTERS = 15  # that "auto" considers


class Networks:
    """The networks of one fold, which share its gene levels."""

    def __init__(self, fold: Fold, settings: Mapping[str, Any]) -> None:
        self.fold, self.settings = fold, settings
        train = fold.train
        self.centre = np.zeros(len(train.genes)) if train.log_ratios else train.features.mean(axis=0, dtype=float)

    @cached_property
    def selector(self) -> GeneSelector:
        """Gene selection on the training samples."""
        return GeneSelector(self._levels(self.fold.train.features, slice(None)), self.settings["genes"])

    def run(self, cluster: Callable[[int], Sequence[Clustering]]) -> list[Fit]:
        """Call `cluster` with the number of clusters, and fit a network for each result and each selection.

        A sweep also gets the setting CHOSEN: its member with the highest sum of the two correlation indices.
        """
        n_clusters, start = self._n_clusters(), perf_counter()
        clusterings = cluster(n_clusters)
        seconds = perf_counter() - start
        groups = [self._fits(clustering, seconds) for clustering in clusterings]
        if not np.isnan(clusterings[0].step):
            sums = [fits[0].details["r_gene"] + fits[0].details["r_drug"] for fits in groups]
            best = groups[int(np.nan_to_num(sums).round(12).argmax())]
            chosen = [{**fit.details, "step": np.nan, "chosen": fit.details["step"]} for fit in best]
            groups.append([replace(fit, setting=CHOSEN, details=d) for fit, d in zip(best, chosen, strict=True)])
        return [fit for fits in groups for fit in fits]

    def network(self, labels: np.ndarray, genes: np.ndarray) -> ClusterNetwork:
        """The network on those genes and clusters."""
        levels = self._levels(self.fold.train.features, genes)
        return ClusterNetwork.fit(levels, labels, self.fold.classes, "full_table" in self.fold.readings)

    def predict(self, network: ClusterNetwork, genes: np.ndarray) -> np.ndarray:
        """The held-out samples' drug classes."""
        return network.predict(self._levels(self.fold.new, genes))

    def _fits(self, clustering: Clustering, seconds: float) -> list[Fit]:
        labels, selector = clustering.labels, self.selector
        details = {
            "labels": labels,
            "step": clustering.step,
            "gap": clustering.gap,
            "clusters": labels.max() + 1,
            "r_gene": correlation_index(self.fold.shared["gene"], labels),
            "r_drug": correlation_index(self.fold.shared["drug"], labels),
            "seconds_clustering": seconds,
        }
        fits = []
        for selection in self.settings["selections"]:
            clock = [perf_counter()]
            genes = (selector.by_cfs if selection == "cfs" else selector.by_information_gain)(labels)
            clock.append(perf_counter())
            network = self.network(labels, genes)
            clock.append(perf_counter())
            predictions = self.predict(network, genes)
            phases = ("seconds_selection", "seconds_training", "seconds_inference")
            times = dict(zip(phases, np.diff([*clock, perf_counter()]), strict=True))
            fits.append(Fit(predictions, clustering.setting, selection, {**details, **times, "genes": genes}))
        return fits

    def _levels(self, features: np.ndarray, genes: np.ndarray | slice) -> np.ndarray:
        return gene_levels(features[:, genes] - self.centre[genes], self.settings["cutoff"])

    def _n_clusters(self) -> int:
        """For "auto", the K whose k-Means has the widest silhouette when both spaces weigh the same."""
        if self.settings["clusters"] != "auto":
            return int(self.settings["clusters"])
        from chemocast.clustering.kmeans import kmeans  # numba, which refits under a reading do not need

        spaces = [self.fold.shared[space] for space in ("gene", "drug")]
        weights = np.array([1 / max(space.mean(), 1e-12) for space in spaces])
        both = np.average(spaces, axis=0, weights=weights)
        candidates = range(2, max(2, min(MOST_CLUSTERS, len(both) // 4)) + 1)
        return max(candidates, key=lambda k: round(silhouette(both, kmeans(both, k, self.fold.seed)), 12))
