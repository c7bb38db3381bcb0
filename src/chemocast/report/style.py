"""One look for every figure, and one colour and marker for each method."""

import warnings
from collections.abc import Sequence
from itertools import cycle
from typing import Any

import matplotlib as mpl
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager

from chemocast.evaluation.registry import METHODS

WIDTH = 7.2  # inches: a journal's full page
INK, FAINT, ACCENT = "#222222", "#BBBBBB", "#CC3311"

# Paul Tol's colour-blind-safe schemes. Methods that predict classes and those that predict values never
# share an axis, so each group has the palette to itself. Markers tell methods apart in grey print.
_LOOKS = {
    "majority": ("#777777", "s"),
    "naive_bayes": ("#DDCC77", "P"),
    "tree": ("#999933", "X"),
    "nearest_neighbour": ("#CC6677", "<"),
    "svm": ("#000000", ">"),
    "kmeans": ("#88CCEE", "v"),
    "relational_kmeans": ("#44AA99", "^"),
    "stvq": ("#117733", "D"),
    "dclustering": ("#AA4499", "p"),
    "pmedian": ("#882255", "h"),
    "consensus_gd": ("#EE7733", "o"),
    "consensus_dg": ("#332288", "o"),
    "multitask_classes": ("#0077BB", "*"),
    "mean": ("#777777", "s"),
    "tissue_mean": ("#999933", "s"),
    "ridge": ("#88CCEE", "v"),
    "elastic_net": ("#CC6677", "<"),
    "boosting": ("#DDCC77", "P"),
    "kernel_ridge": ("#000000", ">"),
    "kbmtl": ("#AA4499", "p"),
    "rf": ("#44AA99", "^"),
    "vmrf": ("#EE7733", "D"),
    "cmrf": ("#332288", "o"),
    "multitask_kernel": ("#0077BB", "*"),
}
_LOOKS |= zip((name for name in METHODS if name not in _LOOKS), cycle([("#EE3377", "d"), ("#33BBEE", "8")]))

_WIDE_FONTS = {"Noto Sans CJK JP", "Arial Unicode MS", "WenQuanYi Zen Hei", "Microsoft YaHei"}
mpl.rcParams.update(
    {
        "text.parse_math": False,  # a $ in a name is a dollar sign
        "font.family": ["DejaVu Sans", *sorted(_WIDE_FONTS & {font.name for font in fontManager.ttflist})],
        "font.size": 8,
        "axes.titlesize": 8.5,
        "axes.titleweight": "bold",
        "axes.titlelocation": "left",
        "axes.spines.top": False,
        "axes.spines.right": False,
        "lines.linewidth": 1.2,
        "lines.markersize": 4.5,
        "legend.frameon": False,
        "savefig.dpi": 200,
        "pdf.fonttype": 42,
    }
)
warnings.filterwarnings("ignore", "Glyph .* missing from")


def look(method: str) -> dict[str, Any]:
    """The colour and marker of a method."""
    return dict(zip(("color", "marker"), _LOOKS[method], strict=True))


def panels(rows: int, columns: int, height: float, width: float = WIDTH, **options: Any) -> tuple[Figure, np.ndarray]:
    """A figure and its axes, always as a matrix."""
    figure = Figure((width, height), layout="constrained")
    return figure, figure.subplots(rows, columns, squeeze=False, **options)


def short(name: str, most: int = 28) -> str:
    """A user's name, cut to fit an axis."""
    return name if len(name) <= most else name[: most - 1] + "…"


def dots(axes: Axes, rows: pd.DataFrame, names: Sequence[str], scale: float = 1) -> None:
    """One line for each score row, from the top: its value and interval in its method's colour."""
    for position, row in enumerate(rows.itertuples()):
        dot(axes, row, position, scale)
    axes.set_yticks(range(len(names)), names)
    axes.set_ylim(len(names) - 0.4, -0.6)
    axes.grid(axis="x", color="#EEEEEE")
    axes.locator_params(axis="x", nbins=5)


def dot(axes: Axes, row: Any, position: float, scale: float = 1) -> None:
    """A score row's value and interval, lying down."""
    axes.plot([scale * row.low, scale * row.high], [position] * 2, color=look(row.method)["color"])
    axes.plot(scale * row.value, position, **look(row.method))


def zero_line(axes: Axes) -> None:
    """Mark no difference."""
    axes.axvline(0, color=INK, linewidth=0.7, linestyle="--", zorder=1.8)
