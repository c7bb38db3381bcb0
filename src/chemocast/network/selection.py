"""Choose the genes that best tell the clusters apart: information gain and CFS."""

import numpy as np

from chemocast.errors import InputError
from chemocast.network.discretise import one_hot


class GeneSelector:
    """Gene selection on one matrix of levels (samples by genes), for any number of clusterings of it."""

    def __init__(self, levels: np.ndarray, n_genes: int) -> None:
        self.usable = np.flatnonzero((levels != levels[0]).any(axis=0))
        if len(self.usable) < n_genes:
            raise InputError(
                f"only {len(self.usable)} genes cross the cut-off in the training samples, and the network "
                f"needs {n_genes}; lower settings.network.genes or settings.network.cutoff"
            )
        self.n_genes = n_genes
        self.levels = levels[:, self.usable]
        self._layers = one_hot(self.levels).astype(np.float32)  # counts are exact in single precision
        counts = np.arange(len(levels) + 1)
        self._terms = -counts / len(levels) * np.log2(np.maximum(counts, 1) / len(levels))
        self._entropies = self._entropy(self._layers.sum(axis=1))
        self._redundancy: dict[int, np.ndarray] = {}

    def by_information_gain(self, labels: np.ndarray) -> np.ndarray:
        """The genes of highest gain, best first; a tie goes to the earlier gene."""
        gain, _ = self.association(labels)
        return self.usable[np.argsort(-gain.round(12), kind="stable")[: self.n_genes]]

    def by_cfs(self, labels: np.ndarray) -> np.ndarray:
        """Forward selection on Hall's merit, which goes on to the full number even if the merit falls."""
        _, relevance = self.association(labels)
        chosen: list[int] = []
        numerator, denominator, overlap = 0.0, 0.0, np.zeros(len(relevance))
        for _ in range(self.n_genes):
            merit = (numerator + relevance) / np.sqrt(denominator + 1 + 2 * overlap)
            merit[chosen] = -np.inf
            gene = int(merit.round(12).argmax())
            chosen.append(gene)
            numerator += relevance[gene]
            denominator += 1 + 2 * overlap[gene]
            overlap += self._redundancy_with(gene)
        return self.usable[chosen]

    def association(self, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each usable gene's information gain (in bits) and symmetrical uncertainty with `labels`."""
        members = one_hot(labels, labels.max() + 1).astype(np.float32)
        separate = self._entropies + self._entropy(members.sum(axis=1))
        gain = separate - self._entropy((members @ self._layers).reshape(-1, len(self.usable)))
        return gain, 2 * gain / separate

    def _redundancy_with(self, gene: int) -> np.ndarray:
        if gene not in self._redundancy:
            _, uncertainty = self.association(self.levels[:, gene])
            # WEKA, which the paper used, counts two independent genes as wholly redundant.
            self._redundancy[gene] = np.where(uncertainty < 1e-6, 1.0, uncertainty)
        return self._redundancy[gene]

    def _entropy(self, counts: np.ndarray) -> np.ndarray:
        return self._terms[counts.astype(np.intp)].sum(axis=0)
