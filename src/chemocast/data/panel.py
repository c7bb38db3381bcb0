"""The one form that data takes inside chemocast."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from chemocast.files import read_archive, write_archive

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Panel:
    """Expression and drug response of the same samples."""

    samples: np.ndarray
    genes: np.ndarray
    drugs: np.ndarray
    features: np.ndarray  # samples by genes, on a log scale
    response: np.ndarray  # samples by drugs, NaN where not measured
    sensitive: str  # "low" or "high": which end of the response means sensitive
    measure: str
    tissues: np.ndarray | None = None
    groups: np.ndarray | None = None  # what a split by group keeps together
    symbols: np.ndarray | None = None  # for genes that have other ids; "" where unknown
    log_ratios: bool = False  # features are already relative to a reference, so 0 means unchanged
    comparable: bool = True  # False when two studies measured the response on different scales
    synthetic: bool = False
    synonyms: dict[str, list[str]] = field(default_factory=dict)  # other names of drugs
    aliases: dict[str, list[str]] = field(default_factory=dict)  # other names of samples
    notes: list[str] = field(default_factory=list)  # what was understood, and what was dropped

    @classmethod
    def from_tables(cls, expression: "pd.DataFrame", response: "pd.DataFrame", **facts: Any) -> Self:
        """Keep the samples that both tables have. `tissues` and `groups` are Series over samples."""
        samples = expression.index[expression.index.isin(response.index)]
        for name in ("tissues", "groups"):
            if facts.get(name) is not None:
                facts[name] = np.array(facts[name].reindex(samples).fillna("unknown").tolist(), str)
        lines, genes, drugs = (np.array(list(index), str) for index in (samples, expression.columns, response.columns))
        features = np.ascontiguousarray(expression.loc[samples].to_numpy())
        return cls(lines, genes, drugs, features, response.loc[samples].to_numpy(np.float64), **facts)

    @property
    def sensitivity(self) -> np.ndarray:
        """The response, turned so that higher is more sensitive."""
        return self.response if self.sensitive == "high" else -self.response

    @property
    def gene_labels(self) -> np.ndarray:
        """Each gene's symbol, or its id if it has none."""
        return self.genes if self.symbols is None else np.where(self.symbols != "", self.symbols, self.genes)

    @property
    def shape(self) -> dict[str, int]:
        """How many there are of each."""
        kinds = {name: getattr(self, name) for name in ("tissues", "groups")}
        sizes = {"samples": len(self.samples), "genes": len(self.genes), "drugs": len(self.drugs)}
        return sizes | {name: 0 if values is None else len(set(values)) for name, values in kinds.items()}

    @property
    def facts(self) -> dict[str, Any]:
        """The fields that are not arrays."""
        return {name: value for name, value in vars(self).items() if not isinstance(value, np.ndarray | None)}

    def with_samples(self, rows: np.ndarray) -> Self:
        """The panel of those rows, given as indices or as flags."""
        if np.array_equal(rows, np.arange(len(self.samples))):
            return self  # a copy of a large panel takes seconds
        by_sample = ("samples", "features", "response", "tissues", "groups")
        return replace(self, **{n: getattr(self, n)[rows] for n in by_sample if getattr(self, n) is not None})

    def with_drugs(self, columns: np.ndarray) -> Self:
        """The panel of those drugs."""
        return replace(self, drugs=self.drugs[columns], response=self.response[:, columns])

    def save(self, path: str | Path) -> None:
        """Write one archive."""
        write_archive(path, self.facts, {name: value for name, value in vars(self).items() if name not in self.facts})

    @classmethod
    def load(cls, path: str | Path) -> Self:
        """Read what `save` wrote."""
        facts, arrays = read_archive(path)
        return cls(**facts, **arrays)  # type: ignore[arg-type]
