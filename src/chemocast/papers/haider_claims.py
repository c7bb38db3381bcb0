"""The claims of Haider et al. 2015. Its tables are not in the text, so few figures can be quoted."""

import numpy as np

from chemocast.evaluation.jackknife import Estimate
from chemocast.papers.estimates import over_draws, pooled
from chemocast.papers.verdicts import Claim, Comparison
from chemocast.report.results import Results, label, where

UNRELATED = "unrelated"


def claims(gdsc: Results, ccle: Results, example: Results, networks: Results, protocol: str) -> list[Claim]:
    """Each claim with its comparisons under one protocol."""
    both = {"GDSC": gdsc, "CCLE": ccle}
    draws, runs = where(example["draws"], leaf=5), networks["runs"]

    def beats(winner: str, *rivals: str, metric: str = "pearson", related: bool = True) -> list[Comparison]:
        def score(results: Results, method: str) -> Estimate:
            rows = results.leads(protocol, metric=metric, method=method)
            return pooled(rows[(rows.drug_set != UNRELATED) == related])

        found = []
        for name, results in both.items():
            for rival in rivals:
                higher, lower = (winner, rival) if metric == "pearson" else (rival, winner)
                text = f"{name}, {label(higher)} minus {label(lower)}"
                found.append(Comparison(text, score(results, higher) - score(results, lower), "r"))
        return found

    def recovered(method: str, column: str = "top_four") -> np.ndarray:
        return where(draws, method=method)[column].to_numpy(float)

    def links(drug_set: str, method: str) -> np.ndarray:
        return where(runs, drug_set=drug_set, method=method).interactions.to_numpy(float)

    tables = "Higher on each pair (Tables 3 and 5)"
    top_egfr = where(runs, drug_set="egfr", method="cmrf").egfr_rank <= 50
    return [
        *(
            Claim(f"CMRF beats {label(rival)} in mean correlation on the related pairs", tables, beats("cmrf", rival))
            for rival in ("vmrf", "rf", "kbmtl")
        ),
        Claim(
            "CMRF has a lower NRMSE than VMRF, RF and KBMTL on the related pairs",
            "Lower on average (Tables 4 and 6)",
            beats("cmrf", "vmrf", "rf", "kbmtl", metric="nrmse"),
        ),
        Claim("VMRF beats RF in mean correlation on the related pairs", "Stated as expected", beats("vmrf", "rf")),
        Claim(
            "RF beats the multivariate forests on the unrelated pair",
            "Higher on average (Tables 3 and 5)",
            beats("rf", "vmrf", "cmrf", related=False),
        ),
        Claim(
            "In the synthetic example, CMRF's top four features are usually the four true ones",
            "In the one draw shown (Table 2)",
            [Comparison("Share of draws", over_draws(recovered("cmrf")), "percent", 0.5)],
        ),
        Claim(
            "CMRF usually ranks them by their weights: x2, x1, x3, x4",
            "In the one draw shown (Table 2)",
            [Comparison("Share of draws", over_draws(recovered("cmrf", "in_order")), "percent", 0.5)],
        ),
        Claim(
            "CMRF recovers the four true features more often than VMRF",
            "In the one draw shown, VMRF takes x6 for x4",
            [
                Comparison(
                    "Share of draws, CMRF minus VMRF", over_draws(recovered("cmrf") - recovered("vmrf")), "points"
                )
            ],
        ),
        Claim(
            "CMRF's top 50 genes are more connected in STRING than VMRF's",
            "35 against 18 interactions, and 42 against 25",
            [
                Comparison(
                    f"{drug_set.upper()} pair, CMRF minus VMRF over seeds",
                    over_draws(links(drug_set, "cmrf") - links(drug_set, "vmrf")),
                    "count",
                )
                for drug_set in runs.drug_set.unique()
            ],
        ),
        Claim(
            "EGFR is usually among CMRF's top 50 genes for Erlotinib and Lapatinib",
            "In CMRF's top 50, and not in VMRF's top 150",
            [Comparison("Share of seeds", over_draws(top_egfr.to_numpy()), "percent", 0.5)],
        ),
    ]
