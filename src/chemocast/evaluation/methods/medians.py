"""The exact clusterings of Fersini et al. 2014."""

from chemocast.clustering.consensus import consensus_path
from chemocast.clustering.pmedian import Problem, Solution
from chemocast.evaluation.fold import Clustering, Fold


def pmedian(fold: Fold, k: int, max_nodes: int) -> list[Clustering]:
    """p-Median on the joined profiles."""
    solution = Problem(fold.shared["joint"], k, max_nodes).solve()
    return [Clustering(solution.labels, gap=solution.gap)]


def genes_first(fold: Fold, k: int, step: float, max_nodes: int) -> list[Clustering]:
    """The best clusters in drug space that stay near the optimum in gene space."""
    return _sweep(consensus_path(fold.shared["gene"], fold.shared["drug"], k, step, max_nodes))


def drugs_first(fold: Fold, k: int, step: float, max_nodes: int) -> list[Clustering]:
    """The best clusters in gene space that stay near the optimum in drug space."""
    return _sweep(consensus_path(fold.shared["drug"], fold.shared["gene"], k, step, max_nodes))


def _sweep(path: list[Solution]) -> list[Clustering]:
    return [Clustering(solution.labels, f"mu={solution.mu}", solution.mu, solution.gap) for solution in path]
