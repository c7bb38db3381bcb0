"""A screen, from a wide or a long table, as samples by drugs."""

import re
from collections import Counter
from dataclasses import dataclass, field
from unicodedata import normalize

import numpy as np
import pandas as pd

from chemocast.data.reader.matrix import CONDITION, REPLICATE, Labels, Matrix, label_columns, to_matrix
from chemocast.data.reader.numbers import EMPTY, MISSING, NUMBER
from chemocast.data.reader.options import Options, option, plain, some
from chemocast.data.reader.table import Table
from chemocast.errors import InputError

MATCHED = "(the samples)"  # the title of the names by which samples are matched
_DRUG = "(drug|compound|cpd|treatment|agent|inhibitor)(name)?"
_DRUG_ID = "(drug|compound|cpd|mastercpd|broad|treatment)id|nsc"
SAMPLE = "(ccle|primary|sanger)?(sample|cell|cellline|line|model|depmap|cosmic)(name|id)?"
_SPREAD = re.compile(r"(.+?)[\W_]+(sd|se|sem|std|stdev|stderr|error)\)?", re.IGNORECASE)  # as in "Erlotinib SD"
# AUC is missing on purpose: GDSC's falls with sensitivity, and that of other screens rises.
_DIRECTIONS = {
    "low": "(ln|log|log2|log10)?(ic|ec|gi|lc)50([nmu\u00b5\u03bc]m)?|(percent|relative)?viability",
    "high": "p(ic|ec|gi)50|neglog(10)?(ic|ec|gi)50|actarea|activityarea|aac|dss[123]?|(percent)?inhibition",
}


@dataclass
class Screen:
    """`values` has a row for each entry of the sample `labels`; a sample may repeat."""

    values: np.ndarray
    labels: Labels
    drugs: list[str]
    layout: str
    measure: str = "response"
    sensitive: str | None = None  # if the measure's name settles it
    notes: list[str] = field(default_factory=list)


def sample_sides(table: Table, options: Options) -> dict[int | None, list[str]]:
    """Where the samples' names may be: in a column, or in the header (None)."""
    if options.sample_column:
        column = table.named(options.sample_column, "sample_column")
        return {column: table.text(column)}
    columns = sorted({*label_columns(table), *table.find(SAMPLE)} - {*table.find(f"{_DRUG}|{_DRUG_ID}|{REPLICATE}")})
    sides: dict[int | None, list[str]] = {}
    if options.response_layout != "samples_in_columns":
        sides |= {column: table.text(column) for column in columns}
    if options.response_layout in (None, "samples_in_columns"):
        sides[None] = table.header
    return sides


def read_screen(table: Table, side: int | None, options: Options) -> Screen:
    """`side` is where the samples turned out to be."""
    if side is None:
        _check_replicates(table, table.text(label_columns(table)[0]))
        return _wide(to_matrix(table).turned(), "samples in columns", options)
    if table.find("cosmicid") and any(name.endswith("_IC_50") for name in table.header):
        return _gdsc_release5(table, side)
    drug = _drug_column(table, side, options)
    if drug is not None:
        return _long(table, side, drug, options)
    _check_replicates(table, table.text(side))
    screen = _wide(to_matrix(table), "samples in rows", options)
    screen.labels = {
        MATCHED: screen.labels.get(table.header[side], next(iter(screen.labels.values()))),
        **screen.labels,
    }
    return screen


def direction(name: str) -> str | None:
    """Which end of a measure is sensitive, if its name says."""
    key = plain(re.sub(r"^\s*[-\u2010-\u2015\u2212]", "neg", name))
    return next((end for end, pattern in _DIRECTIONS.items() if re.fullmatch(pattern, key)), None)


def _wide(matrix: Matrix, layout: str, options: Options) -> Screen:
    def titled(pattern: str) -> list[str] | None:
        return next((names for title, names in matrix.columns.items() if re.fullmatch(pattern, plain(title))), None)

    names = titled(_DRUG) or next(iter(matrix.columns.values()))
    ids, values, notes = titled(_DRUG_ID), matrix.values, list(matrix.notes)
    named = np.array(names) != ""
    if not np.isnan(values[:, ~named]).all():
        raise InputError(f"{matrix.path} has values without a drug's name; fill in merged cells")
    spreads = _spreads(names)
    if spreads.any():
        notes.append(f"{matrix.path.name}: left out the errors {some(np.array(names)[spreads])}")
    named &= ~spreads
    drugs, values = np.array(_with_ids(names, ids) if ids else names)[named].tolist(), values[:, named]
    if titled(REPLICATE):
        merged = pd.DataFrame(values.T).groupby(np.array(drugs), sort=False).mean()
        values, drugs = merged.to_numpy().T, list(merged.index)
    drugs, repeated = _numbered(drugs)
    if repeated:
        notes.append(f"{matrix.path.name}: kept repeated drugs apart, as separate screens: {some(repeated)}")
    return Screen(
        values, matrix.rows, drugs, layout, options.measure or "response", direction(options.measure or ""), notes
    )


def _spreads(names: list[str]) -> np.ndarray:
    """Which columns give the error of another."""
    keys, found = {plain(name).removesuffix("mean") for name in names}, map(_SPREAD.fullmatch, names)
    return np.array([match is not None and plain(match[1]) in keys for match in found])


def _drug_column(table: Table, side: int, options: Options) -> int | None:
    """The column of drug names if the table is long."""
    if options.drug_column:
        return table.named(options.drug_column, "drug_column")
    if options.response_layout == "samples_in_rows":
        return None
    known = table.find(_DRUG) or table.find(_DRUG_ID)
    if known:
        return known[0]
    samples, others = table.text(side), set(label_columns(table)) - {side, *table.find(f"{REPLICATE}|{CONDITION}")}
    varying = [c for c in sorted(others) if len(set(zip(samples, table.text(c), strict=True))) > len(set(samples))]
    varying = [c for c in varying if len(set(table.text(c))) < len(samples)]  # a row counter names no drug
    if len(varying) == 1 and len(table.header) == 3:
        return varying[0]
    if varying or options.response_layout == "long":
        raise InputError(
            f"{table.path} repeats samples, and no column is named drug. If it is a long table, name that column with "
            f"{option('drug_column')}; if the rows are replicates, use {option('response_layout', 'samples_in_rows')}"
        )
    return None


def _long(table: Table, sample: int, drug: int, options: Options) -> Screen:
    table = table.part(np.array([name != table.header[drug] for name in table.text(drug)]))  # a repeated header
    column = _measure_column(table, {sample, drug}, options)
    table = _named_rows(table, [sample, drug], column)
    samples, drugs = _one_spelling(table.text(sample)), _one_spelling(table.text(drug))
    for other in table.find("cosmicid|(sanger)?modelid|depmapid"):
        samples = _with_ids(samples, table.text(other))
    ids = [table.text(c) for c in table.find(f"{_DRUG_ID}|dataset|screenid") if c != drug]
    if varying := [names for names in ids if len(set(names)) > 1]:
        drugs = _with_ids(drugs, [" ".join(parts) for parts in zip(*varying, strict=True)])
    values = table.part(columns=np.array([column])).numbers()[:, 0]
    rows = pd.DataFrame({"sample": samples, "drug": drugs, "value": values})
    pairs = rows.groupby(["sample", "drug"], sort=False)
    _check_replicates(table, pairs.ngroup().to_numpy())
    wide = pairs.value.mean().unstack().reindex(index=rows["sample"].unique(), columns=rows.drug.unique())
    firsts = table.part(rows.drop_duplicates("sample").index.to_numpy())
    labels = {MATCHED: list(wide.index), **{table.header[c]: firsts.text(c) for c in label_columns(table)}}
    measure, replicated = table.header[column], int((pairs.value.count() > 1).sum())
    notes = [f"{table.path.name}: averaged the replicates of {replicated} pairs of sample and drug"] * bool(replicated)
    is_gdsc_auc = table.find("nlmeresultid") and plain(measure) == "auc"
    sensitive = "low" if is_gdsc_auc else direction(measure)
    return Screen(wide.to_numpy(), labels, list(wide.columns), "a long table", measure, sensitive, notes)


def _named_rows(table: Table, names: list[int], values: int) -> Table:
    """The rows with both a sample and a drug. A value with only one of them would be lost, so it is an error."""
    named = (table.kinds[:, names] != EMPTY).sum(axis=1)
    lost = np.flatnonzero(((named == 1) & (table.kinds[:, values] == NUMBER))[:-1])  # a last row may be a total
    if lost.size:
        raise InputError(
            f"{table.path}, row {table.rows[lost[0]] + 1}: a value has no sample or no drug; fill in merged cells"
        )
    return table.part(named == 2)


def _check_replicates(table: Table, keys: np.ndarray | list[str]) -> None:
    """Rows with one key are about to be averaged, which is wrong if they are different doses or measures."""
    for column in table.find(f"{CONDITION}|metric|measure|parameter|readout|units?"):
        if pd.Series(table.text(column)).groupby(np.array(keys)).nunique().max() > 1:
            raise InputError(
                f"{table.path} has several values of {table.header[column]!r} for one sample and drug. "
                "Give one summary of the curve, such as AUC or IC50, for each pair"
            )


def _measure_column(table: Table, taken: set[int], options: Options) -> int:
    numeric = [c for c in range(len(table.header)) if c not in {*taken, *label_columns(table), *table.find(REPLICATE)}]
    numeric = [c for c in numeric if (table.kinds[:, c] > MISSING).any()]
    if options.measure and (len(numeric) != 1 or table.find(plain(options.measure))):
        return table.named(options.measure, "measure")
    # The official GDSC and CCLE files hold several measures. These two are those of Haider et al.
    official = (table.find("nlmeresultid") and table.find("auc")) or (table.find("amax") and table.find("actarea"))
    known = [c for c in numeric if direction(table.header[c]) or plain(table.header[c]) in ("auc", "response", "value")]
    candidates = official or known or numeric
    if len(candidates) != 1:
        found = (
            f"several columns of numbers ({some(table.header[c] for c in candidates)})"
            if candidates
            else "no column of numbers"
        )
        raise InputError(f"{table.path} has {found}; name the response with {option('measure')}")
    return candidates[0]


def _gdsc_release5(table: Table, side: int) -> Screen:
    """Mutations and fitted parameters sit side by side; a second header row has drug ids, and columns repeat."""
    ids = table.grid.row(table.rows[0], table.columns)
    columns = {ids[c]: c for c, name in reversed(list(enumerate(table.header))) if name.endswith("_IC_50")}
    chosen = sorted(columns.values())
    lines = table.part(table.kinds[:, table.find("cosmicid")[0]] == NUMBER)
    drugs = _with_ids(*([names[c].removesuffix("_IC_50") for c in chosen] for names in (table.header, ids)))
    labels = {MATCHED: lines.text(side), **{table.header[c]: lines.text(c) for c in table.find("tissue")}}
    return Screen(lines.part(columns=np.array(chosen)).numbers(), labels, drugs, "GDSC release 5", "ln IC50", "low")


def _with_ids(names: list[str], ids: list[str]) -> list[str]:
    """Add the id to a name that has several, so that different things stay apart."""
    counts = Counter(name for name, identifier in set(zip(names, ids, strict=True)) if identifier)
    return [f"{name} ({identifier})" if counts[name] > 1 else name for name, identifier in zip(names, ids, strict=True)]


def _one_spelling(names: list[str]) -> list[str]:
    """Names that differ only in letter case, in Unicode form or by a final full stop take the first spelling."""
    first: dict[str, str] = {}
    usual = {
        name: first.setdefault(normalize("NFKC", name).casefold().rstrip(".\0"), name) for name in dict.fromkeys(names)
    }
    return [usual[name] for name in names]


def _numbered(names: list[str]) -> tuple[list[str], list[str]]:
    """Make names distinct, as `name__2` and so on. Also returns the new names."""
    taken, distinct, seen = set(names), [], set()
    for name in names:
        candidate, number = name, 1
        while candidate in seen or (number > 1 and candidate in taken):
            number += 1
            candidate = f"{name}__{number}"
        seen.add(candidate)
        distinct.append(candidate)
    return distinct, [name for name in distinct if name not in taken]
