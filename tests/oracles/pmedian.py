from itertools import combinations, product

import highspy
import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import shortest_path


def all_solutions(n, k):
    """Every choice of medians, with every assignment of the other samples to them."""
    for medians in combinations(range(n), k):
        yield from product(*([i] if i in medians else medians for i in range(n)))


def brute_force(first, second, k, mus):
    joins = np.array(list(all_solutions(len(first), k)))
    costs = [space[np.arange(len(first)), joins].sum(axis=1) for space in (first, second)]
    return [costs[1][costs[0] <= mu * costs[0].min() * (1 + 1e-9)].min() for mu in mus]


def plain_milp(cost, k, side=None, budget=None, seconds=np.inf):
    """Equations 18 to 23 as printed. Returns the best objective found and whether it is proven."""
    n = len(cost)
    own = np.arange(n) * (n + 1)
    arcs = np.setdiff1d(np.arange(n * n), own)
    every = sparse.identity(n * n, format="csr")
    rows = [
        sparse.kron(sparse.identity(n), np.ones((1, n))),
        every[own].sum(axis=0),
        every[arcs] - every[own[arcs % n]],
    ]
    low, high = [np.ones(n), [k], np.full(len(arcs), -np.inf)], [np.ones(n), [k], np.zeros(len(arcs))]
    if side is not None:
        rows, low, high = [*rows, side.reshape(1, -1)], [*low, [-np.inf]], [*high, [budget * (1 + 1e-9)]]
    matrix = sparse.vstack([sparse.csr_matrix(row) for row in rows], format="csr")
    highs = highspy.Highs()
    options = {"output_flag": False, "threads": 1, "mip_rel_gap": 0.0, "time_limit": float(seconds)}
    for option, value in options.items():
        highs.setOptionValue(option, value)
    highs.addVars(n * n, np.zeros(n * n), np.ones(n * n))
    highs.changeColsCost(n * n, np.arange(n * n), cost.ravel())
    highs.changeColsIntegrality(n * n, np.arange(n * n), np.ones(n * n, np.uint8))
    bounds = np.concatenate(low), np.concatenate(high)
    highs.addRows(matrix.shape[0], *bounds, matrix.nnz, matrix.indptr[:-1], matrix.indices, matrix.data)
    highs.run()
    return (highs.getInfo().objective_function_value, highs.getModelStatus() == highspy.HighsModelStatus.kOptimal)


def read_orlib(path):
    """The distance matrix and p of an OR-Library instance. Of repeated edges, the last counts."""
    (n, _, p), *edges = np.loadtxt(path, dtype=int)
    graph = np.zeros((n, n))
    for i, j, length in edges:
        graph[i - 1, j - 1] = graph[j - 1, i - 1] = length
    return shortest_path(graph), p
