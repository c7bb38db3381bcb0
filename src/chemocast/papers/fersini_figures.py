"""The figures of Fersini et al. 2014, drawn from their captions."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from chemocast.evaluation.registry import METHODS, STEPS
from chemocast.report.results import Results, label, where
from chemocast.report.style import ACCENT, FAINT, INK, dots, look, panels, short, zero_line
from chemocast.report.summaries import FDR, indices

CUTOFF = STEPS["network"]["cutoff"]["default"]


def volcano(tests: Results) -> Figure:
    """Figure 1."""
    genes = tests["genes"]
    significant = genes.fdr < FDR
    implied = genes["mean"][~significant].abs().max()
    figure, ((ax,),) = panels(1, 1, 3.9)
    for rows, colour, name in [
        (~significant, FAINT, "Not significant"),
        (significant & (genes["mean"] < 0), "#0077BB", "Down"),
        (significant & (genes["mean"] > 0), ACCENT, "Up"),
    ]:
        ax.scatter(
            genes["mean"][rows], -np.log10(genes.fdr[rows]), 6, colour, linewidths=0, label=f"{name} ({rows.sum()})"
        )
    for cut, style, name in [
        (CUTOFF, "--", "The paper's cut-off"),
        (implied, ":", "The cut-off that this test implies"),
    ]:
        ax.axvline(-cut, color=INK, linestyle=style, linewidth=0.8, label=f"{name}, ±{cut:.2f}")
        ax.axvline(cut, color=INK, linestyle=style, linewidth=0.8)
    ax.set(xlabel="Mean log2 ratio over the 60 lines", ylabel="-log10 of the FDR-corrected p-value")
    figure.legend(loc="outside lower center", ncols=3, markerscale=2)
    return figure


def network(described: Results) -> Figure:
    """Figure 2, with a few of the drugs and their fitted tables."""
    genes, tables, members = described["gene_scores"].index, described["sensitive"], described["members"]
    shown = tables.head(6)
    figure, ((ax,),) = panels(1, 1, 4.2)
    ax.set(xlim=(0, 1), ylim=(0, 1))
    ax.set_axis_off()

    def node(x: float, y: float, text: str, colour: str, size: float = 6.5) -> Any:
        box = {"boxstyle": "round,pad=0.45", "facecolor": colour, "edgecolor": INK, "linewidth": 0.6}
        return ax.text(x, y, text, ha="center", va="center", fontsize=size, bbox=box)

    def arrow(start: Any, end: Any) -> None:
        style = {"arrowstyle": "-|>", "color": "#555555", "linewidth": 0.7, "patchB": end.get_bbox_patch()}
        ax.annotate("", end.get_position(), (0.5, -0.35), textcoords=start, arrowprops=style, zorder=4)

    sizes = ", ".join(map(str, members.groupby("cluster").size()))
    cluster = node(0.5, 0.66, f"Cluster\nsizes {sizes}", "#EEEEBB", 8)
    for x, gene in zip(np.linspace(0.05, 0.95, len(genes)), genes, strict=True):
        arrow(node(x, 0.95, short(gene, 10), "#CCEEFF"), cluster)
    places = np.linspace(0.12, 0.93, len(shown) + 1)
    for x, (drug, chances) in zip(places, shown.iterrows(), strict=False):
        arrow(cluster, node(x, 0.36, f"NSC {drug}", "#FFCCCC"))
        inset = ax.inset_axes((x - 0.055, 0.08, 0.11, 0.2))
        inset.bar(np.arange(len(chances)) + 1, chances, color=look(members.method.iloc[0])["color"])
        inset.set(ylim=(0, 1), xticks=np.arange(len(chances)) + 1, yticks=[0, 1] if x == places[0] else [])
        inset.tick_params(labelsize=5.5, length=1.5)
        inset.set_xlabel("Cluster", fontsize=6.5, labelpad=1)
        inset.set_ylabel("P(sensitive)" if x == places[0] else "", fontsize=6.5)
    arrow(cluster, node(places[-1], 0.36, f"{len(tables) - len(shown):,} more", "#FFCCCC"))
    return figure


def correlations(results: Results, features: str) -> Figure:
    """Figures 3 and 4."""
    table = indices(results)
    table = table[table.setting != "chosen"]
    figure, ((ax,),) = panels(1, 1, 4.3)
    for method, series in table.groupby("method", sort=False):
        name = label(method)
        if len(series) > 1:
            name += f", {series.setting.iloc[0].split('=')[0]} {series.step.min():g} to {series.step.max():g}"
            ax.plot(series.r_gene.iloc[0], series.r_drug.iloc[0], **look(method), markersize=8)
            ax.plot(series.r_gene, series.r_drug, **look(method), label=name)
        else:  # on top and hollow, since these often fall on a series
            hollow = {"markerfacecolor": "none", "markersize": 8, "markeredgewidth": 1.4, "zorder": 3}
            ax.plot(series.r_gene, series.r_drug, **look(method), **hollow, linestyle="", label=name)
    best = table[table.pareto]
    ax.scatter(best.r_gene, best.r_drug, 110, "none", edgecolors=ACCENT, linewidths=0.7, label="Pareto point", zorder=1)
    ax.set(xlabel=f"Mean correlation within clusters, {features}", ylabel="Mean correlation within clusters, drugs")
    figure.legend(loc="outside right center")
    return figure


def accuracies(results: Results, selection: str) -> Figure:
    """Figures 5 to 8."""
    scores = results.means(metric="accuracy")
    floor = where(scores, method="majority").value.item()
    scores = where(scores, selection=selection)
    figure, ((by_mu, by_alpha, leads),) = panels(1, 3, 3.3, sharey=True, width_ratios=[1.1, 1, 1.1])
    for method, series in scores[scores.step.notna()].sort_values("step").groupby("method", sort=False):
        ax = by_alpha if method == "stvq" else by_mu
        ax.fill_between(series.step, 100 * series.low, 100 * series.high, color=look(method)["color"], alpha=0.1, lw=0)
        ax.plot(series.step, 100 * series.value, **look(method), markersize=3.5, label=label(method))
    _standing_dots(leads, scores[scores.step.isna()])
    for ax in (by_mu, by_alpha, leads):
        line = ax.axhline(100 * floor, color=look("majority")["color"], linestyle="--", linewidth=0.9)
    line.set_label(label("majority"))
    by_mu.set(title="Consensus p-Median", xlabel="mu", ylabel="Accuracy (%)")
    by_mu.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5]))
    by_alpha.set(title="STVQ", xlabel="alpha")
    leads.set_title("Chosen within each fold")
    figure.legend(loc="outside upper center", ncols=4)
    return figure


def _standing_dots(ax: Axes, rows: pd.DataFrame) -> None:
    for position, row in enumerate(rows.itertuples()):
        ax.vlines(position, 100 * row.low, 100 * row.high, color=look(row.method)["color"])
        ax.plot(position, 100 * row.value, **look(row.method))
    names = [label(method) for method in rows.method]
    ax.set_xticks(range(len(rows)), names, rotation=45, ha="right", rotation_mode="anchor", fontsize=7)


def intervals(scherf: Results, liu: Results) -> Figure:
    """Figure 9, with the paired gains below it."""
    figure, axes = panels(2, 2, 5.6, sharey=True, sharex="row")
    for (top, bottom), name, results in zip(axes.T, ("Scherf", "Liu"), (scherf, liu), strict=True):
        rows = results.leads(metric="accuracy", selection=["", "ig"])
        rows = rows.sort_values("method", key=lambda methods: -methods.map(list(METHODS).index))
        names = [label(method) for method in rows.method]
        dots(top, rows, names, 100)
        dots(bottom, results.gains(rows).fillna({"value": 0}), names, 100)
        zero_line(bottom)
        top.set(title=name, xlabel="Accuracy (%)")
        bottom.set(title=name, xlabel="Gain over the majority class (points)")
    return figure
