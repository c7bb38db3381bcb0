"""One figure of how far each of the papers' own readings moves a result."""

from matplotlib.figure import Figure

from chemocast.evaluation.protocols import SOUND
from chemocast.papers.readings import shifts
from chemocast.report.results import Results, label
from chemocast.report.style import dots, panels, zero_line

_NAMES = {"scherf": "Scherf", "liu": "Liu", "gdsc": "GDSC", "ccle": "CCLE"}


def draw(*datasets: Results) -> Figure:
    """A row of two panels for each data set: the change in the score, and in the lead over the rival."""
    table = shifts(*datasets)
    groups = [rows for _, rows in table[table.protocol != SOUND].groupby("dataset", sort=False)]
    figure, axes = panels(len(groups), 2, 7, sharey="row", height_ratios=[len(rows) + 0.5 for rows in groups])
    for pair, rows in zip(axes, groups, strict=True):
        first = rows.iloc[0]
        scale, unit, digits = (100, "accuracy (points)", 1) if first.metric == "accuracy" else (1, "Pearson r", 3)
        titles = {"score": label(first.method), "lead": f"lead over {label(first.rival).replace('Maj', 'maj')}"}
        for ax, (name, title) in zip(pair, titles.items(), strict=True):
            column = f"{name}_change"
            changes = rows.rename(columns={column: "value", f"{column} low": "low", f"{column} high": "high"})
            dots(ax, changes, [meaning[0].upper() + meaning[1:] for meaning in rows.meaning], scale)
            zero_line(ax)
            ax.set(title=f"{_NAMES[first.dataset]}: {title}", xlabel=f"Change in {unit}")
            numbers = ax.secondary_yaxis("right")
            numbers.set_ticks(range(len(rows)), [f"{scale * value:+.{digits}f}" for value in changes.value])
            numbers.tick_params(length=0)
            numbers.spines[:].set_visible(False)
    return figure
