"""Turn a file of any supported format into rows of text, or into a data frame if it is typed."""

import bz2
import csv
import gzip
import io
import lzma
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any

import pandas as pd
import pyarrow as pa
from python_calamine import CalamineError, CalamineWorkbook

from chemocast.data.reader.options import option, some
from chemocast.errors import InputError

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".xlsb", ".ods")
PARQUET = (".parquet", ".pq")
_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_DAMAGE = (EOFError, csv.Error, zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, lzma.LZMAError)


@contextmanager
def opened(path: Path) -> Iterator[tuple[IO[bytes], str]]:
    """The file's bytes, unpacked, and the ending of its name. Damage found while reading names the file."""
    ending = path.suffix.lower()
    try:
        if ending == ".zip":
            with zipfile.ZipFile(path) as archive:
                names = [name for name in archive.namelist() if not name.endswith("/") and "__MACOSX" not in name]
                if len(names) != 1:
                    raise InputError(f"{path} holds {len(names)} files ({some(names)}); unpack the one to read")
                with archive.open(names[0]) as file:
                    yield file, Path(names[0]).suffix.lower()
        else:
            with _OPENERS.get(ending, open)(path, "rb") as file:
                yield file, Path(path.stem).suffix.lower() if ending in _OPENERS else ending
    except UnicodeDecodeError:
        raise InputError(f'{path} is not UTF-8 text; save it as "CSV UTF-8" or as .xlsx') from None
    except (*_DAMAGE, CalamineError, pa.ArrowException, NotImplementedError, RuntimeError, OSError) as error:
        if isinstance(error, OSError) and error.filename:
            raise
        raise InputError(f"{path} is damaged, or not what its name says: {error}") from None


def text_rows(file: IO[bytes]) -> tuple[Iterator[list[str]], str]:
    """The rows of delimited text, and the separator."""
    lines = io.TextIOWrapper(file, encoding="utf-8-sig", newline="")
    head = list(islice(lines, 60))
    separator = _separator([line for line in head if line.strip() and not line.startswith("#")])
    rest = chain(head, lines)
    if separator == " ":
        return csv.reader((line.strip() for line in rest), delimiter=" ", skipinitialspace=True), separator
    return csv.reader(rest, delimiter=separator, skipinitialspace=True), separator


def _separator(lines: list[str]) -> str:
    """The one that sets numbers apart, and gives most lines the same number of cells."""

    def merit(separator: str) -> tuple[bool, float]:
        rows = list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
        widths = Counter(map(len, rows))
        if 3 * widths.pop(1, 0) > 2 * len(lines) or not widths:
            return False, 0
        agreeing = max(widths[width] + min(widths[width - 1], 1) for width in widths)
        numbers = any(re.fullmatch(r"[\s+-]*[\d.,]*\d[eE+\d\s-]*", cell) for row in rows[-20:] for cell in row[:50])
        # Commas also occur inside cells, so they must do clearly better than a rarer separator that works.
        return numbers, agreeing * (2 / 3 if separator == "," else 1)

    best = max("\t;|,", key=merit)
    return best if merit(best)[1] else " "


def sheet_rows(file: IO[bytes], path: Path, sheet: str | None, role: str) -> Iterator[list[str]]:
    """The rows of a workbook's one table, or of the named sheet. `role` names the option that picks it."""
    workbook = CalamineWorkbook.from_filelike(file)
    names = [name for name in workbook.sheet_names if sheet is None or name.casefold() == sheet.casefold()]
    sheets = {name: workbook.get_sheet_by_name(name, load_merged_cells=False) for name in names}
    tables = [name for name, found in sheets.items() if min(found.height, found.width) > 1]
    if len(tables) != 1:
        found = f"{len(tables)} sheets with a table" if sheet is None else f"no table on a sheet named {sheet!r}"
        raise InputError(
            f"{path} has {found}; pick one of {some(workbook.sheet_names, 8)} with {option(f'{role}_sheet')}"
        )
    return ([cell_text(cell) for cell in row] for row in sheets[tables[0]].to_python(skip_empty_area=False))


def typed_table(file: IO[bytes]) -> pd.DataFrame:
    """A Parquet file, with any index as its first columns."""
    frame = pd.read_parquet(file)
    plain = isinstance(frame.index, pd.RangeIndex) and frame.index.name is None
    return (
        frame if plain else frame.reset_index(names=[name or "" for name in frame.index.names], allow_duplicates=True)
    )


def cell_text(cell: object) -> str:
    """A typed cell as its user saw it: 697, not 697.0."""
    if isinstance(cell, float):
        return "" if cell != cell else str(cell).removesuffix(".0")
    return "" if cell is None or cell is pd.NA else str(cell)
