"""Translate between human gene symbols, Ensembl ids and Entrez ids."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from chemocast.data.reader.genes import gene_key, id_kind
from chemocast.files import atomic


def translate(keys: Sequence[str], wanted: Sequence[str], table_file: Path) -> list[str]:
    """Each of `keys` as the one of `wanted` that names the same gene, or "" if there is not exactly one."""
    table, source, target = _id_table(table_file), id_kind(keys), id_kind(wanted)
    pairs = table.loc[table[target].isin(wanted) & (table[source] != ""), [source, target]].drop_duplicates()
    partner = dict(pairs.drop_duplicates(source, keep=False).itertuples(index=False))
    return [partner.get(key, "") for key in keys]


def _id_table(path: Path) -> pd.DataFrame:
    """The R file takes seconds to parse, so the three columns are kept beside it."""
    converted = path.with_suffix(".parquet")
    if not converted.exists():
        from chemocast.data.rda import read_rda

        genes = read_rda(path)
        columns = {"ensembl": genes.ensgene, "entrez": genes.entrez.astype("Int64"), "symbol": genes.symbol}
        table = pd.DataFrame({kind: ids.astype("string").fillna("").map(gene_key) for kind, ids in columns.items()})
        with atomic(converted) as partial:
            table.to_parquet(partial, index=False)
    return pd.read_parquet(converted)
