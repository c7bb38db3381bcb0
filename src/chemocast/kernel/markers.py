"""A small kernel model for each drug, on the genes that say most about it."""

from typing import NamedTuple

import numpy as np
from scipy.linalg.lapack import dposv

from chemocast.kernel.gaussian import squared_distances
from chemocast.threads import one_blas_thread

FOLDS, GENES, CENTRES, PENALTY = 3, 150, 200, 2.0
POWER = 3  # a gene's weight is its score to this power
PLAIN_SHARE = 0.4


class Markers(NamedTuple):
    """For each inner fold and drug: its genes, their weights, and the samples that centre the kernel."""

    genes: np.ndarray
    scales: np.ndarray
    centres: np.ndarray
    weights: np.ndarray

    def predict(self, train: np.ndarray, new: np.ndarray) -> np.ndarray:
        """The mean of the inner folds' models. Both matrices are standardised, genes by samples."""
        predicted = np.zeros((new.shape[1], self.genes.shape[1]))
        for fold, drug in np.ndindex(self.genes.shape[:2]):
            genes, scales = self.genes[fold, drug], self.scales[fold, drug, :, None]
            centres = train[np.ix_(genes, self.centres[fold, drug])] * scales
            predicted[:, drug] += _kernel(new[genes] * scales, centres) @ self.weights[fold, drug]
        return predicted / len(self.genes)


def fit_markers(
    train: np.ndarray, gram: np.ndarray, scores: np.ndarray, filled: np.ndarray, random: np.random.Generator
) -> tuple[Markers, np.ndarray]:
    """Fit on all but one inner fold at a time. Also returns each sample's prediction from the fold without it.

    `train` is standardised, genes by samples. Genes are chosen on `filled`, and fitted to the measured `scores`.
    """
    (p, n), drugs = train.shape, scores.shape[1]
    k, m = min(GENES, p), min(CENTRES, n)
    sizes = ((k, np.int32), (k, np.float64), (m, np.int32), (m, np.float64))
    markers = Markers(*(np.zeros((FOLDS, drugs, size), dtype) for size, dtype in sizes))
    order, held_out = random.permutation(n), np.zeros_like(scores)
    for fold in range(FOLDS):
        test, rows = order[fold::FOLDS], np.delete(order, np.s_[fold::FOLDS])
        strength = (
            _association(train[:, rows], gram[np.ix_(rows, rows)], filled[rows]) if rows.size else np.ones((drugs, p))
        )
        with one_blas_thread():
            for drug in range(drugs):
                measured = rows[~np.isnan(scores[rows, drug])]
                genes = np.argpartition(-strength[drug], k - 1)[:k]
                scales = strength[drug, genes] ** POWER
                if measured.size < 2 or not scales.any():
                    continue
                scales /= np.sqrt(2) * np.linalg.norm(scales)  # so that the mean squared distance is 1
                points, centres = train[genes] * scales[:, None], measured[:m]
                basis = _kernel(points, points[:, centres])
                # Ridge regression within the span of the centres (the Nystrom method): linear in the samples.
                used = basis[measured]
                system = used.T @ used + PENALTY * basis[centres] + 1e-6 * np.eye(len(centres))
                weights = dposv(system, scores[measured, drug] @ used, lower=1, overwrite_a=1)[1]
                held_out[test, drug] = basis[test] @ weights
                for part, values in zip(markers, (genes, scales, centres, weights), strict=True):
                    part[fold, drug, : len(values)] = values
    return markers, held_out


def _association(genes: np.ndarray, gram: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """Drugs by genes: each gene's z score beyond what the all-gene kernel explains, plus part of its plain one."""
    inverse = np.linalg.inv(gram + np.eye(len(gram)))
    residuals = inverse @ scores
    beyond = residuals.T @ genes.T / np.sqrt(np.einsum("gi,gi->g", genes @ inverse, genes) + 1e-12)
    beyond /= np.sqrt((scores * residuals).mean(axis=0) + 1e-12)[:, None]
    return np.abs(beyond + PLAIN_SHARE * scores.T @ genes.T / np.sqrt(len(gram)))


def _kernel(points: np.ndarray, centres: np.ndarray) -> np.ndarray:
    return np.exp(-squared_distances(points.T, centres.T))
