"""Predict new samples with a model. Each sample's result depends on that sample alone."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from chemocast.arrays import fill_gaps
from chemocast.data.ranking import within_sample_scores
from chemocast.data.reader.options import Options, some
from chemocast.data.sources import GENE_IDS
from chemocast.errors import InputError
from chemocast.models.families import FAMILIES
from chemocast.models.model import Model
from chemocast.models.new_samples import aligned
from chemocast.models.novelty import nearest_distances
from chemocast.network.discretise import DRUG_CLASSES

NEARLY_ALL = 0.95  # with this share of a model's genes, the rest are filled with their training means


def genes_needed(n_genes: int) -> int:
    """A tenth of the model's genes, but at least 20 (or all), and never more than 500."""
    return min(max(n_genes // 10, min(20, n_genes)), 500)


def predict(
    model: Model,
    expression: str | Path | pd.DataFrame,
    mirror: str | Path | None = None,
    threads: int = 1,
    say: Callable[[str], None] | None = None,
    **choices: Any,
) -> pd.DataFrame:
    """`say` receives notes on what was understood and done. `choices` are fields of the reader's `Options`."""

    def id_table() -> Path:
        from chemocast.data.download import fetch_for_user

        return fetch_for_user([GENE_IDS], mirror) / GENE_IDS

    samples, values, listed, notes = aligned(expression, model.panel.genes, Options(**choices), id_table)
    tell = say or (lambda _: None)
    for note in notes:
        tell(note)
    tables = []
    for genes, rows in _gene_sets(values, listed, samples):
        own = model
        if not genes.all():
            from chemocast.models.training import train

            tell(f"training again on the {genes.sum()} genes that are there, so that the intervals and skill hold")
            own = train(model.training_panel(genes), model.method, model.seed, threads, progress=say is not None)
        tables.append(_table(own, values[rows][:, genes]).assign(row=np.repeat(rows, len(own.panel.drugs))))
    table = pd.concat(tables).sort_values("row", kind="stable", ignore_index=True)
    table.insert(0, "sample", np.array(samples, object)[table.pop("row")])
    unusual = table["sample"][table.unusual].unique()
    if len(unusual):
        tell(f"{len(unusual)} samples are unlike any in training, so their intervals may not hold: {some(unusual)}")
    return table


def _gene_sets(values: np.ndarray, listed: np.ndarray, samples: list[str]) -> list[tuple[np.ndarray, list[int]]]:
    """The genes that each sample is predicted from: the model's, the table's, or else its own."""
    groups: dict[bytes, tuple[np.ndarray, list[int]]] = {}
    everything, needed = np.ones(len(listed), bool), genes_needed(len(listed))
    for row, present in enumerate(~np.isnan(values)):
        if present.sum() < needed:
            count = f"{present.sum()} of the model's {len(listed)} genes"
            raise InputError(f"sample {samples[row]!r} has {count}, and {needed} are needed")
        if np.ptp(values[row, present]) == 0:
            raise InputError(f"sample {samples[row]!r} has the same value for every gene; remove it")
        genes = next(genes for genes in (everything, listed, present) if present.sum() >= NEARLY_ALL * genes.sum())
        groups.setdefault(genes.tobytes(), (genes, []))[1].append(row)
    return list(groups.values())


def _table(model: Model, values: np.ndarray) -> pd.DataFrame:
    panel, family, n = model.panel, FAMILIES[model.method], len(values)
    new = fill_gaps(within_sample_scores(values), panel.features.mean(axis=0, dtype=float))
    predicted = family.predict(model.fitted, panel.features, new)
    sensitivity = predicted if panel.sensitive == "high" else -predicted
    percentiles = [
        100 * np.searchsorted(np.sort(known), asked) / (~np.isnan(known)).sum()
        for known, asked in zip(panel.sensitivity.T, sensitivity.T, strict=True)
    ]
    columns = {
        "drug": np.tile(panel.drugs.astype(object), n),
        "prediction": predicted.ravel(),
        "low": (predicted + model.margins[0]).ravel(),
        "high": (predicted + model.margins[1]).ravel(),
        "sensitivity_percentile": np.ravel(percentiles, "F").round(1),
        "skill": np.tile(model.skill.round(3), n),
        "unusual": np.repeat(nearest_distances(panel.features, new) > model.usual_distance, len(panel.drugs)),
        "measure": panel.measure,
        "sensitive": panel.sensitive,
    }
    if family.classify:
        columns["class"] = np.array(DRUG_CLASSES)[family.classify(model.fitted, new)].ravel()
    return pd.DataFrame(columns)
