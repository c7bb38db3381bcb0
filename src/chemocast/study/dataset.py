"""One data set of a study: the jobs that it needs, and what each job depends on."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass
from math import ceil
from pathlib import Path
from typing import Any, NamedTuple

from chemocast.data.sources import EXAMPLE_SHAPE, FILE_KEYS, PUBLIC_SETS, is_url
from chemocast.evaluation.protocols import SUBSAMPLES, refits
from chemocast.evaluation.registry import METHODS, STEPS, check_size, settings_for

JOB_SECONDS = 30  # folds are grouped into jobs of about this length
MAX_STORED_BYTES = 2**30  # of distances; past it, each fold computes its own
_DESIGN_KEYS = {"methods", "settings", "split", "drug_sets", "readings", "subsamples", "supplement"}


class Shape(NamedTuple):
    """The size of a panel."""

    samples: int
    genes: int
    drugs: int
    tissues: int = 0
    groups: int = 0

    @property
    def cells(self) -> int:
        """How many numbers it holds."""
        return self.samples * (self.genes + self.drugs)


def slug(name: str) -> str:
    """A name that is safe in any path or job name. Different names get different ones."""
    if re.fullmatch("[a-z0-9][a-z0-9_]{0,39}", name):
        return name
    plain = re.sub("[^a-z0-9]+", "_", name.lower())[:30].strip("_") or "data"
    return f"{plain}_{hashlib.sha256(name.encode()).hexdigest()[:8]}"


@dataclass(frozen=True)
class Dataset:
    """`config` is the data set's entry and `study` the whole checked config; `home` anchors relative paths."""

    name: str
    config: Mapping[str, Any]
    study: Mapping[str, Any]
    home: Path

    @property
    def methods(self) -> list[str]:
        """The methods that some drug set uses, in the registry's order."""
        return [name for name in METHODS if name in self.config["methods"] and self.drug_sets([name])]

    @property
    def origin(self) -> dict[str, Any]:
        """All that decides the panel."""

        def located(data: Mapping[str, Any]) -> dict[str, Any]:
            kept = {key: value for key, value in data.items() if key not in _DESIGN_KEYS}
            local = {key for key in FILE_KEYS if key in kept and not is_url(kept[key])}
            return {**kept, **{key: str(self.home / Path(kept[key]).expanduser()) for key in local}}

        origin = located(self.config)
        return {**origin, "test": located(origin["test"])} if "test" in origin else origin

    @property
    def known_shape(self) -> Shape | None:
        """The panel's size, if it is known before the panel is made."""
        if "source" not in self.config or self.config["split"]["kind"] in ("by_tissue", "by_group", "across_studies"):
            return None
        if self.config["source"] == "example":
            return Shape(**{**EXAMPLE_SHAPE, **self.config.get("size", {})})
        return Shape(*PUBLIC_SETS[self.config["source"]].shape)

    def settings(self, method: str) -> dict[str, dict[str, Any]]:
        """The data set's own settings override the study's."""
        return settings_for(method, self.study["settings"], self.config["settings"])

    def step(self, method: str) -> str | None:
        """The shared step that the method needs."""
        return next((step for step in STEPS if step in self.settings(method)), None)

    def users(self, step: str) -> list[str]:
        """The methods that need a shared step."""
        return [method for method in self.methods if self.step(method) == step]

    def drug_sets(self, methods: list[str]) -> dict[str, dict[str, Any]]:
        """The drug sets that any of `methods` runs on."""
        return {
            name: {key: value for key, value in entry.items() if key != "methods"}
            for name, entry in self.config["drug_sets"].items()
            if set(methods) & set(entry.get("methods", methods))
        }

    def drug_counts(self, methods: list[str], shape: Shape) -> list[int]:
        """The size of each of those drug sets."""
        return [len(drug_set.get("drugs", ())) or shape.drugs for drug_set in self.drug_sets(methods).values()]

    def parts(self, method: str) -> dict[str, list[tuple[str, ...]]]:
        """The kinds of job that a method needs, each with the sets of readings that it fits."""
        resampled = METHODS[method].kind == "clustering" and self.config["subsamples"]
        parts = {
            "sound": [()],
            "readings": refits(self.config["readings"], method),
            "subsamples": [(SUBSAMPLES,)] if resampled else [],
        }
        return {part: readings for part, readings in parts.items() if readings}  # type: ignore[misc]

    def design(self, methods: list[str], part: str) -> dict[str, Any]:
        """All that decides the tasks of a job, and no more, so that other changes do not rerun it."""
        return {
            "drug_sets": self.drug_sets(methods),
            "split": self.config["split"],
            "seed": self.study["seed"],
            "subsamples": self.config["subsamples"] if part == "subsamples" else 0,
            "runs": [list(readings) for readings in self.parts(methods[0])[part]],
        }

    @property
    def scoring(self) -> dict[str, Any]:
        """All that decides the scores, given the fits."""
        return {**self.design(self.methods, "sound"), "readings": self.config["readings"]}

    def folds(self, part: str, shape: Shape) -> int:
        """The most folds that any of a part's tasks has."""
        split = self.config["split"]
        counts = {
            "k_fold": split["folds"] * split["repeats"],
            "hold_out": split["repeats"],
            "leave_one_out": shape.samples,
            "by_tissue": shape.tissues,
            "by_group": shape.groups,
        }
        return int(self.config["subsamples"] if part == "subsamples" else max(counts.get(split["kind"], 1), 1))

    def seconds(self, method: str, part: str, shape: Shape) -> float:
        """A rough time for all the folds of a part, on one core."""
        entry, sizes = METHODS[method], self.drug_counts([method], shape)
        if entry.kind == "clustering" and part == "readings":  # it reuses the sound clusters
            each = sum(sizes) / 1e5
        else:
            each = sum(entry.seconds(shape.samples, shape.genes, drugs) for drugs in sizes)
            each *= entry.effort(self.settings(method)[method], shape.samples, shape.genes)
        return each * self.folds(part, shape) * len(self.parts(method)[part])

    def blocks(self, method: str, part: str, shape: Shape) -> int:
        """How many jobs share the folds."""
        folds, size = self.folds(part, shape), self.study["folds_per_job"]
        if size == "auto":
            return max(1, min(folds, round(self.seconds(method, part, shape) / JOB_SECONDS)))
        return ceil(folds / size)

    def stores(self, method: str, part: str, shape: Shape) -> bool:
        """Whether a job before the method's does its shared step."""
        if self.step(method) != "network":
            return self.step(method) is not None
        stored = 3 * 8 * shape.samples**2 * self.folds(part, shape) * len(self.config["drug_sets"])
        return part != "readings" and stored <= MAX_STORED_BYTES

    def check_size(self, shape: Shape) -> None:
        """Refuse a method whose limit the panel passes."""
        for method in self.methods:
            check_size(method, shape.samples, repr(self.name))
