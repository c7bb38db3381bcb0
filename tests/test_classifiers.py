import numpy as np
import pytest
from oracles.classifiers import one_drug_at_a_time
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from chemocast.classifiers.simple import majority, naive_bayes, nearest_neighbour
from chemocast.classifiers.svm import linear_svm
from chemocast.classifiers.tree import decision_tree


def problem(seed, p):
    random = np.random.default_rng(seed)
    features = random.normal(size=(80, p))
    classes = np.digitize(features[:50, :1] + random.normal(size=(50, 30)), [-0.8, 0.8])
    classes[random.random(classes.shape) < 0.1] = -1
    classes[:, 0], classes[:, 1] = 2, np.where(classes[:, 1] == 1, 2, classes[:, 1])  # classes are missing
    return features[:50], classes, features[50:]


def test_majority():
    assert list(majority(np.array([[0, 0, -1], [0, 1, -1], [1, -1, 2]]))) == [0, 1, 2]


@pytest.mark.parametrize("p", [4, 200])
@pytest.mark.parametrize(
    ("ours", "theirs", "agreement"),
    [
        (naive_bayes, GaussianNB(), 1),
        (nearest_neighbour, KNeighborsClassifier(1), 1),
        (linear_svm, SVC(kernel="linear"), 0.995),  # both stop at a tolerance
    ],
)
def test_agrees_with_scikit_learn(ours, theirs, agreement, p):
    data = problem(p, p)
    assert (ours(*data) == one_drug_at_a_time(theirs, *data)).mean() >= agreement


@pytest.mark.parametrize("seed", range(3))
def test_tree_agrees_with_scikit_learn_wherever_no_tie_decides(seed):
    train, classes, new = problem(seed, 3)
    train = train.round(1)
    theirs = np.array(
        [one_drug_at_a_time(DecisionTreeClassifier(random_state=s), train, classes, new) for s in range(20)]
    )
    settled = (theirs == theirs[0]).all(axis=0)
    assert settled.mean() > 0.6
    assert (decision_tree(train, classes, new, 0) == theirs[0])[settled].mean() > 0.99


def test_tree_fits_its_training_samples():
    train, classes, _ = problem(0, 50)
    assert (decision_tree(train, classes, train, 0) == classes)[classes >= 0].all()
