"""Line up a table of new samples with a model's genes."""

from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from chemocast.data.gene_ids import translate
from chemocast.data.reader.expression import both_ways, by_gene, orientations
from chemocast.data.reader.formats import cell_text
from chemocast.data.reader.genes import gene_key, id_kind, merge_repeats, tidy_genes
from chemocast.data.reader.matrix import Matrix
from chemocast.data.reader.options import Options, option, some
from chemocast.data.reader.table import is_name_title
from chemocast.errors import InputError


def aligned(
    expression: str | Path | pd.DataFrame, genes: np.ndarray, options: Options, id_table: Callable[[], Path]
) -> tuple[list[str], np.ndarray, np.ndarray, list[str]]:
    """The samples' names; their values on `genes`, NaN where absent; which genes the table lists; and notes.

    `id_table` is called only if the table has another kind of gene id than the model.
    """
    wanted = [gene_key(gene) for gene in genes]
    if isinstance(expression, pd.DataFrame):
        matrices = _from_frame(expression, options)
    elif isinstance(expression, str | PathLike):
        matrices = orientations(Path(expression), options)
    else:
        raise InputError("genes are matched by name, so the expression must be a file or a data frame")
    side = _gene_side(matrices, wanted, id_table)
    layout, matrix = side.layout, matrices[side.layout]
    table = by_gene(matrix, side.names)
    values, keys, notes = table.values, table.keys, list(table.notes)
    if side.translated:
        notes.append(f"translated the genes' ids from {id_kind(keys)} to {id_kind(wanted)}")
        values, _, keys = merge_repeats(values, keys, translate(keys, wanted, id_table()))
    columns = pd.Index(keys, dtype=str).get_indexer(wanted)
    if (columns < 0).all():
        raise InputError(
            f"{matrix.path} has 0 of the model's {len(genes)} genes, which have names such as {some(genes[:3])}"
        )
    samples, filled = _sample_names(matrix), ~np.isnan(matrix.values).all(axis=1)
    if not filled.all():
        notes.append(f"left out samples without any value: {some(np.array(samples)[~filled])}")
    count = f"{(columns >= 0).sum()} of the model's {len(genes)} genes"
    notes.insert(0, f"{matrix.path.name}: {filled.sum()} samples with {count}, {layout.replace('_', ' ')}")
    kept = [sample for sample, has in zip(samples, filled, strict=True) if has]
    return kept, np.where(columns >= 0, values[:, columns], np.nan)[filled], columns >= 0, notes


class _Side(NamedTuple):
    """One set of labels that may be the genes, and how many of the model's it has."""

    found: int
    layout: str
    names: list[str]
    keys: list[str]
    translated: bool = False


def _gene_side(matrices: dict[str, Matrix], wanted: list[str], id_table: Callable[[], Path]) -> _Side:
    sides = []
    for layout, matrix in matrices.items():
        for names in matrix.columns.values():
            keys = [gene_key(name) for name in tidy_genes(names)[0]]
            sides.append(_Side(len(set(keys).intersection(wanted)), layout, names, keys))
    longest, most = max(len(side.keys) for side in sides), max(side.found for side in sides)
    if 20 * most < min(len(wanted), longest):
        for side in [side for side in sides if len(side.keys) == longest and id_kind(side.keys) != id_kind(wanted)]:
            sides.append(
                side._replace(found=len(set(translate(side.keys, wanted, id_table())) - {""}), translated=True)
            )
    best = max(sides, key=lambda side: side.found)
    if any(side.layout != best.layout and 2 * side.found > best.found > 0 for side in sides):
        path = matrices[best.layout].path
        raise InputError(f"{path}: the genes could be the rows or the columns; say with {option('expression_layout')}")
    return best


def _sample_names(matrix: Matrix) -> list[str]:
    """The first labels that are titled as names, or else the first that tell most samples apart."""
    titles = sorted(
        matrix.rows,
        key=lambda title: (not is_name_title(title), 2 * len(set(matrix.rows[title])) <= len(matrix.rows[title])),
    )
    return matrix.rows["header" if "header" in titles else titles[0]]


def _from_frame(frame: pd.DataFrame, options: Options) -> dict[str, Matrix]:
    try:
        values = frame.to_numpy(np.float64, na_value=np.nan)
    except (TypeError, ValueError) as error:
        raise InputError(f"the expression table must hold only numbers, with names as its index: {error}") from None
    if np.isinf(values).any():
        raise InputError("the expression table holds an infinite value")
    rows, columns = ({"": [cell_text(name) for name in index]} for index in (frame.index, frame.columns))
    return both_ways(Matrix(Path("the expression table"), values, rows, columns, []), options)
