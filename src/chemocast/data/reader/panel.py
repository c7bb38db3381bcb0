"""From an expression file and a response file to a panel, with notes on what was understood."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from chemocast.data.panel import Panel
from chemocast.data.reader.expression import by_gene, is_linear, orientations
from chemocast.data.reader.grid import read_grid
from chemocast.data.reader.matrix import Labels
from chemocast.data.reader.options import Options, option, plain, some
from chemocast.data.reader.pairing import TISSUE, best_pairing, described_samples
from chemocast.data.reader.response import MATCHED, Screen, read_screen
from chemocast.data.reader.samples import loosest, match
from chemocast.data.reader.table import find_table
from chemocast.errors import InputError


def read_panel(
    expression: str | Path, response: str | Path, samples: str | Path | None = None, **choices: Any
) -> Panel:
    """Read a lab's files. `samples` is an optional table of tissues, groups and other names for the samples.

    `choices` are the fields of `Options`, such as `sensitive="low"`. The panel's `notes` say what was understood.
    """
    expression, response, options = Path(expression), Path(response), Options(**choices)
    matrices = orientations(expression, options)
    table = find_table(read_grid(response, options.response_sheet, "response", options.decimal))
    table = replace(table, annotations=options.annotations)
    sheet = _sample_sheet(samples, options)
    pairing = best_pairing(matrices, table, sheet, options)
    matrix, screen = matrices[pairing.layout], read_screen(table, pairing.side, options)
    genes, screened = by_gene(matrix), next(iter(screen.labels.values()))
    layout = pairing.layout.replace("_", " ")
    notes = [
        f"{expression.name}: {len(set(pairing.names))} samples and {len(genes.genes)} genes, {layout}",
        f"{response.name}: {len(set(screened))} samples and {len(screen.drugs)} drugs, {screen.layout}",
        *genes.notes,
        *screen.notes,
    ]

    screened_keys = {loosest(name) for name in screened}
    are_samples = [loosest(alias) in screened_keys for alias in pairing.aliases]  # other columns may be anything
    values = _on_log_scale(genes.values, are_samples, expression, options, notes)
    features = _by_sample(values, pairing.names, genes.genes, expression, notes)
    responses = _by_sample(screen.values, screened, screen.drugs, response, notes)

    alias = dict(zip(pairing.names, pairing.aliases, strict=True))
    claimed = pd.Series([alias[name] for name in features.index], features.index)
    shared = claimed.duplicated(keep=False) & (claimed != "")
    partners, doubtful = match(claimed[~shared], responses.index)
    doubtful += claimed.index[shared].tolist()
    partner = claimed.map(partners).dropna()
    if partner.empty:
        raise InputError(f"no sample has values in both {expression} and {response}")
    notes += _matching_notes(partner, features.index, responses.index, doubtful)
    responses = responses.loc[partner].set_axis(partner.index)
    features = features.loc[partner.index].dropna(axis=1, how="all")
    if len(features.columns) < len(genes.genes):
        notes.append(f"left out {len(genes.genes) - len(features.columns)} genes without values")

    sheet_samples = described_samples(sheet, pairing.names)
    profiled_as = {theirs: ours for ours, theirs in partner.items()}
    # Each table's labels, with the expression sample that each of its rows describes.
    described: list[tuple[Labels, list]] = [
        (sheet, sheet_samples),
        (matrix.rows, pairing.names),
        (screen.labels, [profiled_as.get(name) for name in screened]),
    ]
    sensitive = _sensitive(screen, response, options)
    notes += [f"measure: {screen.measure}; {sensitive} means sensitive", *_doubts(features, responses)]
    return Panel.from_tables(
        features.astype(np.float32),
        responses,
        sensitive=sensitive,
        measure=screen.measure,
        tissues=_annotation(described, options.tissue_column, "tissue_column", TISSUE),
        groups=_annotation(described, options.group_column, "group_column", "group"),
        aliases=_aliases(partner, sheet, sheet_samples),
        notes=notes,
    )


def _sample_sheet(path: str | Path | None, options: Options) -> Labels:
    if path is None:
        return {}
    table = find_table(read_grid(Path(path), options.samples_sheet, "samples", "point"), names_only=True)
    return {title: table.text(column) for column, title in enumerate(table.header)}


def _on_log_scale(
    values: np.ndarray, are_samples: list[bool], path: Path, options: Options, notes: list[str]
) -> np.ndarray:
    used = values[are_samples]
    if options.scale == "log" or (options.scale is None and not (used.size and is_linear(used))):
        return values
    if (used < 0).any():
        raise InputError(f"{path} has negative values, so it is not linear; check {option('scale')}")
    notes.append(f"{path.name}: the values are on a linear scale, so they were turned into log2(x + 1)")
    return np.log2(np.maximum(values, 0) + 1)


def _by_sample(values: np.ndarray, names: list[str], columns: list[str], path: Path, notes: list[str]) -> pd.DataFrame:
    """One row for each named sample that has a value; replicates are averaged."""
    frame = pd.DataFrame(values, pd.Index(names, dtype=str), columns, copy=False)
    filled = ~np.isnan(values).all(axis=1)
    if (filled & (frame.index == "")).any():
        notes.append(f"{path.name}: left out {(filled & (frame.index == '')).sum()} samples without a name")
    frame = frame[filled & (frame.index != "")]
    if frame.index.has_duplicates:
        notes.append(f"{path.name}: averaged the replicates of {some(frame.index[frame.index.duplicated()].unique())}")
        frame = frame.groupby(level=0, sort=False).mean()
    return frame


def _matching_notes(partner: pd.Series, profiled: pd.Index, screened: pd.Index, doubtful: list[str]) -> list[str]:
    respelled = [f"{ours} as {theirs}" for ours, theirs in partner.items() if ours != theirs]
    dropped = {
        "with no response": profiled.difference([*partner.index, *doubtful], sort=False),
        "with no expression": screened.difference([*partner, *doubtful], sort=False),
        "that could match more than one sample": doubtful,
    }
    return [
        f"{len(partner)} samples are in both"
        + (f", {len(respelled)} spelled differently ({some(respelled, 2)})" if respelled else ""),
        *(f"left out {len(names)} {reason}: {some(names)}" for reason, names in dropped.items() if len(names)),
    ]


def _doubts(features: pd.DataFrame, responses: pd.DataFrame) -> Iterator[str]:
    """What is allowed, but seldom meant."""
    if len(responses.columns) > 2 * len(features.columns):
        yield "there are far more drugs than genes: check that the expression table came first"
    lowest, usual, highest = responses.min(), responses.median(), responses.max()
    if lowest.min() > 0 and ((highest > 100 * lowest) & (highest > 10 * usual)).mean() > 0.5:
        yield "the responses look like raw concentrations: their logarithms usually suit the methods better"


def _aliases(partner: pd.Series, sheet: Labels, described: list[str | None]) -> dict[str, list[str]]:
    """Each sample's names in the response table, and in the sample sheet's columns of ids."""
    aliases = {name: [other] for name, other in partner.items()}
    for column in (column for column in sheet.values() if len(set(column)) > 0.9 * len(column)):
        for name, other in zip(described, column, strict=True):
            aliases.get(name, []).append(other)
    return aliases


def _sensitive(screen: Screen, path: Path, options: Options) -> str:
    if options.sensitive and screen.sensitive and options.sensitive != screen.sensitive:
        raise InputError(
            f"{path}: {screen.sensitive} {screen.measure} means sensitive, but {option('sensitive')} says "
            f"{options.sensitive}. Correct the option, or rename the measure if it holds something else"
        )
    sensitive = options.sensitive or screen.sensitive
    if sensitive is None:
        raise InputError(
            f"{path} does not say whether low or high values mean sensitive; say with {option('sensitive', 'low|high')}"
        )
    return sensitive


def _annotation(
    described: list[tuple[Labels, list]], named: str | None, by_option: str, usual: str
) -> pd.Series | None:
    """The first column of any table that has the wanted title, by expression sample."""
    for labels, samples in described:
        for title, values in labels.items():
            if re.fullmatch(re.escape(plain(named)) if named else usual, plain(title)):
                first: dict[str, str] = {}
                column = pd.Series([first.setdefault(value.casefold(), value) or None for value in values], samples)
                return column[column.index.notna()].groupby(level=0).first()
    if named:
        titles = [title for labels, _ in described for title in labels if title not in ("", "header", MATCHED)]
        raise InputError(
            f"no table has a column of text {named!r} for {option(by_option)}; there are {some(titles, 8)}"
        )
    return None
