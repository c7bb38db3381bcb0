"""A whole study: where its files go, and which of them a run makes."""

import json
import os
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from chemocast.data.sources import SOURCES, Source, downloads_of
from chemocast.errors import InputError
from chemocast.files import write_text
from chemocast.papers.items import check_datasets, paper_items
from chemocast.report.items import Item, dataset_items
from chemocast.study.config import bundled, checked
from chemocast.study.dataset import Dataset, slug
from chemocast.study.locks import claim

RECORD = ".study.json"


class Study:
    """A checked config. `file` is where it came from: it names the study and anchors its relative paths."""

    def __init__(self, config: Mapping[str, Any], file: str | Path | None = None) -> None:
        self.config = checked(config)
        self.file = Path(file).absolute() if file and "datasets" in config else None
        self.name: str = self.config.get("name") or (self.file.stem if self.file else "study")
        self.outdir = Path(self.config.get("outdir") or f"results/{slug(self.name)}").expanduser()
        self.downloads = Path(self.config["downloads"]).expanduser()
        mirror = self.config.get("mirror") or os.environ.get("CHEMOCAST_MIRROR")
        self.mirror = str(Path(mirror).expanduser()) if mirror else None
        home = self.file.parent if self.file else Path()
        self.datasets = {
            slug(name): Dataset(name, entry, self.config, home) for name, entry in self.config["datasets"].items()
        }
        if self.config["papers"]:
            check_datasets(self.config["datasets"], bundled("papers")["datasets"])
        for dataset in self.datasets.values():
            if dataset.known_shape:
                dataset.check_size(dataset.known_shape)
        self._check_owner()

    def keys(self, supplement: bool) -> list[str]:
        """The data sets of the main report, or of the supplement."""
        return [key for key, dataset in self.datasets.items() if dataset.config["supplement"] == supplement]

    @cached_property
    def items(self) -> dict[str, Item]:
        """Every figure and table, in the order of the reports."""
        items = paper_items() if self.config["papers"] else []
        for key in self.keys(supplement=False):
            items += dataset_items(key, self.datasets[key].name, self.datasets[key].methods)
        return {item.name: item for item in items}

    @cached_property
    def sources(self) -> dict[str, Source]:
        """Every file that could be downloaded, by its path in the folder of downloads."""
        return SOURCES | {k: v for dataset in self.datasets.values() for k, v in downloads_of(dataset.origin).items()}

    @property
    def recorded(self) -> dict[str, Any]:
        """The config as a report shows it: with every setting, and without what cannot change a result."""
        config = {key: self.config[key] for key in ("seed", "papers")}
        config["datasets"] = {
            dataset.name: {
                **dataset.config,
                "settings": {k: v for m in dataset.methods for k, v in dataset.settings(m).items() if v},
            }
            for dataset in self.datasets.values()
        }
        return config

    def claim_outdir(self) -> None:
        """Hold the output folder until this process ends, and remove the items that the study no longer has."""
        self.outdir.mkdir(parents=True, exist_ok=True)
        self._lock = claim(self.outdir)
        paths = [item.path for item in self.items.values()]
        for path in set(self._record().get("items", ())) - set(paths):
            for file in {path, path.replace(".png", ".pdf")}:
                (self.outdir / file).unlink(missing_ok=True)
        write_text(self.outdir / RECORD, json.dumps({"config": str(self.file or ""), "items": paths}))

    def _record(self) -> dict[str, Any]:
        """What the last run in the output folder wrote about itself."""
        path = self.outdir / RECORD
        return dict(json.loads(path.read_text("utf-8"))) if path.exists() else {}

    def _check_owner(self) -> None:
        """Two configs of one name would share the default folder, and each would overwrite the other."""
        if self.config.get("outdir") or self.file is None:
            return
        owner = Path(self._record().get("config", ""))
        if owner.is_file() and owner.read_bytes() != self.file.read_bytes():
            raise InputError(f"{self.outdir} holds the results of {owner}; give this study its own `name` or `outdir`")
