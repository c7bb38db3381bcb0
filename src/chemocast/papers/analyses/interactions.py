"""How connected in STRING the genes are that a forest uses most (Haider et al. 2015, Figures 9 and 10)."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

from chemocast.data.panel import Panel
from chemocast.data.rda import read_rda
from chemocast.forest.alpha import choose_alpha
from chemocast.forest.ensemble import Grower, Settings
from chemocast.forest.ranks import dense_ranks
from chemocast.papers.analyses.synthetic import CRITERIA

PAIRS = {"egfr": ("Erlotinib", "Lapatinib"), "abl": ("Saracatinib", "NVP-TAE684")}
TOP, SEEDS, RANDOM_SETS, DEGREE_BINS = 50, 30, 2000, 20


def string_networks(panel_file: str, string_file: str, seed: int) -> dict[str, pd.DataFrame]:
    """Forests on all lines and all genes, under many seeds. The figures show the first."""
    panel = Panel.load(panel_file)
    links = adjacency(read_rda(Path(string_file)), panel.genes)
    random, runs, edges = np.random.default_rng(seed), [], []
    for drug_set, drugs in PAIRS.items():
        pair = panel.with_drugs(pd.Index(panel.drugs).get_indexer(drugs))
        pair = pair.with_samples(~np.isnan(pair.response).any(axis=1))
        ranks = dense_ranks(pair.features)
        for method, criterion in CRITERIA.items():
            grower = Grower.prepare(pair.features, pair.response, Settings(criterion, seed=seed), ranks)
            alpha = choose_alpha(grower, "grid")
            for run in range(SEEDS):
                trees = replace(grower, settings=replace(grower.settings, seed=seed + run)).grow(alpha)
                # Split counts are small whole numbers, so many genes tie; the order among them is random.
                order = np.lexsort((random.random(len(ranks)), -trees.importances(len(ranks))))
                top, names = order[:TOP], {"drug_set": drug_set, "method": method}
                egfr = int((panel.genes[order] == "EGFR").argmax()) + 1
                runs.append({**names, "run": run, "egfr_rank": egfr, **enrichment(links, top, random)})
                if run == 0:
                    first, second = (panel.genes[top][ends] for ends in sparse.triu(links[top][:, top]).nonzero())
                    edges.append(pd.DataFrame({**names, "first": first, "second": second}))
    return {"runs": pd.DataFrame(runs), "edges": pd.concat(edges)}


def adjacency(interactions: pd.DataFrame, genes: np.ndarray) -> sparse.csr_array:
    """The symmetric 0/1 matrix of interactions among `genes`."""
    ends = np.array([pd.Index(genes).get_indexer(interactions[end].astype(str)) for end in ("protein1", "protein2")])
    ends = ends[:, (ends >= 0).all(axis=0)]
    links = sparse.csr_array((np.ones(ends.shape[1]), tuple(ends)), shape=(len(genes), len(genes)))
    return (links + links.T).sign()


def enrichment(links: sparse.csr_array, genes: np.ndarray, random: np.random.Generator) -> dict[str, float]:
    """Count the interactions among `genes`, and among random sets with as many genes from each band of degree."""
    degree = links.sum(axis=1)
    band = np.searchsorted(np.unique(np.quantile(degree, np.linspace(0, 1, DEGREE_BINS + 1)[1:])), degree)
    parts = []
    for number, count in zip(*np.unique(band[genes], return_counts=True), strict=True):
        members = np.flatnonzero(band == number)
        parts.append(members[random.random((RANDOM_SETS, len(members))).argpartition(count - 1)[:, :count]])
    sets = np.vstack([genes, np.hstack(parts)])
    first, second = np.triu_indices(len(genes), 1)
    observed, *chance = links.astype(bool).toarray()[sets[:, first], sets[:, second]].sum(axis=1)
    p = (1 + (np.array(chance) >= observed).sum()) / (1 + RANDOM_SETS)
    return {"interactions": observed, "expected": float(np.mean(chance)), "p": p}
