"""The figures of Haider et al. 2015, drawn from their captions."""

from itertools import count

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from chemocast.evaluation.protocols import SOUND
from chemocast.report.results import Results, label, where
from chemocast.report.style import ACCENT, FAINT, INK, look, panels

FORESTS = ("rf", "vmrf", "cmrf")


def frontier(example: Results, child: str) -> Figure:
    """Figures 1 and 2."""
    points, lines = where(example["points"], child=child), where(example["lines"], tree=1, child=child)
    best, side = points[points.optimal], child[0].upper()
    figure, ((every, fitted),) = panels(1, 2, 3.2)
    every.scatter(points.d1, points.d2, 8, FAINT, linewidths=0, label="Candidate split")
    for ax in (every, fitted):
        ax.scatter(best.d1, best.d2, 30, "none", edgecolors=ACCENT, label="Pareto frontier" if ax is every else None)
        ax.set(xlabel=f"D1{side}, the copula term", ylabel=f"D2{side}, the squares term")
    for line, style in zip(lines.itertuples(), ("-", "--"), strict=False):
        ends = np.array([line.start, line.end])
        name = f"Slope {line.slope:.2f}, alpha {line.alpha:.2f}"
        fitted.plot(ends, line.intercept + line.slope * ends, style, color=look("cmrf")["color"], label=name)
    every.set_title(f"(a) Every candidate's {child} child")
    fitted.set_title("(b) Two lines through the frontier")
    figure.legend(loc="outside lower center", ncols=4)
    return figure


def alphas(example: Results) -> Figure:
    """Figure 3."""
    lines = example["lines"]
    figure, (axes,) = panels(1, 2, 2.9)
    sides = {"(a) alpha > 1": lines[lines.alpha >= 1], "(b) alpha < 1": lines[lines.alpha < 1]}
    for ax, (title, rows) in zip(axes, sides.items(), strict=True):
        ax.scatter(rows.tree, rows.alpha, 9, look("cmrf")["color"], linewidths=0)
        ax.axhline(rows.alpha.mean(), color=ACCENT, linestyle="--")
        ax.set(title=f"{title}: mean {rows.alpha.mean():.2f}", xlabel="Tree", ylabel="alpha")
    axes[0].set_yscale("log")
    axes[0].yaxis.set_major_formatter("{x:g}")
    axes[0].yaxis.set_minor_formatter("")
    return figure


def trees(example: Results) -> Figure:
    """Figure 4."""
    figure, (axes,) = panels(1, 2, 2.8)
    for ax, (method, nodes) in zip(axes, example["nodes"].groupby("method", sort=False), strict=True):
        _draw_node(ax, nodes.reset_index(), 0, 0, count(), look(method)["color"])
        ax.set_title(label(method), loc="center")
        ax.margins(0.12)
        ax.set_axis_off()
    return figure


def _draw_node(ax: Axes, nodes: pd.DataFrame, node: int, depth: int, leaves: "count[int]", colour: str) -> float:
    """Draw a subtree, with leaves side by side and each split above its children. Returns its position."""
    feature, left = nodes.feature[node], nodes.left[node]
    if feature < 0:
        x = float(next(leaves))
    else:
        below = [_draw_node(ax, nodes, child, depth + 1, leaves, colour) for child in (left, left + 1)]
        x = sum(below) / 2
        ax.plot([below[0], x, below[1]], [-depth - 1, -depth, -depth - 1], color=colour)
        ax.text(x, -depth, str(feature + 1), ha="center", va="center_baseline", fontsize=10, zorder=4)
    ax.scatter(x, -depth, 130 if feature < 0 else 380, "white", edgecolors=colour, zorder=3)
    return x


def node_cdfs(example: Results, method: str) -> Figure:
    """Figures 5 and 6, each node's joint CDF above its copula."""
    samples = where(example["samples"], method=method)
    nodes = {
        "(a) Training": samples.assign(weight=1.0),
        "(b) Left child": samples[samples.left],
        "(c) Right child": samples[~samples.left],
    }
    figure, axes = panels(2, 3, 4.5, sharex="row", sharey="row")
    spans = [(samples[y].min(), samples[y].max()) for y in ("y1", "y2")]
    for (top, bottom), (title, node) in zip(axes.T, nodes.items(), strict=True):
        drawn = node.loc[node.index.repeat(node.weight.astype(int)), ["y1", "y2"]]
        for ax, points, ranges in ((top, drawn, spans), (bottom, (drawn.rank() - 0.5) / len(drawn), [(0, 1)] * 2)):
            first, second = (np.linspace(low, high, 120) for low, high in ranges)
            below = (points.y2.to_numpy() <= second[:, None]).astype(float) @ (points.y1.to_numpy()[:, None] <= first)
            extent = (*ranges[0], *ranges[1])
            image = ax.imshow(
                below / len(points), "cividis", vmin=0, vmax=1, origin="lower", extent=extent, aspect="auto"
            )
            ax.scatter(points.y1, points.y2, 7, "white", edgecolors=INK, linewidths=0.3)
        top.set(title=f"{title}, n = {len(drawn)}", xlabel="Y1")
        bottom.set_xlabel("Rank of Y1 in the node")
    figure.suptitle(f"The first split of a {label(method)} tree")
    axes[0, 0].set_ylabel("Y2")
    axes[1, 0].set_ylabel("Rank of Y2 in the node")
    figure.colorbar(image, ax=axes, label="Joint cumulative probability", shrink=0.7, pad=0.02)
    return figure


def scatter(results: Results, drug_set: str, measure: str) -> Figure:
    """Figures 7 and 8."""
    predictions = where(results["predictions"], drug_set=drug_set)
    figure, axes = panels(2, 3, 4.8, sharex="row", sharey="row")
    for row, drug in zip(axes, predictions.drug.unique(), strict=True):
        for ax, method in zip(row, FORESTS, strict=True):
            points = where(predictions, drug=drug, method=method)
            r = where(results.scores, protocol=SOUND, drug_set=drug_set, drug=drug, method=method, metric="pearson")
            ax.scatter(points.observed, points.predicted, 7, look(method)["color"], alpha=0.6, linewidths=0)
            ax.axline((points.predicted.mean(),) * 2, slope=1, color=INK, linewidth=0.6, linestyle="--")
            ax.set(title=f"{label(method)}, r = {r.value.item():.3f}", xlabel=f"Measured {measure}")
        row[0].set_ylabel(f"Predicted {measure}, {drug}")
    return figure


def interactions(networks: Results, method: str) -> Figure:
    """Figures 9 and 10."""
    import networkx as nx  # no other figure needs it

    runs = where(networks["runs"], method=method, run=0)
    figure, (axes,) = panels(1, len(runs), 4.4)
    for ax, run in zip(axes, runs.itertuples(), strict=True):
        graph = nx.from_pandas_edgelist(
            where(networks["edges"], method=method, drug_set=run.drug_set), "first", "second"
        )
        # One ring, component after component, keeps every label clear of the others.
        parts = sorted(map(sorted, nx.connected_components(graph)), key=len, reverse=True)
        ring = [gene for part in parts for gene in nx.dfs_preorder_nodes(graph, part[0])]
        angle = dict(zip(ring, np.linspace(90, -270, len(ring), endpoint=False), strict=True))
        place = {gene: np.array([np.cos(np.radians(a)), np.sin(np.radians(a))]) for gene, a in angle.items()}
        for first, second in graph.edges:
            ax.plot(*np.column_stack([place[first], place[second]]), color="#888888", linewidth=0.9)
        for gene, point in place.items():
            flipped = point[0] < -1e-9
            ax.plot(*point, "o", color=ACCENT if gene == "EGFR" else look(method)["color"], markersize=6)
            text = {"ha": "right" if flipped else "left", "va": "center", "rotation_mode": "anchor", "fontsize": 7}
            ax.text(*(1.09 * point), gene, rotation=angle[gene] + 180 * flipped, **text)
        if not ring:
            ax.text(0, 0, "No two of the 50 genes are linked", ha="center")
        ax.set(xlim=(-1.65, 1.65), ylim=(-1.65, 1.65), aspect="equal")
        ax.set_axis_off()
        ax.set_title(
            f"{label(method)}, {run.drug_set.upper()} pair\nLinks: {run.interactions} ({run.expected:.1f} expected), "
            f"p = {run.p:.2g}\nEGFR ranks {run.egfr_rank}",
            loc="center",
        )
    return figure
