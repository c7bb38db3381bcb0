"""The two NCI-60 data sets of Fersini et al. 2014: Scherf (cDNA arrays) and Liu (miRNA arrays)."""

from pathlib import Path

import numpy as np
import pandas as pd

from chemocast.data.panel import Panel
from chemocast.data.rda import read_rda

# The drugs of known mechanism, by NSC number. No upstream file lists them: 29 are the last columns of
# the mixOmics table, and the other 89 are model-labelled (recalled by a language model). See docs/data.md.
KNOWN_MECHANISM = """
    26980 56410 409962 178248 338947 79037 353451 95466 95441 167780 750 241240 3088 119875 348948 271674
    132313 182986 73754 329680 256927 762 8806 344007 135758 25154 172112 296934 363812 6396 9706 34462
    102627 94600 249910 176323 629971 603071 107124 606172 606173 606497 606985 610456 618939 308847
    249992 355644 337766 82151 267469 123127 141540 269148 301739 349174 122819 164011 109229 357704
    142982 354646 268242 366140 264880 71851 102816 71261 752 132483 134033 184692 623017 633713 139105
    740 174121 352122 1895 32065 51143 303812 145668 63878 27640 19893 148958 755 163501 126771 368390
    153353 224131 143095 757 33410 376128 609395 153858 83265 49842 67574 125973 600222 656178 658831
    661746 664402 664404 666608 671867 671870 673187 673188 330500 95678 107392 118994
""".split()  # noqa: SIM905

_TISSUES = {"MELAN": "melanoma", "LEUK": "leukemia", "NSCLC": "lung", "OVAR": "ovarian"}


def scherf(folder: Path) -> Panel:
    """1,375 clones and 1,400 compounds."""
    response, tissues = _screen(folder)
    expression = read_rda(folder / "made4_0.6_NCI60.rda")["Ross"].T
    expression.index = [line.split("_", 1)[1] for line in expression.index]
    notes = read_rda(folder / "made4_annot_NCI60.rda")["Annot"]
    symbol = dict(zip(notes["Ross.ImageID"], notes["Symbol.Source"].fillna(""), strict=True))
    return Panel.from_tables(
        expression,
        response.iloc[:, :1400],
        sensitive="high",
        measure="negative log10 GI50",
        tissues=tissues,
        symbols=np.array([symbol.get(clone, "") for clone in expression.columns]),
        log_ratios=True,
    )


def liu(folder: Path) -> Panel:
    """422 miRNA probes and the 118 drugs of known mechanism."""
    response, tissues = _screen(folder)
    table = pd.read_csv(folder / "cellminer_1.6_agilent_mirna_v2.txt", sep="\t", index_col="Probe Name")
    expression = table.iloc[:, 3:].T
    lines = expression.index.str.replace(r"^\w+:(NCI_)?|_", "", regex=True)
    expression.index = lines.str.replace("ADRRES", "MCF7ADRr")
    return Panel.from_tables(
        expression.loc[response.index],
        response[KNOWN_MECHANISM],
        sensitive="high",
        measure="negative log10 GI50",
        tissues=tissues,
    )


def _screen(folder: Path) -> tuple[pd.DataFrame, pd.Series]:
    screen = read_rda(folder / "mixomics_multidrug.rda")
    lines = list(screen["cell.line"]["Sample"])
    tissues = [_TISSUES.get(name, name.lower()) for name in screen["cell.line"]["Class"]]
    return screen["compound"].to_pandas().set_axis(lines), pd.Series(tissues, lines)
