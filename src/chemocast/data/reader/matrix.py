"""Part a wide table into its numbers and the labels along each side."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from chemocast.data.reader.numbers import NUMBER, TEXT
from chemocast.data.reader.options import plain, some
from chemocast.data.reader.table import Table, has_fractions, is_name_title
from chemocast.errors import InputError

REPLICATE = "(bio|biological|tech|technical)?(rep|replicate|repeat)(id|no|number)?|batch|plate|run|experiment"
CONDITION = (
    "(drug|log|log10)?(dose|conc|concentration|time|timepoint)([nmu\u03bc]?m|[nu\u03bc]gml|h|hr|hrs|hours|days?)?"
)
_COUNTER = "|x|index|idx|no|sno|slno|nr|number|row|n|unnamed0"
# Numbers that describe a row and are no measurement.
_ANNOTATIONS = (
    "(entrez|ncbi|gene|cosmic|drug|compound|sample|cellline|model|probe|row)?(gene)?(id|identifier)|entrez(gene)?"
    "|cosmic|nsc|chr|chrom|chromosome|start|end|strand|(gene|transcript|effective)?length|passage|age|group|unnamed0"
    f"|description|notes?|comments?|basemean|log2?(foldchange|fc)|pvalue|padj|fdr|{REPLICATE}|{CONDITION}"
    "|efflength|numreads|estcounts"  # beside the TPM of Salmon and kallisto
)
_SUMMARIES = re.compile(
    "(grand)?total|sum|mean|average|avg|median|stdev"
    "|n?(nofeature|ambiguous)|toolowaqual|notaligned|alignmentnotunique|nunmapped|nmultimapping"  # HTSeq's and STAR's
)
_ALMOST_NUMBER = re.compile(r"[<>\u2264\u2265~]=?\s*[+-]?[\d.].*|[+-]?[\d.,]+(e[+-]?\d+)?\s*(%|\*|[mn\u00b5\u03bcu]M)?")

Labels = dict[str, list[str]]  # the ways to name one side, by the title of each; the table's own comes first


@dataclass(frozen=True)
class Matrix:
    """Numbers, with one or more names for each row and each column."""

    path: Path
    values: np.ndarray
    rows: Labels
    columns: Labels
    notes: list[str]

    def turned(self) -> Self:
        """With rows and columns exchanged."""
        return type(self)(self.path, self.values.T, self.columns, self.rows, self.notes)


def label_columns(table: Table) -> list[int]:
    """The columns that name or describe rows: the first, those of text, and known numeric ids."""
    text, numbers = ((table.kinds == kind).sum(axis=0) for kind in (TEXT, NUMBER))
    described = (table.kinds == NUMBER).any(axis=1)  # rows that only annotate the header do not count
    if described.any():
        text = (table.kinds[described] == TEXT).sum(axis=0)
    worded = [
        c for c in np.flatnonzero(text > numbers).tolist() if not _mostly_numbers(table.text(c), table.kinds[:, c])
    ]
    known = table.find("|".join([_ANNOTATIONS, *map(re.escape, table.annotations)]))
    labels, first = sorted({0, *worded, *known}), table.grid.numbers[table.rows, table.columns[0]]
    titled_as_names = is_name_title(table.header[0]) or not table.header[0]
    if worded and 0 not in [*worded, *known] and (has_fractions(first) or not (titled_as_names or 1 in worded)):
        return labels[1:]  # the names are further right, and the first column is data
    # Row numbers have a title of their own, or none. They rise, unless the table was sorted by the names beside them.
    is_counter = 1 in worded and 0 in table.find(_COUNTER) and not np.isnan(first).any()
    is_counter = is_counter and ((np.diff(first) > 0).all() or is_name_title(table.header[1]))
    return [*labels[1:], 0] if is_counter else labels


def to_matrix(table: Table) -> Matrix:
    """Rows and columns of text become labels, and totals are dropped."""
    labels, notes = label_columns(table), []
    names = table.text(labels[0])
    if not any(names) or has_fractions(table.grid.numbers[table.rows, table.columns[labels[0]]]):
        raise InputError(f"{table.path} has no column of names: {table.header[labels[0]]!r} holds {some(names, 2)}")
    columns = np.setdiff1d(np.arange(len(table.header)), labels)
    if not (table.kinds[:, columns] == NUMBER).any():
        table.part(columns=columns).numbers()
        raise InputError(f"{table.path} has no column of numbers; its columns are {some(table.header)}")
    keep = np.array([not _SUMMARIES.fullmatch(plain(name)) for name in names])
    dropped = [name for name, kept in zip(names, keep, strict=True) if not kept]
    column_labels: Labels = {"header": table.header}
    for row, cells in _label_rows(table, names, columns):
        column_labels.setdefault(names[row], cells)
        keep[row] = False
    summary = np.array([bool(_SUMMARIES.fullmatch(plain(table.header[column]))) for column in columns])
    dropped += [table.header[column] for column in columns[summary]]
    columns = columns[~summary]
    for column in columns:
        if not table.header[column] and (table.kinds[keep, column] == NUMBER).any():
            raise InputError(f"{table.path}: column {table.columns[column] + 1} has values but no name")
    if dropped:
        notes.append(f"{table.path.name}: left out the summaries {some(dropped)}")
    body = table.part(keep)
    if not (keep.any() and columns.size):
        raise InputError(f"{table.path} has no row of numbers")
    rows = {_title(table, column, labels): body.text(column) for column in labels}
    extra = [*list(rows)[1:], *list(column_labels)[1:]]
    if extra:
        notes.append(f"{table.path.name}: took {some(title or '(unnamed)' for title in extra)} as annotation")
    by_column = {title: [cells[column] for column in columns] for title, cells in column_labels.items()}
    return Matrix(table.path, body.part(columns=columns).numbers(), rows, by_column, notes)


def _label_rows(table: Table, names: list[str], columns: np.ndarray) -> Iterator[tuple[int, list[str]]]:
    """The rows of text among the numbers, with their cells. Above a single column, only a repeated header is one."""
    kinds = table.kinds[:, columns]
    for row in np.flatnonzero((kinds == TEXT).sum(axis=1) > (kinds == NUMBER).sum(axis=1)).tolist():
        cells = table.grid.row(table.rows[row], table.columns)
        is_text = not _mostly_numbers([cells[column] for column in columns], kinds[row])
        if is_text and (len(columns) > 1 or names[row] == table.header[0]):
            yield row, cells


def _title(table: Table, column: int, labels: list[int]) -> str:
    repeated = [table.header[other] for other in labels].count(table.header[column]) > 1
    return f"{table.header[column]} (column {column + 1})" if repeated else table.header[column]


def _mostly_numbers(cells: list[str], kinds: np.ndarray) -> bool:
    """Such as >10 or 45%: measurements, which must not be mistaken for annotation and dropped."""
    written = [cell for cell, kind in zip(cells, kinds, strict=True) if kind in (NUMBER, TEXT)]
    return 2 * sum(bool(_ALMOST_NUMBER.fullmatch(cell)) for cell in written) > len(written)
