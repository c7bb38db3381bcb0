"""The kernel methods."""

from collections.abc import Iterator
from typing import Any

from chemocast.evaluation.fold import Fit, Fold
from chemocast.kernel.kbmtl import fit_kbmtl


def kbmtl(fold: Fold, selections: list[str], **options: Any) -> Iterator[Fit]:
    """Kernelized Bayesian multitask learning."""
    for selection in selections:
        genes = fold.selected(selection)
        model = fit_kbmtl(fold.train.features[:, genes], fold.train.response, seed=fold.seed, **options)
        yield Fit(model.predict(fold.new[:, genes]), selection=selection)
