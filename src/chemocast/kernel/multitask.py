"""The multitask kernel model: a blend of four kernel ridge regressions, tuned on the training samples.

1. Each drug alone, on all genes.
2. The principal components of all drugs, each with its own penalty, so that related drugs share strength.
3. The same on the normal scores of the responses, turned back; it suits drugs to which few lines respond.
4. Each drug on its own weighted marker genes.
"""

from typing import NamedTuple

import numpy as np
from scipy.optimize import nnls
from scipy.special import ndtri

from chemocast.arrays import column_means, column_sds, conditional_means, shrunk_precision, standardiser, unit_columns
from chemocast.kernel.gaussian import squared_distances
from chemocast.kernel.markers import Markers, fit_markers
from chemocast.kernel.ridge import tuned_ridge

SHRINKAGE = 0.3  # of the drugs' correlation matrix, when gaps are filled
CURVE = np.linspace(-4, 4, 33)  # the normal scores at which each drug's way back is tabulated
PRIOR_BLEND = np.array([0.22, 0.22, 0.2, 0.36])
PRIOR_STRENGTH = 30.0  # in squared SDs of the response; a drug needs clear evidence to leave the usual blend


class MultitaskKernel(NamedTuple):
    """A fitted model. It is nothing but arrays, so that a model file can hold it."""

    centre: np.ndarray
    factor: np.ndarray
    train: np.ndarray  # standardised, genes by samples
    spread: np.ndarray  # each gene's weight in the all-gene kernel
    linear: np.ndarray  # the blended weights of parts 1 and 2
    warped: np.ndarray
    curves: np.ndarray
    blend: np.ndarray  # drugs by the four parts
    means: np.ndarray
    sds: np.ndarray
    marker_genes: np.ndarray
    marker_scales: np.ndarray
    marker_centres: np.ndarray
    marker_weights: np.ndarray

    def predict(self, features: np.ndarray) -> np.ndarray:
        """Samples by drugs."""
        new = (features - self.centre) * self.factor
        towards = np.exp(-squared_distances(new * self.spread, self.train.T * self.spread))
        markers = Markers(self.marker_genes, self.marker_scales, self.marker_centres, self.marker_weights)
        scores = towards @ self.linear + self.blend[:, 2] * _unwarp(towards @ self.warped, self.curves)
        scores += self.blend[:, 3] * markers.predict(self.train, np.ascontiguousarray(new.T))
        return self.means + self.sds * scores


def fit_multitask(features: np.ndarray, response: np.ndarray, seed: int = 0) -> MultitaskKernel:
    """`response` may hold NaN."""
    centre, factor = standardiser(features)
    train = np.ascontiguousarray(((features - centre) * factor).T)
    means, sds = column_means(response), column_sds(response)
    scores = (response - means) / np.where(sds > 0, sds, np.inf)
    normal = _normal_scores(scores)
    filled, filled_normal = _fill(scores), _fill(normal)

    # Genes that hardly vary are mostly noise, so they count a little less. The mean squared distance is 1.
    spread = np.divide(1, factor, out=np.zeros_like(factor), where=factor > 0) ** 0.25
    spread /= np.sqrt(2 * (spread**2).sum()) or 1
    weighted = train.T * spread
    gram = np.exp(-squared_distances(weighted, weighted))
    del weighted
    spectrum = np.linalg.eigh(gram)
    alone, alone_held_out = tuned_ridge(*spectrum, filled)
    together, together_held_out = _on_components(spectrum, filled)
    warped, warped_held_out = _on_components(spectrum, filled_normal)
    del spectrum
    curves = _curves(scores, normal, warped_held_out)
    markers, marker_held_out = fit_markers(
        train, gram, scores, (filled + filled_normal) / 2, np.random.default_rng(seed)
    )

    parts = np.stack([alone_held_out, together_held_out, _unwarp(warped_held_out, curves), marker_held_out], axis=2)
    blend = _blend(parts, scores)
    linear = alone * blend[:, 0] + together * blend[:, 1]
    return MultitaskKernel(centre, factor, train, spread, linear, warped, curves, blend, means, sds, *markers)


def _fill(scores: np.ndarray) -> np.ndarray:
    """Fill gaps from the same sample's other drugs. The second round takes its correlations from the first."""
    filled = scores
    for _ in range(2 if np.isnan(scores).any() else 0):
        filled = conditional_means(scores, shrunk_precision(unit_columns(filled), SHRINKAGE))
    return filled


def _on_components(spectrum: tuple[np.ndarray, np.ndarray], filled: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    _, _, axes = np.linalg.svd(filled, full_matrices=False)
    weights, held_out = tuned_ridge(*spectrum, filled @ axes.T)
    return weights @ axes, held_out @ axes


def _normal_scores(scores: np.ndarray) -> np.ndarray:
    normal = scores.copy()
    for column in normal.T:
        values = column[~np.isnan(column)]
        ranks = sum(np.searchsorted(np.sort(values), values, side) for side in ("left", "right"))
        column[~np.isnan(column)] = ndtri(ranks / (2 * len(values)))
    return normal - column_means(normal)


def _curves(scores: np.ndarray, normal: np.ndarray, held_out: np.ndarray) -> np.ndarray:
    """For each drug, the mean response at each predicted normal score, over that prediction's errors."""
    curves, levels = np.zeros((scores.shape[1], len(CURVE))), (np.arange(50) + 0.5) / 50
    ordered = (np.sort(values.T) for values in (normal - held_out, normal, scores))  # NaN sorts last
    for curve, n, errors, source, target in zip(curves, (~np.isnan(scores)).sum(axis=0), *ordered, strict=True):
        quantiles = np.interp(levels * (n - 1), np.arange(n), errors[:n])
        curve[:] = np.interp(CURVE[:, None] + quantiles, source[:n], target[:n]).mean(axis=1)
    return curves


def _unwarp(normal: np.ndarray, curves: np.ndarray) -> np.ndarray:
    return np.column_stack([np.interp(column, CURVE, curve) for column, curve in zip(normal.T, curves, strict=True)])


def _blend(parts: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """Each drug's non-negative weights for the parts, by least squares on their held-out predictions."""
    pull, blends = np.sqrt(PRIOR_STRENGTH), []
    for drug, rows in enumerate(~np.isnan(scores).T):
        design = np.vstack([parts[rows, drug], pull * np.eye(len(PRIOR_BLEND))])
        blends.append(nnls(design, np.append(scores[rows, drug], pull * PRIOR_BLEND))[0])
    return np.array(blends)
