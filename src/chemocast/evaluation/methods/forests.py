"""The three forests of Haider et al. 2015."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from chemocast.evaluation.fold import Fit, Fold
from chemocast.forest.alpha import choose_alpha
from chemocast.forest.ensemble import Grower, Settings, Trees
from chemocast.forest.ranks import dense_ranks


def rf(fold: Fold, selections: list[str], **options: Any) -> Iterator[Fit]:
    """One forest for each drug."""
    for selection in selections:
        columns = [trees.predict(fold.new, fold.threads) for trees in separate_forests(fold, selection, **options)]
        yield Fit(np.hstack(columns), selection=selection)


def vmrf(fold: Fold, selections: list[str], **options: Any) -> Iterator[Fit]:
    """One forest for all drugs, with the Mahalanobis cost."""
    for selection in selections:
        trees, _ = joint_forest(fold, selection, "mahalanobis", **options)
        yield Fit(trees.predict(fold.new, fold.threads), selection=selection)


def cmrf(fold: Fold, selections: list[str], **options: Any) -> Iterator[Fit]:
    """One forest for all drugs, with the copula cost."""
    for selection in selections:
        trees, alpha = joint_forest(fold, selection, "copula", **options)
        yield Fit(trees.predict(fold.new, fold.threads), f"alpha={options['alpha']}", selection, {"chosen": alpha})


def separate_forests(fold: Fold, selection: str, **options: Any) -> Iterator[Trees]:
    """Each drug's forest. With "relieff_own" it sees only that drug's genes, and not the whole set's."""
    settings = Settings("squared_error", threads=fold.threads, seed=fold.seed, **options)
    genes, train = fold.selected(selection)
    ranks = dense_ranks(train, fold.threads)
    for drug, response in enumerate(fold.train.response.T):
        own = np.searchsorted(genes, fold.shared["ranking"][drug]) if selection == "relieff_own" else slice(None)
        yield Grower.prepare(train[:, own], response[:, None], settings, ranks[own]).grow().reading(genes[own])


def joint_forest(
    fold: Fold, selection: str, criterion: str, alpha: float | str = 1.0, **options: Any
) -> tuple[Trees, float]:
    """The forest of all drugs, and its alpha."""
    genes, train = fold.selected(selection)
    grower = Grower.prepare(
        train, fold.train.response, Settings(criterion, threads=fold.threads, seed=fold.seed, **options)
    )
    chosen = choose_alpha(grower, alpha)
    return grower.grow(chosen).reading(genes), chosen
