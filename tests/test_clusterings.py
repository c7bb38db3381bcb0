"""The baseline clusterings, against their definitions on the raw profiles."""

from itertools import combinations

import numpy as np
import pytest
from scipy.special import logsumexp
from sklearn.metrics import adjusted_rand_score, silhouette_score

from chemocast.clustering.dclustering import dclustering
from chemocast.clustering.distance import correlation_distance, embed
from chemocast.clustering.kmeans import descend, kmeans, relational_kmeans
from chemocast.clustering.quality import correlation_index, silhouette
from chemocast.clustering.stvq import neighbourhood, settle, stvq
from chemocast.errors import InputError


def planted(seed, noise=0.7):
    random = np.random.default_rng(seed)
    groups = np.arange(54) % 9
    return random.normal(size=(9, 200))[groups] + noise * random.normal(size=(54, 200)), groups


def to_centres(profiles, labels):
    standard = (profiles - profiles.mean(axis=1, keepdims=True)) / profiles.std(axis=1, keepdims=True)
    centres = [standard[labels == cluster].mean(axis=0) for cluster in range(labels.max() + 1)]
    return 1 - np.corrcoef(profiles, centres)[: len(profiles), len(profiles) :]


def test_distance_and_embedding():
    profiles, _ = planted(0)
    distance = correlation_distance(profiles)
    np.testing.assert_allclose(distance, 1 - np.corrcoef(profiles), atol=1e-12)
    np.testing.assert_allclose(embed(distance) @ embed(distance).T, np.corrcoef(profiles), atol=1e-10)
    with pytest.raises(InputError, match="row 1 has the same value"):
        correlation_distance(np.array([[1, 2, 3], [0.1, 0.1, 0.1]]))


@pytest.mark.parametrize(
    "cluster",
    [
        lambda d: kmeans(d, 9, 0),
        lambda d: relational_kmeans(d, d, 9, 0),
        lambda d: stvq(d, 9, 0),
        lambda d: dclustering(d, kmeans(d, 9, 0)),
    ],
    ids=["kmeans", "relational", "stvq", "dclustering"],
)
def test_planted_groups_are_found(cluster):
    profiles, groups = planted(0)
    assert adjusted_rand_score(groups, cluster(correlation_distance(profiles))) > 0.85


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("weight", [0, 0.2])
def test_kmeans_descends_its_stated_cost_to_a_fixed_point(seed, weight):
    profiles, groups = planted(seed, noise=2)
    profiles = profiles[:, :8]
    relation = weight * (correlation_distance(planted(seed + 9)[0]) / 2 - (groups[:, None] == groups) + np.eye(54))
    costs = []
    for rounds in range(20):
        labels = np.random.default_rng(seed).permutation(groups)
        costs.append(descend(np.corrcoef(profiles), relation, labels, 9, rounds))
        pairs = sum(relation[i, j] for i, j in combinations(range(54), 2) if labels[i] == labels[j])
        assert costs[-1] == pytest.approx(to_centres(profiles, labels)[np.arange(54), labels].sum() + pairs)
    assert np.diff(costs).max() < 1e-9
    assert costs[-1] < costs[0]
    assert (labels == (to_centres(profiles, labels) + relation @ np.eye(9)[labels]).argmin(axis=1)).all()


def test_stvq_follows_its_equations_and_lowers_its_free_energy():
    points, grid, beta = embed(correlation_distance(planted(0)[0])), neighbourhood(9), 30.0
    centres, membership, free = points[:9] * 0.1, np.empty((54, 9)), []
    for _ in range(20):
        energy = ((points[:, None] - centres) ** 2).sum(axis=2) @ grid.T / 2
        free.append(-logsumexp(-beta * energy, axis=1).sum() / beta)
        pull = np.exp(-beta * energy - logsumexp(-beta * energy, axis=1, keepdims=True)) @ grid
        settle(points, centres, grid, beta, membership, 1)
        np.testing.assert_allclose(centres, pull.T @ points / pull.sum(axis=0)[:, None], atol=1e-12)
    assert np.diff(free).max() < 1e-12


def test_dclustering_follows_its_equations():
    profiles, groups = planted(0, noise=2)
    standard = (profiles - profiles.mean(axis=1, keepdims=True)) / profiles.std(axis=1, keepdims=True)
    start = np.random.default_rng(0).permutation(groups)
    distance = to_centres(profiles, start)
    for _ in range(3):
        products = np.column_stack([np.delete(distance, k, axis=1).prod(axis=1) for k in range(9)])
        weights = (products / products.sum(axis=1, keepdims=True)) ** 2 / distance
        distance = 1 - np.corrcoef(profiles, weights.T @ standard)[:54, 54:]
    assert adjusted_rand_score(distance.argmin(axis=1), dclustering(correlation_distance(profiles), start, 3)) == 1


def test_quality_indices():
    profiles = planted(0)[0][:6]
    r, labels = np.corrcoef(profiles), np.array([0, 0, 0, 1, 1, 2])
    distance = correlation_distance(profiles)
    assert correlation_index(distance, labels) == pytest.approx((r[0, 1] + r[0, 2] + r[1, 2] + 2 * r[3, 4]) / 5)
    assert silhouette(distance, labels) == pytest.approx(silhouette_score(distance, labels, metric="precomputed"))
