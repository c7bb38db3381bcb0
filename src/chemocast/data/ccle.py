"""CCLE: RNA-seq of the most variable genes, and the activity area of 24 drugs."""

from pathlib import Path

import numpy as np
import pandas as pd

from chemocast.data.panel import Panel
from chemocast.data.rda import read_rda
from chemocast.data.sources import CCLE_RESPONSE


def ccle(folder: Path) -> Panel:
    """391 lines and 24 drugs."""
    expression = read_rda(folder / "CCLE.RData")["X"].to_pandas().astype(np.float32)
    expression.index = expression.index.str.replace("_ESOPHAGUS", "_OESOPHAGUS")
    tissues = expression.index.to_series().str.partition("_")[2]
    return Panel.from_tables(
        expression.sort_index(), read_activity(folder), sensitive="high", measure="activity area", tissues=tissues
    )


def read_activity(folder: Path) -> pd.DataFrame:
    """Lines by drugs."""
    return pd.read_csv(folder / CCLE_RESPONSE).pivot(index="CCLE Cell Line Name", columns="Compound", values="ActArea")
