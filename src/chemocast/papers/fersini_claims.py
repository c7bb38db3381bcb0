"""The claims of Fersini et al. 2014. "The network" is that of consensus d-g with information gain."""

from collections.abc import Iterator

import pandas as pd

from chemocast.evaluation.jackknife import Estimate
from chemocast.evaluation.protocols import SUBSAMPLES
from chemocast.papers.estimates import over_subsamples, pooled
from chemocast.papers.verdicts import Claim, Comparison
from chemocast.report.results import Results, label, where
from chemocast.report.summaries import indices

CONSENSUS = ["consensus_gd", "consensus_dg"]
OTHER_CLUSTERINGS = ["pmedian", "dclustering", "kmeans", "stvq", "relational_kmeans"]


def claims(scherf: Results, liu: Results, protocol: str) -> list[Claim]:
    """Each claim with its comparisons under one protocol."""
    both = {"Scherf": scherf, "Liu": liu}

    def accuracy(name: str, method: str = "consensus_dg", selection: str = "ig") -> Estimate:
        return pooled(both[name].leads(protocol, metric="accuracy", method=method, selection=["", selection]))

    def beats(*rivals: str, names: tuple[str, ...] = ("Scherf", "Liu"), margin: float = 0) -> list[Comparison]:
        return [
            Comparison(f"{name}, over {label(rival)}", accuracy(name) - accuracy(name, rival), "points", margin)
            for name in names
            for rival in rivals
        ]

    return [
        *(
            Claim(
                f"On {name}, a consensus solution dominates each other clustering in both correlation indices",
                "Most consensus solutions dominate the others (Figures 3 and 4)",
                list(_dominance(results)),
            )
            for name, results in both.items()
        ),
        Claim(
            "The network is at least 85% accurate on Scherf",
            "85.63%",
            [Comparison("Accuracy", accuracy("Scherf"), "percent", 0.85)],
        ),
        Claim(
            "The network beats the majority class by 5 points on Scherf",
            "85.63% against 80.5%",
            beats("majority", names=("Scherf",), margin=0.05),
        ),
        Claim("The network beats the majority class at all", "Scherf: 85.63% against 80.5%", beats("majority")),
        Claim(
            "The network beats the linear SVM",
            "Scherf: 85.63% against 83.01%. Liu: 84.22% against 79.11%",
            beats("svm"),
        ),
        Claim(
            "The network beats the decision tree, 1-NN and naive Bayes",
            "Scherf: 85.63% against 81.00, 82.00 and 82.51%. Liu: 84.22% against 80.00, 78.16 and 82.00%",
            beats("tree", "nearest_neighbour", "naive_bayes"),
        ),
        Claim(
            "Consensus clusters give a more accurate network than every other clustering",
            "Scherf: 85.63% against 81.8 to 84.0%",
            beats(*OTHER_CLUSTERINGS),
        ),
        Claim(
            "Pareto points give the most accurate networks",
            "They coincide (Tables 1 and 2)",
            [_pareto_lead(name, results, protocol) for name, results in both.items()],
        ),
        Claim(
            "Information gain is more accurate than CFS on Scherf",
            "85.63% against 84.98%",
            [Comparison("IG over CFS", accuracy("Scherf") - accuracy("Scherf", selection="cfs"), "points")],
        ),
        Claim(
            "Networks on mRNA (Scherf) are more accurate than networks on miRNA (Liu)",
            "85.63% against 84.22%",
            [Comparison("Scherf over Liu, whose drugs differ too", accuracy("Scherf") - accuracy("Liu"), "points")],
        ),
        Claim(
            "The selected genes are relevant to cancer",
            "SPARC, SGK1, DNAJA3, ELF3, GJA1, CDKN2A and AKT3 among them",
            note="Few clones of the public copy have a symbol, and relevance was the authors' reading. "
            "Tables 3 to 5 give the overlap.",
        ),
        Claim(
            "p-Median is the fastest clustering, and consensus the next",
            "In that order (Tables 6 and 7)",
            note="The order belongs to the authors' programs, which are not public. Tables 6 and 7 give ours.",
        ),
    ]


def _dominance(results: Results) -> Iterator[Comparison]:
    """Against each rival, take the consensus solution that is furthest ahead in its weaker index.

    It is picked on the same lines, which favours the claim. Subsamples then give the paired differences.
    """
    points, columns = indices(results), ["r_gene", "r_drug"]
    resampled = where(results["fits"], readings=SUBSAMPLES).drop_duplicates(["method", "setting", "fold"])
    by_fold = dict(list(resampled.set_index("fold").groupby(["method", "setting"])))
    sweep = where(points[points.step.notna()], method=CONSENSUS)
    sweep = sweep[[key in by_fold for key in zip(sweep.method, sweep.setting, strict=True)]]
    for _, rival in where(points[points.step.isna()], method=OTHER_CLUSTERINGS).iterrows():
        best = sweep.loc[(sweep[columns] - rival[columns].astype(float)).min(axis=1).round(12).idxmax()]
        lead = by_fold[best.method, best.setting][columns] - by_fold[rival.method, rival.setting][columns]
        for column, space in zip(columns, ("genes", "drugs"), strict=True):
            name = f"{label(best.method)} at {best.setting} over {label(rival.method)}, in {space}"
            yield Comparison(name, over_subsamples(lead[column].to_numpy()), "r")


def _pareto_lead(name: str, results: Results, protocol: str) -> Comparison:
    points = indices(results)
    points = points[points.setting != "chosen"]
    scores: pd.DataFrame = results.means(protocol, metric="accuracy", selection="ig")
    scores = scores.merge(points[["method", "setting", "pareto"]])
    lead = pooled(scores[scores.pareto]) - pooled(scores[~scores.pareto])
    return Comparison(f"{name}, Pareto points over the rest", lead, "points")
