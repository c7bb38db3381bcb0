"""A trained model, and its file."""

import zipfile
import zlib
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from chemocast.data.panel import Panel
from chemocast.errors import InputError
from chemocast.files import read_archive, write_archive
from chemocast.models.families import FAMILIES, Arrays

if TYPE_CHECKING:
    import pandas as pd

FORMAT, VERSION = "chemocast model", 1
_PANEL_ARRAYS = ("samples", "genes", "drugs", "features", "response")
_PANEL_FACTS = ("sensitive", "measure", "synthetic")


@dataclass(frozen=True)
class Model:
    """What `train` makes. `panel` is the training data, with expression as normal scores within each sample."""

    method: str
    seed: int
    panel: Panel
    fitted: Arrays
    margins: np.ndarray  # what to add to a prediction for the two ends of its 90% interval; 2 by drugs
    skill: np.ndarray  # each drug's cross-validated Pearson r
    usual_distance: float  # a sample further than this from every training sample is unusual

    def predict(self, expression: "str | Path | pd.DataFrame", **options: Any) -> "pd.DataFrame":
        """A row for each sample and drug. `expression` is a file, or a data frame, either way round.

        `options` are those of `chemocast.models.prediction.predict`.
        """
        from chemocast.models.prediction import predict  # which imports this module

        return predict(self, expression, **options)

    def save(self, path: str | Path) -> None:
        """Write one file, whole or not at all. It holds the training data."""
        facts = {
            "format": FORMAT,
            "version": VERSION,
            **{name: getattr(self, name) for name in ("method", "seed", "usual_distance")},
            **{name: getattr(self.panel, name) for name in _PANEL_FACTS},
        }
        arrays = {
            "margins": self.margins,
            "skill": self.skill,
            **{f"panel/{name}": getattr(self.panel, name) for name in _PANEL_ARRAYS},
            **{f"fitted/{name}": array for name, array in self.fitted.items()},
        }
        write_archive(path, {**facts, "members": sorted(arrays)}, arrays)

    @classmethod
    def load(cls, path: str | Path) -> Self:
        """Read a model file. Nothing in it is ever run, and the zip's checksums reveal damage."""
        path = Path(path)
        path.open("rb").close()  # a missing file is not a damaged one
        try:
            with zipfile.ZipFile(path) as archive:
                if archive.testzip():
                    raise ValueError("a checksum differs")
            facts, arrays = read_archive(path)
            if facts["format"] == FORMAT and facts["version"] > VERSION:
                raise InputError(
                    f"{path} was written by a newer chemocast (format {facts['version']}); upgrade to read it"
                )
            if facts["format"] != FORMAT or facts["method"] not in FAMILIES or facts["members"] != sorted(arrays):
                raise ValueError("not whole")
            described: dict[str, Any] = {name: facts[name] for name in _PANEL_FACTS}
            described |= {name: arrays[f"panel/{name}"] for name in _PANEL_ARRAYS}
            panel = Panel(**described)
            fitted = {name.removeprefix("fitted/"): a for name, a in arrays.items() if name.startswith("fitted/")}
            measured = arrays["margins"], arrays["skill"], facts["usual_distance"]
            return cls(facts["method"], facts["seed"], panel, fitted, *measured)
        except InputError:
            raise
        except (zipfile.BadZipFile, zlib.error, ValueError, KeyError, TypeError, EOFError, OSError, RuntimeError):
            raise InputError(f"{path} is damaged, or is not a chemocast model; train it again") from None

    def training_panel(self, genes: np.ndarray) -> Panel:
        """The training data on some of the genes."""
        return replace(self.panel, genes=self.panel.genes[genes], features=self.panel.features[:, genes])
