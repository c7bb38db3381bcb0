"""Find which side of the expression table, and which of the response table, holds the samples."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from chemocast.data.reader.matrix import Labels, Matrix
from chemocast.data.reader.options import Options, option, plain, some
from chemocast.data.reader.response import SAMPLE, sample_sides
from chemocast.data.reader.samples import loosest, match, overlap
from chemocast.data.reader.table import Table
from chemocast.errors import InputError

TISSUE = "tissue(type|oforigin)?|(oncotree)?lineage|(primary)?site|cancertype|tcgadesc|gdsctissuedescriptor1"


@dataclass(frozen=True)
class Pairing:
    """One way to line up the two tables. `names` are the expression samples as written, `aliases` as matched."""

    layout: str
    names: list[str]
    aliases: list[str]
    side: int | None
    overlap: float


def best_pairing(matrices: dict[str, Matrix], table: Table, sheet: Labels, options: Options) -> Pairing:
    """The samples are on the sides that share most names."""
    sides = {side: {loosest(name) for name in set(names)} for side, names in sample_sides(table, options).items()}
    pairings = [
        Pairing(layout, names, aliases, side, overlap(keys, theirs))
        for layout, matrix in matrices.items()
        for names in _possible_samples(matrix)
        for aliases, keys in _spellings(names, sheet)
        for side, theirs in sides.items()
    ]
    best = max(pairings, key=lambda pairing: pairing.overlap, default=None)
    path = next(iter(matrices.values())).path
    if best is None or best.overlap == 0:
        ours = "; or ".join(some(next(iter(matrix.rows.values())), 2) for matrix in matrices.values())
        theirs = f"{some(table.text(0), 2)}; or {some(table.header[1:], 2)}"
        raise InputError(
            f"no sample of {path} ({ours}) is in {table.path} ({theirs}). If they use different ids, "
            f"{option('samples')} must name a table with a column of each"
        )
    for rival in (pairing for pairing in pairings if pairing.overlap > best.overlap / 2):
        if rival.layout != best.layout:
            raise InputError(
                f"{path}: the samples could be the rows or the columns; say with {option('expression_layout')}"
            )
        if (rival.side is None) != (best.side is None):
            raise InputError(
                f"{table.path}: the samples could be the rows or the columns; say with {option('response_layout')}"
            )
    return replace(best, names=_as_replicates(best.names, best.aliases))


def described_samples(sheet: Labels, names: list[str]) -> list[str | None]:
    """For each row of the sample sheet, the one of `names` that it describes."""
    matches = [(column, match(column, names)[0]) for column in sheet.values()]
    column, partners = max(matches, key=lambda pair: len(pair[1]), default=([], {}))
    return [partners.get(name) for name in column]


def _possible_samples(matrix: Matrix) -> Iterator[list[str]]:
    """Both tables may have the same tissues or other categories, which are not the samples."""
    for position, (title, names) in enumerate(matrix.rows.items()):
        if not re.fullmatch(TISSUE, plain(title)) and (position == 0 or 4 * len(set(names)) >= len(names)):
            yield names


def _spellings(names: list[str], sheet: Labels) -> Iterator[tuple[list[str], set[str]]]:
    """The names, and then what each of the sheet's columns of ids calls them; each with its keys for matching."""
    yield names, {loosest(name) for name in names}
    rows = described_samples(sheet, names)
    for title, column in sheet.items() if any(rows) else ():
        alias = dict(zip(rows, column, strict=True))
        aliases = [alias.get(name, "") for name in names]
        keys = {loosest(name) for name in aliases}
        if 2 * len(keys) > len(set(rows)) or re.fullmatch(SAMPLE, plain(title)):
            yield aliases, keys


def _as_replicates(names: list[str], aliases: list[str]) -> list[str]:
    """Samples that the sheet gives one name take that name, and so are averaged.

    If only a few do, they may be different lines that share a name, and are left as they are.
    """
    counts = Counter(alias for _, alias in set(zip(names, aliases, strict=True)) if alias)
    if len(counts) > 0.9 * counts.total():
        return names
    return [alias if counts[alias] > 1 else name for name, alias in zip(names, aliases, strict=True)]
