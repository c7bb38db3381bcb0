"""Find the header and the body of a grid."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np

from chemocast.data.reader.grid import Grid
from chemocast.data.reader.numbers import EMPTY, NUMBER, TEXT
from chemocast.data.reader.options import option, plain, some
from chemocast.errors import InputError

_NAME_TITLE = re.compile(
    "(gene|hugo|symbol|ensembl|entrez|probe|feature|name|id|sample|cell|line|model|drug|compound)"
    "(gene|line|set)?(s|id|name|symbol)?"
)


def is_name_title(title: str) -> bool:
    """Whether a header cell titles a column of names, as "Gene ID" does and "Sample1" does not."""
    return bool(_NAME_TITLE.fullmatch(plain(title)))


def has_fractions(numbers: np.ndarray) -> bool:
    """Whether most of these are not whole, and so are measurements and not ids. NaN is not counted."""
    return bool(2 * (numbers > np.floor(numbers)).sum() > (~np.isnan(numbers)).sum())


@dataclass(frozen=True)
class Table:
    """`rows` and `columns` place the body in the grid, without empty ones; `header` names the columns."""

    grid: Grid
    header: list[str]
    rows: np.ndarray
    columns: np.ndarray
    annotations: tuple[str, ...] = ()  # the plain titles of columns that the user named as tissues or groups

    @property
    def path(self) -> Path:
        """The file."""
        return self.grid.path

    @cached_property
    def kinds(self) -> np.ndarray:
        """The kind of each cell of the body."""
        return self.grid.kinds[self.rows].take(self.columns, axis=1)

    def text(self, column: int) -> list[str]:
        """A column as it was written."""
        return self.grid.column(self.rows, self.columns[column])

    def part(self, rows: np.ndarray | slice = slice(None), columns: np.ndarray | slice = slice(None)) -> Self:
        """Some of the rows and columns."""
        header = np.array(self.header, object)[columns].tolist()
        return replace(self, header=header, rows=self.rows[rows], columns=self.columns[columns])

    def numbers(self) -> np.ndarray:
        """The body's values. Text or an infinity among them is an error that names its cell."""
        values = self.grid.numbers[np.ix_(self.rows, self.columns)]
        wrong = (self.kinds == TEXT) | (values > 1e30) | (values < -1e30)
        if wrong.any():
            row, column = np.unravel_index(wrong.argmax(), wrong.shape)
            cause = "is not a number" if self.kinds[row, column] == TEXT else "is infinite or too large"
            raise InputError(
                f"{self.path}, row {self.rows[row] + 1}, column {self.header[column]!r}: "
                f"{self.text(int(column))[row]!r} {cause}; put a number there, or leave the cell empty"
            )
        return values

    def find(self, pattern: str) -> list[int]:
        """The columns whose plain header matches."""
        return [column for column, name in enumerate(self._plain) if re.fullmatch(pattern, name)]

    def named(self, name: str, by_option: str) -> int:
        """The column that an option names."""
        found = [column for column, header in enumerate(self.header) if header == name] or self.find(
            re.escape(plain(name))
        )
        if len(found) != 1:
            count = f"{len(found)} columns" if found else "no column"
            raise InputError(
                f"{self.path} has {count} {name!r} for {option(by_option)}; it has {some(self.header, 12)}"
            )
        return found[0]

    @cached_property
    def _plain(self) -> list[str]:
        return [plain(name) for name in self.header]


def find_table(grid: Grid, names_only: bool = False) -> Table:
    """Skip titles and empty rows. With `names_only`, the table need not hold numbers."""
    filled = grid.kinds != EMPTY
    rows = np.flatnonzero(filled.any(axis=1))
    if rows.size and re.fullmatch(r"#1\.[23]", grid.row(rows[0], np.array([0]))[0]):  # GCT: version, then size
        rows = rows[2:]
    cells = filled[rows].sum(axis=1)
    if len(rows) < 2 or cells.max() < 2:
        raise InputError(f"{grid.path} has no table: it needs a header, and rows with a name and a value")
    top = int(rows[(cells >= max(2, 0.6 * cells.max())).argmax()]) if names_only else _header_row(grid, rows)
    body = rows[rows > top]
    if not body.size:
        raise InputError(f"{grid.path} has a header but no rows below it")
    if has_fractions(np.where(filled[top], np.nan_to_num(grid.numbers[top]), np.nan)[1:]):
        raise InputError(f"{grid.path} has no header: row {top + 1} holds values where the names should be")
    header, used = grid.row(top, np.arange(filled.shape[1])), filled[body].any(axis=0)
    ends_in_numbers = not (grid.kinds[body, -1] == TEXT).any()
    if not header[-1] and used[-1] and all(header[:-1]) and (grid.lengths[top] < len(header) or ends_in_numbers):
        # R writes no cell above the row names. Once a spreadsheet has padded that header, it cannot be told
        # from one whose last name is missing.
        if grid.lengths[top] == len(header) or is_name_title(header[0]):
            raise InputError(f"{grid.path}: the last column has values but no name; check the header in row {top + 1}")
        header = ["", *header[:-1]]
    columns = np.flatnonzero(used | np.array([bool(name) for name in header]))
    return Table(grid, [header[column] for column in columns], body, columns)


def _header_row(grid: Grid, rows: np.ndarray) -> int:
    """The fullest row above the numbers, or else their first row, since names such as 697 look like numbers."""
    head, left = rows[:200], int((grid.kinds[rows[len(rows) // 2 :]] != EMPTY).any(axis=0).argmax())
    kinds, corners = grid.kinds[head, left + 1 :], grid.column(head, left)
    cells, numbers = (kinds != EMPTY).sum(axis=1), (kinds == NUMBER).sum(axis=1)
    wide = (cells >= 0.6 * cells.max()) & ~np.char.startswith(corners, "# ")
    # A title such as "Year, 2024" is as wide as a narrow table, but an empty row follows it.
    joined = np.append(np.diff(head) == 1, True)
    numeric = wide & (numbers > 0) & (joined | (cells.max() > 2) | (joined.sum() == 1))
    start = int(numeric.argmax()) if numeric.any() else len(head) - 1
    # Of equally full rows, the first is the header and the others annotate it.
    best = max(np.flatnonzero(wide[:start]), key=lambda i: (cells[i], joined[i], -i), default=None)
    if best is not None and (cells[best] >= cells[start] or 2 * numbers[start] >= cells[start]):
        return int(head[best])
    is_short = start > 0 and cells.max() == 1 and grid.lengths[head[start - 1]] == 1  # R's header of one sample
    return int(head[start - 1] if is_short and not is_name_title(corners[start]) else head[start])
