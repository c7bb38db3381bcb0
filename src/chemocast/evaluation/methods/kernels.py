"""The kernel methods."""

from collections.abc import Iterator

from chemocast.evaluation.fold import Fit, Fold
from chemocast.kernel.kbmtl import fit_kbmtl


def kbmtl(fold: Fold, selections: list[str], n_components: int, n_iterations: int) -> Iterator[Fit]:
    """Kernelized Bayesian multitask learning."""
    for selection in selections:
        genes = fold.selected(selection)
        model = fit_kbmtl(
            fold.train.features[:, genes], fold.train.response, n_components, n_iterations, fold.seed
        )
        yield Fit(model.predict(fold.new[:, genes]), selection=selection)
