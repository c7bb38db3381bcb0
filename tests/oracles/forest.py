from itertools import combinations, product

import numpy as np
from scipy.stats import rankdata

MIDPOINTS = (np.arange(10) + 0.5) / 10


def copula(y):
    scaled = (rankdata(y, axis=0) - 0.5) / len(y)
    grid = np.array(list(product(MIDPOINTS, repeat=y.shape[1])))
    return (scaled[:, None] <= grid + 1e-12).all(axis=2).mean(axis=0)


def psi(node, root):
    r = root.shape[1]
    distances = []
    for group in [range(r)] if r <= 3 else combinations(range(r), 2):
        part, whole = (y[:, list(group)][~np.isnan(y[:, list(group)]).any(axis=1)] for y in (node, root))
        distances.append(np.abs(copula(part) - copula(whole)).mean() if len(part) else 0)
    return np.mean(distances)


def squares(y):
    return np.array([column.var() * len(column) if len(column) else 0 for column in (c[~np.isnan(c)] for c in y.T)])


def cost(criterion, node, root, alpha):
    if criterion == "squared_error":
        return squares(node).sum()
    if criterion == "mahalanobis":
        deviations = node - node.mean(axis=0)
        return np.trace(deviations @ np.linalg.inv(np.cov(root.T)) @ deviations.T)
    return 6 * len(node) * psi(node, root) + alpha * (squares(node) / np.nanvar(root, axis=0)).sum()


def split_costs(criterion, x, y, rows, alpha, min_leaf):
    """The children's total cost for each (feature, threshold). `rows` repeats a sample that was drawn twice."""
    costs = {}
    for feature in range(x.shape[1]):
        values = np.unique(x[rows, feature])
        for threshold in values[:-1] / 2 + values[1:] / 2:
            children = rows[x[rows, feature] <= threshold], rows[x[rows, feature] > threshold]
            if min(len(set(child)) for child in children) >= min_leaf:
                costs[feature, threshold] = sum(cost(criterion, y[child], y, alpha) for child in children)
    return costs
