import numpy as np
import pytest
from pgmpy.inference import VariableElimination
from pgmpy.readwrite import BIFReader, BIFWriter
from scipy.stats import entropy
from sklearn.metrics import mutual_info_score
from sklearn.naive_bayes import CategoricalNB

from chemocast import ClusterNetwork
from chemocast.errors import InputError
from chemocast.network.discretise import GENE_LEVELS, drug_classes, drug_cuts, gene_levels
from chemocast.network.selection import GeneSelector


@pytest.fixture
def data():
    random = np.random.default_rng(0)
    labels = np.arange(40) % 4
    levels = gene_levels(random.normal(size=(4, 30))[labels] + random.normal(size=(40, 30)), 0.86)
    return levels, labels, random.integers(-1, 3, (40, 3))


def uncertainty(a, b):
    return 2 * mutual_info_score(a, b) / (entropy(np.bincount(a)) + entropy(np.bincount(b)))


def test_discretisation():
    assert list(gene_levels(np.array([-0.87, -0.86, 0.86, 0.87]), 0.86)) == [0, 1, 1, 2]
    train = np.array([[-1, 0.1, np.nan], [0, 0.1, np.nan], [1, 0.1, np.nan]])
    new = np.array([[-0.8, 5, 1], [0.79, 0.1, 1], [0.8, np.nan, 1]])
    assert drug_classes(new, drug_cuts(train)).tolist() == [[0, 1, -1], [1, 1, -1], [2, -1, -1]]
    assert drug_cuts(np.array([[0.0, 2], [4, np.nan]]), whole_matrix=True) == pytest.approx(
        np.array([[0.4] * 2, [3.6] * 2])
    )


def test_information_gain(data):
    levels, labels, _ = data
    gains = np.array([mutual_info_score(labels, gene) for gene in levels.T])
    assert list(GeneSelector(levels, 10).by_information_gain(labels)) == list(np.argsort(-gains)[:10])


def test_cfs_adds_the_gene_of_highest_merit(data):
    levels, labels, _ = data

    def merit(genes):
        between = sum(uncertainty(levels[:, a], levels[:, b]) for a in genes for b in genes)
        return sum(uncertainty(levels[:, gene], labels) for gene in genes) / np.sqrt(between)

    chosen = []
    for _ in range(4):
        chosen.append(max(set(range(30)) - set(chosen), key=lambda gene: merit([*chosen, gene])))
    assert list(GeneSelector(levels, 4).by_cfs(labels)) == chosen


def test_constant_genes_are_never_chosen(data):
    levels, labels, _ = data
    levels[:, :27] = 1
    assert set(GeneSelector(levels, 3).by_cfs(labels)) == {27, 28, 29}
    with pytest.raises(InputError, match="only 3 genes"):
        GeneSelector(levels, 4)


def test_posterior_over_clusters(data):
    levels, labels, classes = data
    expected = CategoricalNB(min_categories=3).fit(levels[:30], labels[:30]).predict_proba(levels[30:])
    network = ClusterNetwork.fit(levels[:30], labels[:30], classes[:30])
    np.testing.assert_allclose(network.cluster_posterior(levels[30:]), expected)


def test_full_table_counts_matching_rows_and_is_uniform_elsewhere():
    levels, labels = np.array([[0, 1], [0, 1], [0, 1], [2, 2]]), np.array([0, 0, 1, 1])
    network = ClusterNetwork.fit(levels, labels, np.ones((4, 1)), full_table=True)
    np.testing.assert_allclose(network.cluster_posterior(np.array([[0, 1], [0, 2]])), [[2 / 3, 1 / 3], [0.5, 0.5]])


@pytest.mark.parametrize("full_table", [False, True])
def test_pgmpy_inference_agrees_after_a_bif_round_trip(data, full_table):
    levels, labels, classes = data
    network = ClusterNetwork.fit(levels[:30, :4], labels[:30], classes[:30], full_table)
    genes, drugs = ["g0", "g1", "g2", "g3"], ["a", "b", "c"]
    model = network.to_pgmpy(genes, drugs)
    assert set(model.get_parents("cluster")) == set(genes)
    inference = VariableElimination(BIFReader(string=str(BIFWriter(model))).get_model())
    for row, expected in zip(levels[30:, :4], network.predict_proba(levels[30:, :4]), strict=True):
        evidence = {gene: GENE_LEVELS[level] for gene, level in zip(genes, row, strict=True)}
        found = [inference.query([drug], evidence, show_progress=False).values for drug in drugs]
        np.testing.assert_allclose(found, expected, atol=1e-9)
