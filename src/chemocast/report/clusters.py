"""The clusters of a whole panel, as a heat map."""

import matplotlib as mpl
import numpy as np
from matplotlib.figure import Figure

from chemocast.report.results import Results, label
from chemocast.report.style import FAINT, INK, panels, short

NAMED_SAMPLES = 70


def heatmap(described: Results) -> Figure:
    """Samples in columns, by cluster; genes above drugs."""
    members = described["members"].sort_values("cluster", kind="stable")
    blocks = {"Expression": described["gene_scores"], "Drug sensitivity": described["drug_scores"]}
    rows = [len(block) for block in blocks.values()]
    figure, axes = panels(2, 1, 0.125 * sum(rows) + 1.6, height_ratios=rows)
    ends = members.groupby("cluster").size().cumsum()
    colours = mpl.colormaps["RdBu_r"].with_extremes(bad=FAINT)
    for ax, (name, block) in zip(axes[:, 0], blocks.items(), strict=True):
        values = block.to_numpy()[:, members.index]
        image = ax.imshow(values, colours, vmin=-2.5, vmax=2.5, aspect="auto", interpolation="none")
        ax.vlines(ends[:-1] - 0.5, -0.5, len(block) - 0.5, color=INK, linewidth=0.8)
        ax.set_yticks(range(len(block)), [short(row, 22) for row in block.index], fontsize=6.5)
        ax.set(xticks=[], ylabel=name)
    top, bottom = axes[:, 0]
    sizes = np.diff(ends, prepend=0)
    wide = sizes >= len(members) / 70  # a narrower cluster has no room for its number
    top.set_xticks((ends - sizes / 2 - 0.5)[wide], ends.index[wide], fontsize=7)
    top.xaxis.tick_top()
    gap = members.gap.iloc[0]
    top.set_title(f"Clusters by {label(members.method.iloc[0])}" + (f", gap {gap:.2%}" if gap > 0 else ""))
    if len(members) <= NAMED_SAMPLES:
        bottom.set_xticks(range(len(members)), [short(s, 14) for s in members["sample"]], rotation=90, fontsize=5.5)
    bottom.set_xlabel("Samples")
    figure.colorbar(image, ax=axes, label="SDs from the mean (grey: not measured)", shrink=0.6, pad=0.02)
    return figure
