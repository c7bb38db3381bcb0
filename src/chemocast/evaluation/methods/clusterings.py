"""The heuristic clusterings that Fersini et al. 2014 compare with."""

from chemocast.clustering import dclustering as probabilistic
from chemocast.clustering import kmeans as means
from chemocast.clustering import stvq as topographic
from chemocast.evaluation.fold import Clustering, Fold


def kmeans(fold: Fold, k: int, starts: int) -> list[Clustering]:
    """k-Means on the joined profiles."""
    return [Clustering(means.kmeans(fold.shared["joint"], k, fold.seed, starts))]


def relational_kmeans(fold: Fold, k: int, starts: int) -> list[Clustering]:
    """k-Means in drug space, guided by gene space."""
    return [Clustering(means.relational_kmeans(fold.shared["gene"], fold.shared["drug"], k, fold.seed, starts))]


def dclustering(fold: Fold, k: int, starts: int) -> list[Clustering]:
    """Probabilistic D-Clustering on the joined profiles, started from k-Means."""
    (start,) = kmeans(fold, k, starts)
    return [Clustering(probabilistic.dclustering(fold.shared["joint"], start.labels))]


def stvq(fold: Fold, k: int) -> list[Clustering]:
    """STVQ from genes only (alpha 0) to drugs only (alpha 1)."""
    genes, drugs = fold.shared["gene"], fold.shared["drug"]
    return [
        Clustering(topographic.stvq((1 - alpha) * genes + alpha * drugs, k, fold.seed), f"alpha={alpha}", alpha)
        for alpha in (tenths / 10 for tenths in range(11))
    ]
