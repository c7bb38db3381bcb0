"""The network of Fersini et al. 2014, Figure 2: genes point to the cluster, and the cluster to each drug."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from chemocast.errors import InputError
from chemocast.network.discretise import DRUG_CLASSES, GENE_LEVELS, likeliest, one_hot

MAX_EXPORTED_GENES = 12  # the cluster's table has 3 ** genes columns


@dataclass(frozen=True)
class ClusterNetwork:
    """Counts from the training samples, and exact inference from them.

    P(cluster | genes) is factorised: proportional to P(cluster) times each P(gene | cluster), with one
    added count in each cell. With `full_table` it is the paper's count for each combination of levels,
    uniform where training had none. P(class | cluster) adds one sample's worth of the drug's overall
    class shares to the cluster's counts.
    """

    levels: np.ndarray  # samples by genes
    labels: np.ndarray
    drug_tables: np.ndarray  # classes by clusters by drugs
    full_table: bool = False

    @classmethod
    def fit(cls, levels: np.ndarray, labels: np.ndarray, classes: np.ndarray, full_table: bool = False) -> Self:
        """Count from gene levels (0 to 2), clusters (0 up, none empty) and drug classes (-1 if unmeasured)."""
        counts = one_hot(labels, labels.max() + 1) @ one_hot(classes)
        overall = counts.sum(axis=1, keepdims=True) + 1e-9  # uniform for a drug that was never measured
        counts += overall / overall.sum(axis=0)
        return cls(levels, labels, counts / counts.sum(axis=0), full_table)

    def cluster_posterior(self, levels: np.ndarray) -> np.ndarray:
        """P(cluster | genes) for each row of `levels`."""
        members = one_hot(self.labels, self.drug_tables.shape[1])
        seen, asked = one_hot(self.levels), one_hot(levels)
        if self.full_table:
            agreeing = np.hstack(list(asked)) @ np.hstack(list(seen)).T
            weights = (agreeing == levels.shape[1]) @ members.T
            weights[~weights.any(axis=1)] = 1
        else:
            sizes = members.sum(axis=1)
            log_tables = np.log((members @ seen + 1) / (sizes[:, None] + 3))
            log_weights = np.log(sizes) + (asked @ log_tables.transpose(0, 2, 1)).sum(axis=0)
            weights = np.exp(log_weights - log_weights.max(axis=1, keepdims=True))
        return weights / weights.sum(axis=1, keepdims=True)

    def predict_proba(self, levels: np.ndarray) -> np.ndarray:
        """P(class | genes), as samples by drugs by classes."""
        return np.moveaxis(self.cluster_posterior(levels) @ self.drug_tables, 0, -1)

    def predict(self, levels: np.ndarray) -> np.ndarray:
        """The likeliest class, as samples by drugs."""
        return likeliest(self.cluster_posterior(levels) @ self.drug_tables)

    def to_pgmpy(self, genes: Sequence[str], drugs: Sequence[str]) -> Any:
        """The same distribution as a pgmpy `DiscreteBayesianNetwork`, whose middle node is "cluster"."""
        from pgmpy.factors.discrete import TabularCPD  # takes seconds to import
        from pgmpy.models import DiscreteBayesianNetwork

        genes, drugs = list(genes), list(drugs)
        if len({*genes, *drugs, "cluster"}) != self.levels.shape[1] + self.drug_tables.shape[2] + 1:
            raise InputError('each gene and each drug needs one name of its own, other than "cluster"')
        if len(genes) > MAX_EXPORTED_GENES:
            raise InputError(f"a pgmpy model holds at most {MAX_EXPORTED_GENES} genes, not {len(genes)}")
        states = {
            "cluster": [f"cluster{number}" for number in range(self.drug_tables.shape[1])],
            **{gene: list(GENE_LEVELS) for gene in genes},
            **{drug: list(DRUG_CLASSES) for drug in drugs},
        }

        def table(node: str, values: np.ndarray, parents: list[str]) -> Any:
            names = {name: states[name] for name in [node, *parents]}
            sizes = [len(states[parent]) for parent in parents]
            return TabularCPD(node, len(states[node]), values, parents or None, sizes or None, names)

        combinations = np.indices([3] * len(genes)).reshape(len(genes), -1).T
        shares = (one_hot(self.levels).sum(axis=1) + 1) / (len(self.levels) + 3)
        model = DiscreteBayesianNetwork([(gene, "cluster") for gene in genes] + [("cluster", d) for d in drugs])
        model.add_cpds(
            *(table(gene, shares[:, [g]], []) for g, gene in enumerate(genes)),
            table("cluster", self.cluster_posterior(combinations).T, genes),
            *(table(drug, self.drug_tables[:, :, d], ["cluster"]) for d, drug in enumerate(drugs)),
        )
        return model
