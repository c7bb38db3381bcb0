"""Time each job beside its peer. Arguments name the groups to run; without any, all run."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "tests"))  # the literal versions are the tests' oracles

import forests
import others
import pandas as pd
import solvers
from threadpoolctl import threadpool_limits
from timing import RESULTS

from chemocast.report.style import look, panels
from chemocast.tables import write_csv

GROUPS = [
    *(forests.forests, forests.copula, solvers.consensus, solvers.or_library),
    *(others.network, others.classifiers, others.literal_numpy, others.multitask),
]


def plot(table: pd.DataFrame) -> None:
    """Time against size, for the squared-error forest with 10 features a node."""
    rows = table[(table.job == "Forest, squared_error") & table.case.str.contains(" 10 a node")]
    sizes = rows.case.str.split(",").str[0]
    figure, (axes,) = panels(1, 2, 3.6, sharey=True)
    for ax, (threads, part) in zip(axes, rows.assign(size=sizes).groupby("threads"), strict=True):
        ours = part.drop_duplicates("size").set_index("size").ours.reindex(sizes.unique())
        ax.plot(ours.index, ours, **look("cmrf"), label="chemocast")
        for style, (peer, theirs) in zip(("rf", "vmrf", "kbmtl"), part.groupby("peer", sort=False), strict=False):
            ax.plot(theirs["size"], theirs.theirs, **look(style), label=peer)
        ax.set(yscale="log", title=f"{threads} thread{'s' * (threads > 1)}", xlabel="Samples x features")
        ax.set_xticks(ours.index, ours.index, rotation=35, ha="right")
    axes[0].set_ylabel("Seconds to fit 150 trees and predict")
    axes[0].yaxis.set_major_formatter("{x:g}")
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside upper center", ncols=4)
    figure.savefig(RESULTS / "forest.png")


def main(names: list[str]) -> None:
    """Each group's rows go to a file of their own. Exits with an error if any answer disagrees."""
    agreed = True
    for group in (group for group in GROUPS if group.__name__ in names or not names):
        rows = []
        with threadpool_limits(1):
            for row in group():
                rows.append({**row._asdict(), "ratio": row.theirs / row.ours})
                print(
                    f"{row.theirs / row.ours:8.1f}x  {row.job}; {row.case}; {row.threads}; {row.peer}; {row.check}",
                    flush=True,
                )
        table = pd.DataFrame(rows)
        write_csv(RESULTS / f"speed-{group.__name__}.csv", table.round({"ours": 5, "theirs": 5, "ratio": 1}))
        agreed &= table.agrees.all()
        if group is forests.forests:
            plot(table)
    sys.exit(0 if agreed else "Some answers disagree: see the column `agrees`.")


if __name__ == "__main__":
    main(sys.argv[1:])
