"""A file as a rectangle of cells, before anything is known of its layout."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from chemocast.data.reader import formats
from chemocast.data.reader.numbers import EMPTY, NUMBER, classify
from chemocast.errors import InputError

MAX_CELLS = 500_000_000
BATCH_CELLS = 10_000  # few enough for their Python strings to stay in the processor's cache


@dataclass(frozen=True)
class Grid:
    """`text` gives cells as they were written, for index arrays of rows and columns that broadcast."""

    path: Path
    kinds: np.ndarray
    numbers: np.ndarray
    lengths: np.ndarray  # how many cells each row had in the file
    text: Callable[[np.ndarray, np.ndarray], list[str]]

    def row(self, row: int, columns: np.ndarray) -> list[str]:
        """Some cells of a row, as text."""
        return self.text(np.array([row]), columns)

    def column(self, rows: np.ndarray, column: int) -> list[str]:
        """Some cells of a column, as text."""
        return self.text(rows, np.array([column]))


def read_grid(path: Path, sheet: str | None, role: str, decimal: str | None) -> Grid:
    """`role` is "expression", "response" or "samples", for messages."""
    with formats.opened(path) as (file, ending):
        if ending in formats.PARQUET:
            return _from_frame(path, formats.typed_table(file), decimal)
        if ending in formats.WORKBOOKS:
            return _from_rows(path, formats.sheet_rows(file, path, sheet, role), decimal, "")
        rows, separator = formats.text_rows(file)
        return _from_rows(path, rows, decimal, separator)


def _from_rows(path: Path, rows: Iterator[list[str]], decimal: str | None, separator: str) -> Grid:
    chunks, sizes, longest = [], [], 0
    while batch := list(islice(rows, 1 + BATCH_CELLS // max(longest, 100))):
        sizes += [len(row) for row in batch]
        longest = max(longest, *sizes[-len(batch) :])
        _check_size(path, len(sizes) * longest)
        chunks.append(pc.utf8_trim_whitespace(pa.array(batch, pa.list_(pa.large_string())).values))
    if longest == 0:
        raise InputError(f"{path} is empty")
    chunks.append(pa.array([""], pa.large_string()))  # stands for the cells that a short row lacks
    cells, lengths = pa.chunked_array([pa.concat_arrays(chunks)]), np.array(sizes)
    del chunks
    starts, present = np.cumsum(lengths) - lengths, np.arange(longest) < lengths[:, None]
    kinds, numbers = np.full(present.shape, EMPTY, np.int8), np.full(present.shape, np.nan)
    kinds[present], numbers[present] = (flat[:-1] for flat in classify(cells, path, decimal, separator))

    def text(rows: np.ndarray, columns: np.ndarray) -> list[str]:
        return list(cells.take(np.where(columns < lengths[rows], starts[rows] + columns, len(cells) - 1)).to_pylist())

    return Grid(path, kinds, numbers, lengths, text)


def _from_frame(path: Path, frame: pd.DataFrame, decimal: str | None) -> Grid:
    """Typed numbers never pass through text."""
    _check_size(path, frame.size)
    if frame.empty:
        raise InputError(f"{path} is empty")
    typed = np.array([dtype.kind in "fiu" for dtype in frame.dtypes])
    names = [formats.cell_text(name) for name in frame.columns]
    rest = ([formats.cell_text(cell) for cell in row] for row in frame.loc[:, ~typed].itertuples(index=False))
    written = _from_rows(path, chain([names], rest), decimal, "")
    shape = (len(frame) + 1, len(names))
    kinds, numbers = np.full(shape, EMPTY, np.int8), np.full(shape, np.nan)
    kinds[0], numbers[0] = written.kinds[0], written.numbers[0]
    numbers[1:, typed] = frame.loc[:, typed].to_numpy(np.float64, na_value=np.nan)
    kinds[1:][~np.isnan(numbers[1:])] = NUMBER
    if not typed.all():
        kinds[1:, ~typed], numbers[1:, ~typed] = (
            part[1:, : (~typed).sum()] for part in (written.kinds, written.numbers)
        )

    def text(rows: np.ndarray, columns: np.ndarray) -> list[str]:
        if not rows.any():
            return [names[column].strip() for column in columns]
        below = frame.iloc[np.maximum(rows - 1, 0), columns].to_numpy(object).ravel()
        cells = np.where(rows > 0, below, np.array(names, object)[columns])
        return [formats.cell_text(cell).strip() for cell in cells]

    return Grid(path, kinds, numbers, np.full(len(kinds), len(names)), text)


def _check_size(path: Path, cells: int) -> None:
    if cells > MAX_CELLS:
        raise InputError(f"{path} has more than {MAX_CELLS:,} cells; keep only the genes and samples that you need")
