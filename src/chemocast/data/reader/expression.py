"""An expression table, as samples by genes."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from chemocast.data.reader.genes import gene_key, merge_repeats, preferred_names, tidy_genes
from chemocast.data.reader.grid import read_grid
from chemocast.data.reader.matrix import Matrix, to_matrix
from chemocast.data.reader.options import LAYOUTS, Options
from chemocast.data.reader.table import find_table
from chemocast.errors import InputError

LINEAR_ABOVE = 50  # no log2 expression comes near it, and counts, TPM and intensities pass it


@dataclass(frozen=True)
class Expression:
    """Values with one column for each gene; `keys` are the genes' names in a form that can be compared."""

    values: np.ndarray
    genes: list[str]
    keys: list[str]
    notes: list[str]


def orientations(path: Path, options: Options) -> dict[str, Matrix]:
    """The table with samples in rows, under each layout that the options leave open."""
    table = find_table(read_grid(path, options.expression_sheet, "expression", options.decimal))
    return both_ways(to_matrix(replace(table, annotations=options.annotations)), options)


def both_ways(matrix: Matrix, options: Options) -> dict[str, Matrix]:
    """The matrix and its transpose by their layouts, or the one that the options name."""
    both = dict(zip(LAYOUTS, (matrix, matrix.turned()), strict=True))
    return {layout: turned for layout, turned in both.items() if options.expression_layout in (None, layout)}


def by_gene(matrix: Matrix, names: list[str] | None = None) -> Expression:
    """Name the columns by `names`, or by the best of their labels, and merge those of one gene."""
    tidy, notes = tidy_genes(names or preferred_names(matrix.columns))
    values, genes, keys = merge_repeats(matrix.values, tidy, [gene_key(name) for name in tidy])
    unnamed = tidy.count("")
    if not genes:
        raise InputError(f"{matrix.path} has no gene with a name")
    if unnamed:
        notes.append(f"left out {unnamed} genes without a name")
    if len(genes) + unnamed < len(tidy):
        notes.append(f"merged {len(tidy) - unnamed - len(genes)} repeats of genes, keeping each sample's highest value")
    return Expression(values, genes, keys, [*matrix.notes, *(f"{matrix.path.name}: {note}" for note in notes)])


def is_linear(values: np.ndarray) -> bool:
    """Whether expression has not been put on a log scale."""
    return bool(np.fmin.reduce(values, axis=None) >= 0 and np.fmax.reduce(values, axis=None) > LINEAR_ABOVE)
