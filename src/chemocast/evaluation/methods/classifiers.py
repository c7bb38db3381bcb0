"""The per-drug classifiers of Fersini et al. 2014, on all genes."""

import numpy as np

from chemocast.classifiers import simple
from chemocast.classifiers.svm import linear_svm
from chemocast.classifiers.tree import decision_tree
from chemocast.evaluation.fold import Fit, Fold


def naive_bayes(fold: Fold) -> list[Fit]:
    """Gaussian naive Bayes."""
    return [Fit(simple.naive_bayes(*_standardised(fold)))]


def tree(fold: Fold) -> list[Fit]:
    """An unpruned Gini tree."""
    return [Fit(decision_tree(fold.train.features, fold.classes, fold.new, fold.seed))]


def nearest_neighbour(fold: Fold) -> list[Fit]:
    """The nearest training sample's class."""
    return [Fit(simple.nearest_neighbour(*_standardised(fold)))]


def svm(fold: Fold, cost: float) -> list[Fit]:
    """Linear support vector machines."""
    return [Fit(linear_svm(*_standardised(fold), cost))]


def _standardised(fold: Fold) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    train, new = fold.standardised()
    return train, fold.classes, new
