"""A small kernel model for each drug, on the genes that say most about it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from chemocast.kernel.gaussian import squared_distances
from chemocast.threads import in_parts, one_blas_thread

FOLDS, GENES, CENTRES, PENALTY = 3, 150, 200, 2.0
POWER = 3  # a gene's weight is its score to this power
PLAIN_SHARE = 0.4
BATCH_CELLS = 2**17


class Markers(NamedTuple):
    """For each inner fold and drug: its genes, their weights, and the samples that centre the kernel."""

    genes: np.ndarray
    scales: np.ndarray
    centres: np.ndarray
    weights: np.ndarray

    def predict(self, train: np.ndarray, new: np.ndarray) -> np.ndarray:
        """The mean of the inner folds' models. Both matrices are standardised, genes by samples."""
        predicted = np.zeros((self.genes.shape[1], new.shape[1]))

        def add(drugs: slice) -> None:
            for genes, scales, centres, weights in zip(*(part[:, drugs] for part in self), strict=True):
                known = train[genes[:, :, None], centres[:, None]]
                basis = _kernel(new[genes] * scales[..., None], known * scales[..., None])
                predicted[drugs] += np.einsum("dic,dc->di", basis, weights)

        _in_batches(add, len(predicted), GENES * (new.shape[1] + self.centres.shape[2]))
        return predicted.T / len(self.genes)


def fit_markers(
    train: np.ndarray, gram: np.ndarray, scores: np.ndarray, filled: np.ndarray, random: np.random.Generator
) -> tuple[Markers, np.ndarray]:
    """Fit on all but one inner fold at a time. Also returns each sample's prediction from the fold without it.

    `train` is standardised, genes by samples. Genes are chosen on `filled`, and fitted to the measured `scores`.
    """
    (p, n), n_drugs = train.shape, scores.shape[1]
    k, m = min(GENES, p), min(CENTRES, n)
    sizes = ((k, np.int32), (k, np.float64), (m, np.int32), (m, np.float64))
    markers = Markers(*(np.zeros((FOLDS, n_drugs, size), dtype) for size, dtype in sizes))
    order, held_out = random.permutation(n), np.zeros_like(scores)

    def fit(fold: int, rows: np.ndarray, strength: np.ndarray, drugs: slice) -> None:
        test = order[fold::FOLDS]
        parts, predicted = _fit_drugs(train, scores[rows, drugs].T, strength[drugs], rows, test)
        held_out[test, drugs] = predicted.T
        for stored, part in zip(markers, parts, strict=True):
            stored[fold, drugs, : part.shape[1]] = part

    for fold in range(FOLDS):
        rows = np.delete(order, np.s_[fold::FOLDS])
        if len(rows) > 1:
            strength = _association(train[:, rows], gram[np.ix_(rows, rows)], filled[rows])
            _in_batches(partial(fit, fold, rows, strength), n_drugs, GENES * n)
    return markers, held_out


def _fit_drugs(
    train: np.ndarray, scores: np.ndarray, strength: np.ndarray, rows: np.ndarray, test: np.ndarray
) -> tuple[Markers, np.ndarray]:
    """One inner fold's models for a few drugs, which are the first axis of `scores`, `strength` and the results."""
    genes = np.argpartition(-strength, min(GENES, len(train)) - 1)[:, :GENES]
    scales = np.take_along_axis(strength, genes, 1) ** POWER
    measured = ~np.isnan(scores)
    measured &= (measured.sum(axis=1, keepdims=True) > 1) & scales.any(axis=1, keepdims=True)
    scales /= np.sqrt(2) * np.linalg.norm(scales, axis=1, keepdims=True).clip(1e-300)  # a mean squared distance of 1
    # The centres are the first measured samples. A drug with too few fills up with others, which get no weight.
    first = np.argsort(~measured, axis=1, kind="stable")[:, :CENTRES]
    real, drug = np.take_along_axis(measured, first, 1)[:, None], np.arange(len(genes))[:, None]
    points = train[genes].take(np.concatenate([rows, test]), axis=2) * scales[..., None]
    basis = _kernel(points, points[drug, :, first].swapaxes(1, 2))
    basis *= real
    # Ridge regression within the span of the centres (the Nystrom method): linear in the samples.
    used = basis[:, : len(rows)]
    used *= measured[..., None]
    system = used.swapaxes(1, 2) @ used + PENALTY * used[drug, first] + 1e-6 * np.eye(first.shape[1])
    weights = np.linalg.solve(system, used.swapaxes(1, 2) @ np.nan_to_num(scores)[..., None])
    return Markers(genes, scales, rows[first], weights[..., 0]), (basis[:, len(rows) :] @ weights)[..., 0]


def _in_batches(work: Callable[[slice], None], n_drugs: int, cells: int) -> None:
    """A batch spares Python's overhead for each drug, and is small enough for the processor's cache."""
    size = max(1, BATCH_CELLS // cells)

    def do(part: slice) -> None:
        for start in range(part.start, part.stop, size):
            work(slice(start, min(start + size, part.stop)))

    if n_drugs <= size:  # setting the limit would take longer than the work
        work(slice(n_drugs))
        return
    with one_blas_thread as threads:
        in_parts(do, n_drugs, threads)


def _association(genes: np.ndarray, gram: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """Drugs by genes: each gene's z score beyond what the all-gene kernel explains, plus part of its plain one."""
    inverse = np.linalg.inv(gram + np.eye(len(gram)))
    residuals = inverse @ scores
    beyond = residuals.T @ genes.T / np.sqrt(np.einsum("gi,gi->g", genes @ inverse, genes) + 1e-12)
    beyond /= np.sqrt((scores * residuals).mean(axis=0) + 1e-12)[:, None]
    return np.abs(beyond + PLAIN_SHARE * scores.T @ genes.T / np.sqrt(len(gram)))


def _kernel(points: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """From two arrays of drugs by genes by samples, to drugs by points by centres."""
    distances = squared_distances(points.swapaxes(1, 2), centres.swapaxes(1, 2))
    return np.exp(np.negative(distances, out=distances), out=distances)
