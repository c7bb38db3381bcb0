"""Make the panel that a data set's config describes."""

from collections.abc import Mapping
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from chemocast.data.example import example
from chemocast.data.panel import Panel
from chemocast.data.sources import EXAMPLE_SHAPE, PUBLIC_SETS


def load_panel(origin: Mapping[str, Any], downloads: Path) -> Panel:
    """`downloads` holds the public files that `origin` needs."""
    if origin["source"] == "example":
        return example(**{**EXAMPLE_SHAPE, **origin.get("size", {})})
    panel: Panel = resolve_name(PUBLIC_SETS[origin["source"]].loader)(downloads)
    return panel
