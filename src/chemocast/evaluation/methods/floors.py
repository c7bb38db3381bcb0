"""What can be predicted without looking at expression."""

import numpy as np

from chemocast.arrays import column_means
from chemocast.classifiers import simple
from chemocast.evaluation.fold import Fit, Fold


def majority(fold: Fold) -> list[Fit]:
    """Each drug's commonest class in training."""
    return [Fit(np.tile(simple.majority(fold.classes), (len(fold.new), 1)))]


def mean(fold: Fold) -> list[Fit]:
    """Each drug's mean in training."""
    return [Fit(np.tile(column_means(fold.train.response), (len(fold.new), 1)))]
