"""From the table of fits to scores and paired comparisons, the same way for every method."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from chemocast.data.panel import Panel
from chemocast.errors import InputError
from chemocast.evaluation.fold import CHOSEN
from chemocast.evaluation.indices import index_scores
from chemocast.evaluation.jackknife import Estimate, leave_out_groups
from chemocast.evaluation.metrics import SCALES, class_scores, value_scores
from chemocast.evaluation.protocols import READINGS, SOUND, SUBSAMPLES, effective, protocols
from chemocast.evaluation.registry import FLOORS, METHODS
from chemocast.evaluation.tasks import make_task
from chemocast.evaluation.truth import HeldOut, pool

FEW_DRUGS = 30  # up to here, every pair of methods is also compared on each drug


@dataclass(frozen=True)
class Variant:
    """The scores of one method at one setting and selection. `step` is NaN unless it is part of a sweep."""

    method: str
    setting: str
    selection: str
    step: float
    gap: float
    scores: dict[str, Estimate]

    @property
    def leads(self) -> bool:
        """Whether it stands for its method in comparisons."""
        return bool(np.isnan(self.step))

    def names(self, prefix: str = "") -> dict[str, str]:
        """The columns that identify it."""
        return {
            prefix.rstrip("_") or "method": self.method,
            f"{prefix}setting": self.setting,
            f"{prefix}selection": self.selection,
        }


def score_dataset(panel: Panel, design: Mapping[str, Any], fits: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """The tables `scores`, `comparisons`, `predictions` and `unscored`, and what else the fits and panel say."""
    parts: dict[str, list[pd.DataFrame]] = {name: [] for name in ("scores", "comparisons", "predictions", "unscored")}
    groups = leave_out_groups(len(panel.samples), design["seed"])
    for drug_set in design["drug_sets"]:
        for protocol, readings in protocols(design["readings"]).items():
            for predicts in FLOORS:
                concerned = tuple(name for name in readings if READINGS[name].concerns == predicts)
                chosen = _fits_under(fits[fits.drug_set == drug_set], concerned, predicts)
                if chosen.empty or (readings and not concerned):
                    continue
                held_out = pool(make_task(panel, design, drug_set, concerned), predicts, groups)
                for name, table in _tables(held_out, chosen, protocol, panel.comparable):
                    parts[name].append(table.assign(drug_set=drug_set, protocol=protocol))
    if not parts["scores"]:
        raise InputError(f"no drug can be scored: {', or '.join(pd.concat(parts['unscored']).reason.unique())}")
    parts["scores"].append(index_scores(fits))
    parts["fits"] = [fits[fits.readings.isin(["", SUBSAMPLES])].drop(columns="predictions")]
    parts["genes"] = [pd.DataFrame({"id": panel.genes, "label": panel.gene_labels})]
    return {name: pd.concat(tables or [pd.DataFrame()], ignore_index=True) for name, tables in parts.items()}


def _fits_under(fits: pd.DataFrame, readings: tuple[str, ...], predicts: str) -> pd.DataFrame:
    """Each method's fits under those readings, in the registry's order."""
    names = [name for name, method in METHODS.items() if method.predicts == predicts]
    return pd.concat(fits[(fits.method == n) & (fits.readings == "+".join(effective(readings, n)))] for n in names)


def _tables(
    held_out: HeldOut, fits: pd.DataFrame, protocol: str, comparable: bool
) -> Iterator[tuple[str, pd.DataFrame]]:
    if protocol == SOUND:
        yield "unscored", held_out.unscored
    if not len(held_out.drugs):
        return
    variants = []
    for (method, selection, setting), folds in fits.groupby(["method", "selection", "setting"], sort=False):
        predicted = held_out.stack(folds.predictions)
        scores = (class_scores if held_out.predicts == "classes" else value_scores)(held_out.truth, predicted)
        if not comparable:
            scores = {metric: scores[metric] for metric in scores.keys() - {"mae", "nrmse"}}
        variant = Variant(method, setting, selection, folds.step.iloc[0], folds.gap.max(), scores)
        variants.append(variant)
        if protocol == SOUND and variant.leads and held_out.predicts == "values":
            yield "predictions", held_out.beside(predicted).assign(**variant.names())
    if "best_on_test" in held_out.task.readings:
        variants = [_best_on_test(variant, variants) for variant in variants]
    few = len(held_out.drugs) <= FEW_DRUGS
    yield "scores", _frame(_score_rows(variants, held_out.drugs, protocol == SOUND or few))
    yield "comparisons", _frame(_comparison_rows(variants, held_out.drugs, protocol == SOUND, few))


def _best_on_test(variant: Variant, variants: list[Variant]) -> Variant:
    if variant.setting != CHOSEN:
        return variant
    sweep = [v for v in variants if (v.method, v.selection) == (variant.method, variant.selection) and not v.leads]
    return replace(variant, scores=max(sweep, key=lambda v: round(v.scores["accuracy"].value.mean(), 12)).scores)


def _score_rows(variants: list[Variant], drugs: np.ndarray, each_drug: bool) -> Iterator[dict[str, Any]]:
    for variant in variants:
        for metric, estimate in sorted(variant.scores.items()):
            names = {**variant.names(), "step": variant.step, "gap": variant.gap, "metric": metric}
            mean = estimate.mean()
            yield {**names, **_columns(mean, [""], SCALES[metric]), "shifts": list(mean.shifts.T)}
            if each_drug and variant.leads:
                yield {**names, **_columns(estimate, drugs, SCALES[metric])}


def _comparison_rows(variants: list[Variant], drugs: np.ndarray, sound: bool, few: bool) -> Iterator[dict[str, Any]]:
    for earlier, later in combinations(variants, 2):
        leads, floor = earlier.leads and later.leads, earlier.method in FLOORS.values()
        for metric in sorted(later.scores) if leads or floor else ():
            names = {
                **later.names(),
                **earlier.names("versus_"),
                "metric": metric,
                "gap": np.fmax(later.gap, earlier.gap),
            }
            yield {**names, **_columns(later.scores[metric].mean() - earlier.scores[metric].mean(), [""])}
            if leads and sound and (few or floor):
                yield {**names, **_columns(later.scores[metric] - earlier.scores[metric], drugs)}


def _columns(estimate: Estimate, drugs: Any, scale: str = "linear") -> dict[str, Any]:
    low, high = estimate.interval(scale=scale)
    return {
        "drug": drugs,
        "value": estimate.value,
        "low": low,
        "high": high,
        "p": estimate.p,
        "groups": estimate.groups,
    }


def _frame(blocks: Iterator[dict[str, Any]]) -> pd.DataFrame:
    """Join blocks of rows in which a single value stands for the whole block."""
    listed = list(blocks)
    columns: dict[str, list[Any]] = {name: [] for block in listed for name in block}
    for block in listed:
        for name, column in columns.items():
            value = block.get(name)
            column.extend(value if isinstance(value, list | np.ndarray) else [value] * len(block["drug"]))
    return pd.DataFrame(columns)
