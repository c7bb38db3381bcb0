"""Kernelized Bayesian multitask learning (Goenen and Margolin 2014), by variational updates.

The model, with Gamma(1, 1) priors on `lam` and `eps`, and k_i the kernel's column for sample i:

    A_js ~ Normal(0, 1 / lam_js)      h_i ~ Normal(A' k_i, SIGMA_H^2 I)
    w_t ~ Normal(0, I)                y_it ~ Normal(w_t' h_i, 1 / eps_t), where measured
"""

from dataclasses import dataclass

import numpy as np
from scipy.linalg.blas import dsymv
from scipy.linalg.lapack import dpotrf, dpotri

from chemocast.arrays import column_means, column_sds
from chemocast.kernel.gaussian import GaussianKernel
from chemocast.threads import one_blas_thread

SIGMA_H = 0.1
TOLERANCE = 0.02


@dataclass(frozen=True)
class KernelExpansion:
    """Predictions that are weighted sums of kernel values."""

    kernel: GaussianKernel
    weights: np.ndarray
    offset: np.ndarray

    def predict(self, features: np.ndarray) -> np.ndarray:
        """Samples by drugs."""
        return self.kernel.towards(features) @ self.weights + self.offset


def fit_kbmtl(
    features: np.ndarray,
    response: np.ndarray,
    n_components: int = 20,
    n_iterations: int = 200,
    tolerance: float = TOLERANCE,
    seed: int = 0,
) -> KernelExpansion:
    """Fit on standardised responses, which the priors assume, and return to their own scale."""
    kernel, gram = GaussianKernel.fit(features)
    means, sds = column_means(response), column_sds(response, ddof=1)
    scores = (response - means) / np.where(sds > 0, sds, 1)
    with one_blas_thread:
        weights = _posterior_weights(gram, scores, n_components, n_iterations, tolerance, seed)
    return KernelExpansion(kernel, weights * sds, means)


def _posterior_weights(
    gram: np.ndarray, scores: np.ndarray, r: int, n_iterations: int, tolerance: float, seed: int
) -> np.ndarray:
    """The posterior mean of A times that of the drugs' weights."""
    (n, t), precision = scores.shape, 1 / SIGMA_H**2
    measured, y = ~np.isnan(scores), np.nan_to_num(scores)
    # Samples that lack the same drugs share the covariance of their h.
    patterns, pattern_of, repeats = np.unique(measured, axis=0, return_inverse=True, return_counts=True)
    random = np.random.default_rng(seed)
    a, h, w = (random.standard_normal((rows, r)) for rows in (n, n, t))
    a_variance, eps = np.ones((n, r)), 1 + measured.sum(axis=0) / 2
    w_moment = _outer(w) + np.eye(r)
    squared = np.asfortranarray(precision * gram @ gram)
    columns = [_Column(squared, tolerance) for _ in range(r)]
    for _ in range(n_iterations):
        lam, pull = 1.5 / (1 + (a**2 + a_variance) / 2), precision * gram @ h
        for s, column in enumerate(columns):
            a[:, s], a_variance[:, s] = column.update(lam[:, s], pull[:, s], a[:, s])
        h_covariance = np.linalg.inv(precision * np.eye(r) + np.tensordot(patterns * eps, w_moment, 1))
        h = np.einsum("irs,is->ir", h_covariance[pattern_of], precision * gram @ a + (y * eps) @ w)
        h_moment = np.tensordot(measured.T, _outer(h), 1) + np.tensordot(patterns.T * repeats, h_covariance, 1)
        cross = y.T @ h
        error = (y**2).sum(axis=0) - 2 * (w * cross).sum(axis=1) + (h_moment * w_moment).sum(axis=(1, 2))
        eps = (1 + measured.sum(axis=0) / 2) / (1 + error / 2)
        w_covariance = np.linalg.inv(np.eye(r) + eps[:, None, None] * h_moment)
        w = eps[:, None] * np.einsum("trs,ts->tr", w_covariance, cross)
        w_moment = _outer(w) + w_covariance
    return a @ w.T


def _outer(rows: np.ndarray) -> np.ndarray:
    return rows[:, :, None] * rows[:, None, :]


class _Column:
    """The posterior of one column of A, whose covariance is the inverse of `squared` plus diag(lam).

    Inverting that is nearly all of KBMTL's work, and after a few rounds lam hardly moves. So an inverse is
    kept, and corrected to first order, until some entry of lam has moved by `tolerance` times its
    posterior precision. The error is of the order of `tolerance` squared; at 0 every update is exact.
    """

    def __init__(self, squared: np.ndarray, tolerance: float) -> None:
        self.squared, self.tolerance = squared, tolerance
        self.lam, self.variance = np.full(len(squared), np.inf), np.ones(len(squared))

    def update(self, lam: np.ndarray, pull: np.ndarray, previous: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The mean, and the diagonal of the covariance."""
        if np.abs((lam - self.lam) * self.variance).max() > self.tolerance:
            matrix = self.squared.copy(order="F")
            matrix[np.diag_indices(len(lam))] += lam
            self.covariance = dpotri(dpotrf(matrix, lower=1, overwrite_a=1)[0], lower=1, overwrite_c=1)[0]
            self.lam, self.variance = lam, self.covariance.diagonal().copy()
            self.squares = self.covariance**2
        change = lam - self.lam
        mean = dsymv(1.0, self.covariance, pull - change * previous, lower=1)
        return mean, self.variance - dsymv(1.0, self.squares, change, lower=1)
