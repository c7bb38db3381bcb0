"""The network, the per-drug classifiers, RReliefF and the kernel methods beside their peers."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd
from oracles import kbmtl, relief
from oracles.classifiers import one_drug_at_a_time
from pgmpy.inference import VariableElimination
from pgmpy.models import DiscreteBayesianNetwork
from pgmpy.parameter_estimator import DiscreteBayesianEstimator
from sklearn.linear_model import RidgeCV
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from timing import Row, public, timed

from chemocast import KBMTL, ClusterNetwork, MultitaskKernelRegressor, PMedian, rrelieff
from chemocast.arrays import column_correlations
from chemocast.classifiers.simple import naive_bayes, nearest_neighbour
from chemocast.classifiers.svm import linear_svm
from chemocast.classifiers.tree import decision_tree
from chemocast.network.discretise import drug_classes, drug_cuts, gene_levels
from chemocast.network.selection import GeneSelector


def _scherf() -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    panel = public("scherf")
    return panel.features[1:], drug_classes(panel.response[1:], drug_cuts(panel.response[1:])), panel.features[:1]


def network() -> Iterator[Row]:
    """Fit on 59 lines, and give one line's class probabilities for 1,400 drugs."""
    train, classes, _ = _scherf()
    labels, levels = PMedian(9).fit(train).labels_, gene_levels(train, 0.86)
    levels = levels[:, GeneSelector(levels, 10).by_information_gain(labels)]
    classes = np.where(classes < 0, 1, classes)  # pgmpy's estimator wants complete rows
    genes, drugs = [f"g{g}" for g in range(10)], [f"d{d}" for d in range(classes.shape[1])]

    frame = pd.DataFrame(np.column_stack([levels, labels, classes]), columns=[*genes, "cluster", *drugs])
    # Our prior: one sample's worth of a drug's overall shares, and as good as none for the cluster.
    prior = {gene: np.ones((3, 1)) for gene in genes} | {"cluster": np.full((9, 3 ** len(genes)), 1e-12)}
    prior |= {drug: np.tile(np.bincount(frame[drug], minlength=3)[:, None] / len(frame), 9) for drug in drugs}
    states = {name: list(range(len(counts))) for name, counts in prior.items()}

    def with_pgmpy() -> np.ndarray:
        model = DiscreteBayesianNetwork([(gene, "cluster") for gene in genes] + [("cluster", drug) for drug in drugs])
        model.fit(frame, DiscreteBayesianEstimator(states, "dirichlet", pseudo_counts=prior))
        # Its fastest exact route: one query, and then each drug's table, in place of a query for each drug.
        posterior = VariableElimination(model).query(["cluster"], dict(frame.loc[0, genes]), show_progress=False)
        tables = {table.variable: table.values for table in model.get_cpds()}
        return np.array([tables[drug] @ posterior.values for drug in drugs])

    ours, chances = timed(lambda: ClusterNetwork.fit(levels, labels, classes, True).predict_proba(levels[:1]))
    theirs, expected = timed(with_pgmpy)
    error = np.abs(chances[0] - expected).max()
    yield Row("Network", "Scherf, one fold", 1, "pgmpy", ours, theirs, error < 1e-8, f"differ by {error:.0e}")


def classifiers() -> Iterator[Row]:
    """One leave-one-out fold of Scherf."""
    data = _scherf()
    for name, ours, theirs in [
        ("naive Bayes", naive_bayes, GaussianNB()),
        ("1-NN", nearest_neighbour, KNeighborsClassifier(1)),
        ("linear SVM", linear_svm, SVC(kernel="linear")),
        ("decision tree", partial(decision_tree, seed=0), DecisionTreeClassifier(random_state=0)),
    ]:
        ours(data[0], data[1][:, :1], data[2])  # compile
        seconds, predicted = timed(partial(ours, *data))
        loop, expected = timed(partial(one_drug_at_a_time, theirs, *data))
        same, needed = np.mean(predicted == expected), 0.995
        check = f"{same:.1%} same class"
        if name == "decision tree":  # ties between features are many, so the yardstick is the peer's other seed
            itself = np.mean(expected == one_drug_at_a_time(DecisionTreeClassifier(random_state=1), *data))
            check, needed = f"{check}; two seeds of the peer share {itself:.1%}", itself - 0.05
        yield Row("Per-drug classifiers", name, 1, "scikit-learn loop", seconds, loop, same >= needed, check)


def literal_numpy() -> Iterator[Row]:
    """On GDSC: RReliefF for 12 drugs with gaps, and KBMTL on the EGFR pair."""
    gdsc = public("gdsc")
    x, y = gdsc.features[:400].astype(float), gdsc.response[:400, ::34]
    ours, weights = timed(partial(rrelieff, x, y))
    theirs, expected = timed(lambda: [relief.rrelieff(x, drug) for drug in y.T])
    error = np.abs(weights - expected).max()
    yield Row(
        "RReliefF", "400 lines, 12 drugs", 1, "literal NumPy", ours, theirs, error < 1e-9, f"differ by {error:.0e}"
    )

    y = gdsc.response[:, [list(gdsc.drugs).index(drug) for drug in ("Erlotinib", "Lapatinib")]]
    x, y = (values[~np.isnan(y).any(axis=1)].astype(float) for values in (gdsc.features[:, :900], y))
    theirs, expected = timed(partial(kbmtl.kbmtl, x[:305], y[:305], x[305:]))
    for case, model in {"305 lines": KBMTL(), "305 lines, tolerance 0": KBMTL(tolerance=0)}.items():
        ours, predicted = timed(lambda model=model: model.fit(x[:305], y[:305]).predict(x[305:]))
        error = np.abs((predicted - expected) / y.std(axis=0)).max()
        yield Row("KBMTL", case, 1, "literal NumPy", ours, theirs, error < 1e-3, f"differ by {error:.0e} SD")


def multitask() -> Iterator[Row]:
    """Fit all 402 GDSC drugs, with 50 lines set aside to check the answers."""
    gdsc = public("gdsc")
    x, y = gdsc.features.astype(float), gdsc.response
    test = np.arange(len(x)) % 19 == 0
    drugs = np.flatnonzero((~np.isnan(y[~test])).sum(axis=0) > 2)

    def ridge(drug: np.ndarray) -> np.ndarray:
        rows = ~test & ~np.isnan(drug)
        return RidgeCV(np.geomspace(1, 1e6, 13)).fit(x[rows], drug[rows]).predict(x[test])

    ours, predicted = timed(lambda: MultitaskKernelRegressor().fit(x[~test], y[~test][:, drugs]).predict(x[test]))
    theirs, expected = timed(lambda: np.column_stack([ridge(drug) for drug in y.T[drugs]]))
    skill = [column_correlations(guess, y[test][:, drugs]).mean() for guess in (predicted, expected)]
    check = f"mean r {skill[0]:.3f} against {skill[1]:.3f}"
    yield Row("Multitask kernel", "GDSC", 1, "RidgeCV for each drug", ours, theirs, skill[0] > skill[1] - 0.01, check)
