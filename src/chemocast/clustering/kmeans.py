"""k-Means under the correlation distance, plain and relational.

A centre is the mean of its members' standardised profiles. Its correlation with a sample follows from
sums of the members' correlations, so the profiles themselves are never needed.
"""

import numpy as np

from chemocast.clustering.distance import check_clusters, renumber
from chemocast.compiled import inner, kernel

STARTS, MAX_ROUNDS = 50, 300


def kmeans(distance: np.ndarray, n_clusters: int, seed: int, starts: int = STARTS) -> np.ndarray:
    """The labels of least summed distance to their centres, over seeded starts."""
    return _best_start(distance, np.empty((0, 0)), n_clusters, seed, starts)


def relational_kmeans(
    genes: np.ndarray, drugs: np.ndarray, n_clusters: int, seed: int, starts: int = STARTS
) -> np.ndarray:
    """k-Means in drug space that rewards pairs which k-Means in gene space joins, and penalises others."""
    labels = kmeans(genes, n_clusters, seed, starts)
    relation = genes / 2 - (labels[:, None] == labels)
    np.fill_diagonal(relation, 0)
    return _best_start(drugs, relation * n_clusters / len(genes), n_clusters, seed, starts)


def _best_start(distance: np.ndarray, relation: np.ndarray, n_clusters: int, seed: int, starts: int) -> np.ndarray:
    check_clusters(n_clusters, len(distance))
    random = np.random.default_rng(seed)
    correlation = np.ascontiguousarray(1 - distance)
    best, least = np.empty(0, np.int64), np.inf
    for _ in range(starts):
        seeds = random.choice(len(distance), n_clusters, replace=False)
        labels = correlation[seeds].argmax(axis=0)
        labels[seeds] = np.arange(n_clusters)
        cost = descend(correlation, relation, labels, n_clusters, MAX_ROUNDS)
        if cost < least - 1e-10:
            best, least = labels, cost
    return renumber(best)


@inner
def _add(sums: np.ndarray, pairs: np.ndarray, sample: int, cluster: int, sign: float) -> None:
    for i in range(len(pairs)):
        sums[cluster, i] += sign * pairs[sample, i]


@kernel
def descend(correlation: np.ndarray, relation: np.ndarray, labels: np.ndarray, k: int, rounds: int) -> float:
    """Move samples and centres in turn, changing `labels` in place, and return the final cost.

    The cost is each sample's distance to its centre, plus `relation` (which may be empty) over the pairs
    that share a cluster. A cluster's last member stays, so none becomes empty.
    """
    n = len(labels)
    alike, related, sizes = np.zeros((k, n)), np.zeros((k, n)), np.zeros(k)
    distance, length = np.empty((k, n)), np.empty(k)
    for i in range(n):
        _add(alike, correlation, i, labels[i], 1.0)
        _add(related, relation, i, labels[i], 1.0)
        sizes[labels[i]] += 1
    moved = True
    for done in range(rounds + 1):
        for c in range(k):
            length[c] = 0.0
        for i in range(n):
            length[labels[i]] += alike[labels[i], i]
        for c in range(k):
            scale = 1 / np.sqrt(max(length[c], 1e-24))
            for i in range(n):
                distance[c, i] = 1 - alike[c, i] * scale
        if not moved or done == rounds:
            break
        moved = False
        for i in range(n):
            old = new = labels[i]
            for c in range(k):
                if distance[c, i] + related[c, i] < distance[new, i] + related[new, i] - 1e-12:
                    new = c
            if new != old and sizes[old] > 1:
                for cluster, sign in ((old, -1.0), (new, 1.0)):
                    _add(alike, correlation, i, cluster, sign)
                    _add(related, relation, i, cluster, sign)
                    sizes[cluster] += sign
                labels[i], moved = new, True
    cost = 0.0
    for i in range(n):
        cost += distance[labels[i], i] + related[labels[i], i] / 2
    return cost
