"""Soft Topographic Vector Quantization (Graepel, Burger and Obermayer 1998), with annealing."""

import numpy as np

from chemocast.clustering.distance import check_clusters, embed, renumber
from chemocast.compiled import inner_sum, kernel

WIDTH = 0.5  # of the neighbourhood, in grid steps; at 1, planted clusters merge


def stvq(distance: np.ndarray, n_clusters: int, seed: int) -> np.ndarray:
    """Label each sample by its likeliest node of a grid. Some nodes may stay empty."""
    check_clusters(n_clusters, len(distance))
    points = embed(distance)
    points -= points.mean(axis=0)
    variance = np.linalg.norm(points, 2) ** 2 / len(points)
    if variance < 1e-12:
        return np.zeros(len(points), np.int64)
    random = np.random.default_rng(seed)
    grid = neighbourhood(n_clusters)
    centres = np.zeros((n_clusters, points.shape[1]))
    membership = np.empty((len(points), n_clusters))
    for beta in 0.5 * 1.2 ** np.arange(42) / variance:
        # Equal centres never split without noise. It is drawn as a mixture of the samples,
        # so that it does not depend on which way the embedding happens to be turned.
        noise = random.standard_normal((n_clusters, len(points))) @ points
        centres += 1e-3 * noise / np.linalg.norm(noise, axis=1, keepdims=True)
        settle(points, centres, grid, beta, membership, 100)
    return renumber(membership.argmax(axis=1))


def neighbourhood(n_nodes: int) -> np.ndarray:
    """Gaussian weights between the nodes of the squarest grid that has `n_nodes`; rows sum to 1."""
    rows = max(size for size in range(1, int(n_nodes**0.5) + 1) if n_nodes % size == 0)
    position = np.column_stack(np.divmod(np.arange(n_nodes), n_nodes // rows))
    weights = np.exp(-((position[:, None] - position) ** 2).sum(axis=2) / (2 * WIDTH**2))
    return weights / weights.sum(axis=1, keepdims=True)


@inner_sum
def _round(points: np.ndarray, centres: np.ndarray, grid: np.ndarray, beta: float, membership: np.ndarray) -> float:
    """One round of EM. Returns the largest squared move of a centre."""
    k, dimensions = centres.shape
    sums, weights, squared = np.zeros((k, dimensions)), np.zeros(k), np.empty(k)
    for i in range(len(points)):
        for node in range(k):
            total = 0.0
            for d in range(dimensions):
                total += (points[i, d] - centres[node, d]) ** 2
            squared[node] = total
        least, total = np.inf, 0.0
        for node in range(k):
            energy = 0.0
            for other in range(k):
                energy += grid[node, other] * squared[other] / 2
            membership[i, node], least = energy, min(least, energy)
        for node in range(k):
            membership[i, node] = np.exp(max(beta * (least - membership[i, node]), -200.0))
            total += membership[i, node]
        for node in range(k):
            membership[i, node] /= total
        for other in range(k):
            weight = 0.0
            for node in range(k):
                weight += membership[i, node] * grid[node, other]
            weights[other] += weight
            for d in range(dimensions):
                sums[other, d] += weight * points[i, d]
    largest = 0.0
    for node in range(k):
        move = 0.0
        for d in range(dimensions):
            move += (sums[node, d] / weights[node] - centres[node, d]) ** 2
            centres[node, d] = sums[node, d] / weights[node]
        largest = max(largest, move)
    return largest


@kernel
def settle(
    points: np.ndarray, centres: np.ndarray, grid: np.ndarray, beta: float, membership: np.ndarray, rounds: int
) -> None:
    """Run EM in place at one temperature, until no centre moves by 1e-6."""
    for _ in range(rounds):
        if _round(points, centres, grid, beta, membership) < 1e-12:
            break
