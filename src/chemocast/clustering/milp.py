"""The p-Median MILP on a chosen set of arcs, solved by HiGHS."""

import highspy
import numpy as np

_OPTIONS = {
    "output_flag": False,
    "threads": 1,
    # The default gaps of 1e-4 and 1e-6 do not prove an optimum.
    "mip_rel_gap": 0.0,
    "mip_abs_gap": 0.0,
    "mip_feasibility_tolerance": 1e-9,
    "primal_feasibility_tolerance": 1e-9,
    # HiGHS starts from a solution that is nearly always optimal, so its own heuristics only cost time.
    "mip_heuristic_effort": 0.0,
    "mip_heuristic_run_feasibility_jump": False,
    "mip_heuristic_run_rins": False,
    "mip_heuristic_run_rens": False,
    "mip_heuristic_run_root_reduced_cost": False,
    "mip_detect_symmetry": False,
    "mip_allow_restart": False,
}


def solve_core(
    cost: np.ndarray, side: np.ndarray, budget: float, core: np.ndarray, joins: np.ndarray, max_nodes: int
) -> tuple[np.ndarray, float]:
    """Improve `joins` using only the arcs [median, sample] in `core`, with as many medians as it has.

    Returns each sample's median and a lower bound on the cost, which equals it if HiGHS finished.
    """
    n = len(cost)
    core = core.copy()
    core[joins, np.arange(n)] = True
    np.fill_diagonal(core, core.any(axis=1))
    median, sample = np.nonzero(core)
    arcs = np.arange(len(median))
    own, other = arcs[median == sample], arcs[median != sample]  # a median's arc to itself opens it
    opener = own[np.searchsorted(median[own], median[other])]
    k = len(np.unique(joins))

    highs = highspy.Highs()
    for option, value in {**_OPTIONS, "mip_max_nodes": max_nodes}.items():
        highs.setOptionValue(option, value)
    highs.addVars(len(arcs), np.zeros(len(arcs)), np.ones(len(arcs)))
    highs.changeColsCost(len(arcs), arcs, cost[median, sample])
    highs.changeColsIntegrality(len(arcs), arcs, np.ones(len(arcs), np.uint8))
    by_sample = np.argsort(sample, kind="stable")
    first = np.searchsorted(sample[by_sample], np.arange(n))
    highs.addRows(n, np.ones(n), np.ones(n), len(arcs), first, by_sample, np.ones(len(arcs)))
    highs.addRow(k, k, len(own), own, np.ones(len(own)))
    links = len(other)
    highs.addRows(
        links,
        np.full(links, -np.inf),
        np.zeros(links),
        2 * links,
        2 * np.arange(links),
        np.column_stack([other, opener]).ravel(),
        np.tile([1.0, -1.0], links),
    )
    highs.addRow(-np.inf, budget, len(arcs), arcs, side[median, sample])
    highs.setSolution(len(arcs), arcs, (joins[sample] == median).astype(float))
    highs.run()

    used = np.asarray(highs.getSolution().col_value) > 0.5
    better = np.empty_like(joins)
    better[sample[used]] = median[used]
    finished = highs.getModelStatus() == highspy.HighsModelStatus.kOptimal
    return better, cost[better, np.arange(n)].sum() if finished else highs.getInfo().mip_dual_bound
