"""Write tables: CSV for people, and archives of Parquet between jobs."""

import io
import zipfile
from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from chemocast.files import atomic


def write_csv(path: str | Path, table: pd.DataFrame) -> None:
    """With tabs if the name ends in .tsv. Text that a spreadsheet would run as a formula gets a leading apostrophe."""

    def as_text(cell: object) -> object:
        return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")) else cell

    safe = table.rename(columns=as_text)
    for column in safe.select_dtypes(exclude=["number", "bool"]):
        changed = {cell: as_text(cell) for cell in safe[column].dropna().unique() if as_text(cell) != cell}
        if changed:
            safe[column] = safe[column].astype(object).replace(changed)
    separator = "\t" if Path(path).suffix.lower() == ".tsv" else ","
    with atomic(path) as partial:
        safe.to_csv(partial, sep=separator, index=False, float_format="%.12g", lineterminator="\n")


def write_tables(path: str | Path, tables: Mapping[str, pd.DataFrame]) -> None:
    """Several named tables in one file."""
    with atomic(path) as partial, zipfile.ZipFile(partial, "w") as archive:
        for name, table in tables.items():
            archive.writestr(name, table.to_parquet())


def read_table(path: str | Path, name: str) -> pd.DataFrame:
    """One of the tables that `write_tables` wrote."""
    with zipfile.ZipFile(path) as archive:
        return pd.read_parquet(io.BytesIO(archive.read(name)))
