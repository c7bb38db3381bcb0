"""The three forests of Haider et al. 2015."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from chemocast.evaluation.fold import Fit, Fold
from chemocast.forest.alpha import choose_alpha
from chemocast.forest.ensemble import Grower, Settings
from chemocast.forest.ranks import dense_ranks


def rf(fold: Fold, selections: list[str], **options: Any) -> Iterator[Fit]:
    """One forest for each drug. With "relieff_own" it sees only that drug's genes, not the whole set's."""
    settings = Settings("squared_error", threads=fold.threads, seed=fold.seed, **options)
    for selection in selections:
        genes = fold.selected(selection)
        train, new = fold.train.features[:, genes], fold.new[:, genes]
        ranks, columns = dense_ranks(train, fold.threads), []
        for drug, response in enumerate(fold.train.response.T):
            own = (
                np.searchsorted(genes, fold.shared["ranking"][drug])
                if selection == "relieff_own"
                else slice(None)
            )
            trees = Grower.prepare(train[:, own], response[:, None], settings, ranks[own]).grow()
            columns.append(trees.predict(new[:, own], fold.threads))
        yield Fit(np.hstack(columns), selection=selection)


def vmrf(fold: Fold, selections: list[str], **options: Any) -> list[Fit]:
    """One forest for all drugs, with the Mahalanobis cost."""
    return [_joint(fold, selection, "mahalanobis", 1.0, options) for selection in selections]


def cmrf(fold: Fold, selections: list[str], alpha: float | str, **options: Any) -> list[Fit]:
    """One forest for all drugs, with the copula cost."""
    return [_joint(fold, selection, "copula", alpha, options) for selection in selections]


def _joint(fold: Fold, selection: str, criterion: str, alpha: float | str, options: dict[str, Any]) -> Fit:
    genes = fold.selected(selection)
    settings = Settings(criterion, threads=fold.threads, seed=fold.seed, **options)
    grower = Grower.prepare(fold.train.features[:, genes], fold.train.response, settings)
    chosen = choose_alpha(grower, alpha)
    predictions = grower.grow(chosen).predict(fold.new[:, genes], fold.threads)
    if criterion != "copula":
        return Fit(predictions, selection=selection)
    return Fit(predictions, f"alpha={alpha}", selection, {"chosen": chosen})
