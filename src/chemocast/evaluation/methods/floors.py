"""What can be predicted without looking at expression."""

import numpy as np

from chemocast.arrays import column_means
from chemocast.classifiers import simple
from chemocast.errors import InputError
from chemocast.evaluation.fold import Fit, Fold


def majority(fold: Fold) -> list[Fit]:
    """Each drug's commonest class in training."""
    return [Fit(np.tile(simple.majority(fold.classes), (len(fold.new), 1)))]


def mean(fold: Fold) -> list[Fit]:
    """Each drug's mean in training."""
    return [Fit(np.tile(column_means(fold.train.response), (len(fold.new), 1)))]


def tissue_mean(fold: Fold) -> list[Fit]:
    """Each drug's mean in the sample's tissue, or overall where training has no measurement of that tissue."""
    if fold.train.tissues is None or fold.new_tissues is None:
        raise InputError("tissue_mean needs a column named tissue, in either table or in one under `samples`")
    predictions = mean(fold)[0].predictions
    for tissue in np.unique(fold.new_tissues):
        means = column_means(fold.train.response[fold.train.tissues == tissue])
        predictions[np.ix_(fold.new_tissues == tissue, ~np.isnan(means))] = means[~np.isnan(means)]
    return [Fit(predictions)]
