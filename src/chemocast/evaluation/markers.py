"""The genes that go with each drug's response, over a whole panel."""

import numpy as np
import pandas as pd
from scipy.special import stdtr

from chemocast.arrays import gene_drug_correlations
from chemocast.data.panel import Panel

SHOWN = 10


def false_discovery_rates(p: np.ndarray) -> np.ndarray:
    """Benjamini and Hochberg's adjustment of a vector of p-values."""
    order = np.argsort(-p)
    adjusted = np.empty(len(p))
    adjusted[order] = np.minimum.accumulate(p[order] * len(p) / np.arange(len(p), 0, -1))
    return adjusted


def marker_genes(panel: Panel) -> pd.DataFrame:
    """Each drug's genes of strongest correlation with sensitivity, with a false discovery rate over all genes."""
    correlations = gene_drug_correlations(panel.features, panel.sensitivity)
    counts, labels, tables = (~np.isnan(panel.response)).sum(axis=0), panel.gene_labels, []
    for drug, r, n in zip(panel.drugs, correlations.T, counts, strict=True):
        if n > 3 and r.any():
            q = false_discovery_rates(2 * stdtr(n - 2, -np.abs(r) * np.sqrt((n - 2) / np.maximum(1 - r**2, 1e-15))))
            top = np.argsort(-np.abs(r).round(12), kind="stable")[:SHOWN]
            tables.append(list(zip([drug] * len(top), labels[top], r[top], q[top], strict=True)))
    return pd.DataFrame([row for table in tables for row in table], columns=["drug", "gene", "r", "fdr"])
