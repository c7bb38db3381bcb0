"""The gene test behind Figure 1 of Fersini et al. 2014."""

import numpy as np
import pandas as pd
from scipy.special import stdtr

from chemocast.data.panel import Panel
from chemocast.evaluation.markers import false_discovery_rates


def gene_tests(panel_file: str, seed: int) -> dict[str, pd.DataFrame]:
    """The paper names no test. This is a t test that a gene's mean log ratio over the lines is 0."""
    ratios = Panel.load(panel_file).features
    mean, n = ratios.mean(axis=0), len(ratios)
    p = 2 * stdtr(n - 1, -np.abs(mean) / ratios.std(axis=0, ddof=1) * np.sqrt(n))
    return {"genes": pd.DataFrame({"mean": mean, "fdr": false_discovery_rates(p)})}
