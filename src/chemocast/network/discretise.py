"""Three levels for each gene and three classes for each drug."""

import numpy as np

from chemocast.arrays import column_means, column_sds

GENE_LEVELS = ("down", "normal", "up")
DRUG_CLASSES = ("resistant", "intermediate", "sensitive")
UNMEASURED = -1


def gene_levels(log_ratios: np.ndarray, cutoff: float) -> np.ndarray:
    """0 below -`cutoff`, 2 above `cutoff`, and 1 between them, ends included."""
    return (1 + (log_ratios > cutoff).astype(np.int8) - (log_ratios < -cutoff)).astype(np.int8)


def drug_cuts(sensitivity: np.ndarray, whole_matrix: bool = False, width: float = 0.8) -> np.ndarray:
    """The two class boundaries of each drug, `width` SDs either side of its mean or of the whole matrix's."""
    values = sensitivity.reshape(-1, 1) if whole_matrix else sensitivity
    cuts = column_means(values) + np.outer([-width, width], column_sds(values, ddof=1))
    return np.broadcast_to(cuts, (2, sensitivity.shape[1]))


def drug_classes(sensitivity: np.ndarray, cuts: np.ndarray) -> np.ndarray:
    """Indices into DRUG_CLASSES, or UNMEASURED. A drug that was constant in training is all intermediate."""
    spread = cuts[1] > cuts[0]
    classes = 1 + (spread & (sensitivity >= cuts[1])).astype(np.int8) - (spread & (sensitivity <= cuts[0]))
    return np.where(np.isnan(sensitivity + cuts[0]), UNMEASURED, classes).astype(np.int8)


def one_hot(codes: np.ndarray, size: int = 3) -> np.ndarray:
    """Add a first axis with one 0/1 layer for each code. UNMEASURED is 0 in all of them."""
    return np.stack([codes == code for code in range(size)]).astype(np.float64)


def likeliest(scores: np.ndarray) -> np.ndarray:
    """The class of highest score along the first axis. A tie goes to the intermediate class, then the lower."""
    preference = np.array([1, 0, 2], np.int8)
    return preference[np.round(scores[preference], 11).argmax(axis=0)]
