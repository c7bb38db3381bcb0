"""The loaders give exactly the reference tables."""

import hashlib
import pickle
from pkgutil import resolve_name

import numpy as np
import pandas as pd
import pytest
from studies import design, evaluate

from chemocast.data import ccle, gdsc
from chemocast.data.sources import PUBLIC_SETS, SOURCES

TABLES = {
    "scherf": ("nci60/scherf_genes.csv", "nci60/scherf_drugs.csv", "nci60/cell_lines.csv"),
    "liu": ("nci60/liu_mirna.csv", "nci60/liu_drugs.csv", "nci60/cell_lines.csv"),
    "gdsc": ("gdsc/expression.parquet", "gdsc/response.csv", "gdsc/cell_lines.csv"),
    "gdsc_release5": ("gdsc/expression.parquet", "gdsc/response_release5_ln_ic50.csv", "gdsc/cell_lines.csv"),
    "ccle": ("ccle/expression.parquet", "ccle/response.csv", "ccle/cell_lines.csv"),
}


def tidy(path):
    return pd.read_parquet(path) if path.suffix == ".parquet" else pd.read_csv(path, index_col=0, dtype={0: str})


def assert_same(values, rows, columns, expected):
    assert list(rows) == list(expected.index)
    assert list(columns) == list(expected.columns)
    np.testing.assert_allclose(values, expected.to_numpy(), rtol=1e-12)


@pytest.mark.parametrize("name", PUBLIC_SETS)
def test_panel_equals_the_reference(name, mirror, reference, tmp_path, monkeypatch):
    for file in PUBLIC_SETS[name].files:  # the loader may use only the files that it declares
        (tmp_path / file).symlink_to(mirror.resolve() / file)
    for function in ("load", "loads", "Unpickler"):
        monkeypatch.delattr(pickle, function)
    panel = resolve_name(PUBLIC_SETS[name].loader)(tmp_path)
    monkeypatch.undo()
    expression, response, lines = (tidy(reference / table) for table in TABLES[name])
    shared = [line for line in expression.index if line in response.index]
    assert_same(panel.features, panel.samples, panel.genes, expression.loc[shared])
    assert_same(panel.response, panel.samples, panel.drugs, response.loc[shared])
    assert list(panel.tissues) == list(lines.tissue.reindex(shared).fillna("unknown"))
    assert (*panel.features.shape, len(panel.drugs)) == PUBLIC_SETS[name].shape


def test_lines_without_a_partner_table_are_read_too(mirror, reference):
    expression = gdsc.read_expression(mirror)
    for table, path in [
        (expression, "gdsc/expression.parquet"),
        (gdsc.read_auc(mirror, expression.index), "gdsc/response.csv"),
        (gdsc.read_release5(mirror, gdsc.read_lines(mirror)), "gdsc/response_release5_ln_ic50.csv"),
        (ccle.read_activity(mirror), "ccle/response.csv"),
    ]:
        assert_same(table.to_numpy(), table.index, table.columns, tidy(reference / path))


def test_gdsc_drug_ids(mirror, reference):
    drugs = pd.read_csv(reference / "gdsc/drugs.csv")
    assert list(gdsc.read_drugs(mirror, pd.Index(drugs.column)).DRUG_ID) == list(drugs.id)


def test_scherf_symbols(mirror, reference):
    panel = resolve_name(PUBLIC_SETS["scherf"].loader)(mirror)
    known = {clone: symbol for clone, symbol in zip(panel.genes, panel.symbols, strict=True) if symbol}
    assert known == tidy(reference / "nci60/gene_symbols.csv").symbol.to_dict()


@pytest.mark.parametrize("name", SOURCES)
def test_checksum(name, mirror):
    assert hashlib.sha256((mirror / name).read_bytes()).hexdigest() == SOURCES[name].sha256


@pytest.mark.parametrize(("name", "methods"), [("gdsc", ["majority", "pmedian"]), ("liu", ["mean", "vmrf"])])
def test_each_papers_methods_run_on_the_others_data(name, methods, mirror):
    scores = evaluate(resolve_name(PUBLIC_SETS[name].loader)(mirror), methods, design(folds=2), settings={})["scores"]
    means = scores[(scores.drug == "") & scores.metric.isin(["balanced_accuracy", "pearson"])].groupby("method").value
    assert means.min()[methods[1]] > means.max()[methods[0]]
