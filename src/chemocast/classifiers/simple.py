"""The majority class, Gaussian naive Bayes and the nearest neighbour."""

import numpy as np

from chemocast.network.discretise import UNMEASURED, likeliest, one_hot


def majority(classes: np.ndarray) -> np.ndarray:
    """Each drug's commonest class."""
    return likeliest(one_hot(classes).sum(axis=1))


def naive_bayes(train: np.ndarray, classes: np.ndarray, new: np.ndarray) -> np.ndarray:
    """As scikit-learn's GaussianNB, which adds 1e-9 of the largest feature variance to every variance."""
    centre = train.mean(axis=0, dtype=np.float64)
    train, new = train - centre, new - centre
    squares = train**2

    def moments(members: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        weights = members.T / np.maximum(members.sum(axis=0), 1)[:, None]
        means = weights @ train
        return means, np.maximum(weights @ squares - means**2, 0)

    scores = np.empty((3, len(new), classes.shape[1]))
    for start in range(0, classes.shape[1], 64):  # blocks of drugs stay in the processor's cache
        block = slice(start, start + 64)
        layers = one_hot(classes[:, block])
        floor = 1e-9 * moments(layers.sum(axis=0))[1].max(axis=1, keepdims=True).clip(1e-100)
        for code, members in enumerate(layers):
            means, variances = moments(members)
            variances += floor
            precision = 1 / variances
            pull = means * precision
            constant = np.log(variances).sum(axis=1) + np.einsum("df,df->d", means, pull)
            fit = new @ pull.T - (new**2 @ precision.T + constant) / 2
            sizes = members.sum(axis=0)
            scores[code, :, block] = np.where(sizes > 0, fit + np.log(np.maximum(sizes, 1)), -np.inf)
    return likeliest(scores)


def nearest_neighbour(train: np.ndarray, classes: np.ndarray, new: np.ndarray) -> np.ndarray:
    """The class of the nearest measured sample by Euclidean distance; a tie goes to the earlier sample."""
    ranking = np.argsort((train**2).sum(axis=1) - 2 * new @ train.T, axis=1, kind="stable")
    predicted = np.full((len(new), classes.shape[1]), UNMEASURED, np.int8)
    for neighbours in ranking.T:
        waiting = predicted == UNMEASURED
        if not waiting.any():
            break
        predicted[waiting] = classes[neighbours][waiting]
    return predicted
