"""Figures that compare methods, and drugs."""

import numpy as np
from matplotlib.figure import Figure

from chemocast.report.results import METRIC_NAMES, VARIANT, Results, labels
from chemocast.report.style import ACCENT, FAINT, INK, dots, panels, short, zero_line
from chemocast.report.summaries import drug_skill

NAMED_DRUGS = 30  # more drugs than this are drawn as a curve


def ranking(results: Results) -> Figure:
    """Each contest's scores, beside their differences from the best."""
    contests = results.contests()
    heights = [0.17 * len(contest) + 0.15 for contest in contests]
    figure, axes = panels(len(contests), 2, sum(heights) + 0.7 * len(contests), sharey="row", height_ratios=heights)
    for (left, right), contest in zip(axes, contests, strict=True):
        best, name = contest.iloc[0], METRIC_NAMES[contest.metric.iloc[0]]
        dots(left, contest, labels(contest))
        left.set(title=f"Drug set: {short(best.drug_set, 34)}", xlabel=name)
        if len(contest) > 1:
            behind = contest[VARIANT].merge(results.against(best), how="left").fillna({"value": 0})
            dots(right, behind, labels(contest))
        zero_line(right)
        right.set_xlabel(f"{name}, minus the best")
    return figure


def skill(results: Results) -> Figure:
    """Each drug's skill under each contest's best method."""
    tables = [table for contest in results.contests() if len(table := drug_skill(results, contest))]
    heights = [0.16 * len(table) + 0.15 if len(table) <= NAMED_DRUGS else 2.2 for table in tables] or [0.3]
    figure, axes = panels(len(heights), 1, sum(heights) + 0.7 * len(heights), height_ratios=heights)
    if not tables:
        axes[0, 0].set_axis_off()
        axes[0, 0].set_title("No skill to show: this needs a regressor, or a classifier and the majority class")
    for ax, table in zip(axes[:, 0], tables, strict=False):
        first, rank, few = table.iloc[0], np.arange(1, len(table) + 1), len(table) <= NAMED_DRUGS
        ax.hlines(rank, table.low, table.high, color=FAINT, linewidth=1.2 if few else 0.4)
        faces, edges = (np.where(table.predictable, ACCENT, other) for other in ("white", INK))
        ax.scatter(
            table.value, rank, 20 if few else 5, faces, edgecolors=edges, linewidths=0.8 if few else 0.25, zorder=3
        )
        if few:
            ax.set_yticks(rank, [short(drug) for drug in table.drug])
        zero_line(ax)
        ax.set_title(
            f"Set {short(first.drug_set)}, {first.method}: {table.predictable.sum()} of {len(table)} above chance"
        )
        ax.set(xlabel=first.measure, ylabel="Drug" if few else "Drugs, by rank", ylim=(len(table) + 0.6, 0.4))
    return figure
