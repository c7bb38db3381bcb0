"""The kernel methods."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from chemocast.evaluation.fold import Fit, Fold
from chemocast.kernel.gaussian import GaussianKernel
from chemocast.kernel.kbmtl import fit_kbmtl
from chemocast.kernel.multitask import fit_multitask
from chemocast.kernel.ridge import ridge_by_drug
from chemocast.network.discretise import drug_classes


def kbmtl(fold: Fold, selections: list[str], **options: Any) -> Iterator[Fit]:
    """Kernelized Bayesian multitask learning."""
    for selection in selections:
        genes, train = fold.selected(selection)
        model = fit_kbmtl(train, fold.train.response, seed=fold.seed, **options)
        yield Fit(model.predict(fold.new[:, genes]), selection=selection)


def multitask_kernel(fold: Fold) -> list[Fit]:
    """Our blend of kernel ridge regressions."""
    return [Fit(fit_multitask(fold.train.features, fold.train.response, fold.seed).predict(fold.new))]


def multitask_classes(fold: Fold) -> list[Fit]:
    """The class in which its predicted response falls."""
    predicted = fit_multitask(fold.train.features, fold.train.sensitivity, fold.seed).predict(fold.new)
    return [Fit(drug_classes(predicted, fold.cuts))]


def kernel_ridge(fold: Fold) -> list[Fit]:
    """Gaussian kernel ridge regression for each drug, with its penalty from leave-one-out."""
    kernel, gram = GaussianKernel.fit(fold.train.features)
    return [Fit(ridge_by_drug(gram, kernel.towards(fold.new), fold.train.response))]


def ridge(fold: Fold) -> list[Fit]:
    """Linear ridge regression for each drug on standardised genes, with its penalty from leave-one-out."""
    train, new = (values / np.sqrt(values.shape[1]) for values in fold.standardised())
    # Centring makes each sample minus the sum of the others. The constant, which acts as an intercept,
    # stops leave-one-out from exploiting that.
    return [Fit(ridge_by_drug(train @ train.T + 100, new @ train.T + 100, fold.train.response))]
