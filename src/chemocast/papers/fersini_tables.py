"""The tables of Fersini et al. 2014."""

import numpy as np
import pandas as pd

from chemocast.evaluation.fits import vote
from chemocast.evaluation.registry import METHODS
from chemocast.report.results import Results, where
from chemocast.report.summaries import indices, interval, side_by_side

BEST_MU = 1.6  # of consensus d-g on Scherf, by the paper
# What the paper's text names among its selections.
NAMED = {
    ("scherf", "ig"): "SPARC SGK1 DNAJA3 ELF3 GJA1 CDKN2A AKT3",
    ("scherf", "cfs"): "SPARC DNAJA3 AKT3",
    ("liu", "ig"): "miR-200a miR-200b miR-200c miR-141 miR-100 miR-494 miR-196b miR-18b",
    ("liu", "cfs"): "miR-145 miR-17* miR-196b miR-18b miR-100",
}


def cluster_intervals(results: Results) -> pd.DataFrame:
    """Table 1."""
    return indices(results).drop(columns=["drug_set", "step"])


def accuracy_intervals(results: Results) -> pd.DataFrame:
    """Table 2."""
    keys, scores = ["method", "setting"], results.means(metric="accuracy", selection=["ig", "cfs"])
    gains = results.gains(scores)
    rows = pd.concat([scores, gains.assign(selection=gains.selection + " gain")]).sort_values(
        "selection", ascending=False
    )
    table = side_by_side(rows, keys, "selection")
    columns = [column for name in ("ig", "ig gain", "cfs", "cfs gain") for column in interval(rows, name)]
    return indices(results)[[*keys, "pareto", "gap"]].merge(table[[*keys, *columns]])


def voted_genes(results: Results, dataset: str, selections: list[str]) -> pd.DataFrame:
    """Tables 3 to 5: the ten with most votes, then any other that the paper names."""
    fits, genes = where(results["fits"], readings="", method="consensus_dg"), results["genes"]
    setting = fits.setting[fits.step[fits.step <= BEST_MU].idxmax()] if dataset == "scherf" else "chosen"
    symbols = genes.label.replace({"SGK": "SGK1"}).str.replace(r"^hsa-|\(\d\)$", "", regex=True)
    rows = []
    for selection in selections:
        folds = where(fits, setting=setting, selection=selection)
        named, winners = NAMED[dataset, selection].split(), list(vote(folds.genes).index)
        votes = np.bincount(np.concatenate(folds.genes.tolist()), minlength=len(genes))
        shared = {"selection": selection, "setting": setting, "gap": folds.gap.max()}
        for rank, gene in enumerate(winners, 1):
            symbol = symbols[gene] if symbols[gene] != genes.id[gene] or dataset == "liu" else ""
            found = {"rank": rank, "gene": genes.id[gene], "symbol": symbol, "votes": votes[gene]}
            rows.append({**shared, **found, "named_in_paper": symbol in named})
        for symbol in [symbol for symbol in named if symbol not in set(symbols[winners])]:
            probes = np.flatnonzero(symbols == symbol)
            found = (
                {"gene": genes.id[probes[0]], "votes": votes[probes].max()}
                if probes.size
                else {"gene": "no known clone"}
            )
            rows.append({**shared, **found, "symbol": symbol, "named_in_paper": True})
    return pd.DataFrame(rows)[["selection", "setting", "rank", "gene", "symbol", "votes", "named_in_paper", "gap"]]


def times(results: Results) -> pd.DataFrame:
    """Tables 6 and 7: median seconds for one fold."""
    fits = where(results["fits"], readings="").dropna(subset="seconds_clustering")
    by_method = fits.groupby("method")
    selecting = fits.pivot_table("seconds_selection", "method", "selection", aggfunc="median").add_suffix("_selection")
    table = pd.DataFrame({"clustering": by_method.seconds_clustering.median()}).join(selecting)
    table = table.assign(training=by_method.seconds_training.median(), inference=by_method.seconds_inference.median())
    return table.reindex([method for method in METHODS if method in table.index]).reset_index()
