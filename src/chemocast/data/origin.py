"""Make the panel that a data set's config describes."""

from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from chemocast.data.example import example
from chemocast.data.panel import Panel
from chemocast.data.reader.options import Options
from chemocast.data.sources import EXAMPLE_SHAPE, FILE_KEYS, GENE_IDS, PUBLIC_SETS, download_name, is_url


def load_panel(origin: Mapping[str, Any], downloads: Path) -> Panel:
    """`downloads` holds the files that `origin` needs downloaded."""
    panel = _one_study(origin, downloads)
    if "test" not in origin:
        return panel
    from chemocast.data.across import across_studies  # here and below: a job imports only its own loader

    return across_studies(panel, _one_study(origin["test"], downloads), downloads / GENE_IDS)


def _one_study(origin: Mapping[str, Any], downloads: Path) -> Panel:
    if origin.get("source") == "example":
        return example(**{**EXAMPLE_SHAPE, **origin.get("size", {})})
    if "source" in origin:
        panel: Panel = resolve_name(PUBLIC_SETS[origin["source"]].loader)(downloads)
        return panel
    from chemocast.data.reader.panel import read_panel

    places = {key: origin[key] for key in FILE_KEYS if key in origin}
    files = {key: downloads / download_name(place) if is_url(place) else Path(place) for key, place in places.items()}
    return read_panel(**files, **{key: origin[key] for key in asdict(Options()) if key in origin})
