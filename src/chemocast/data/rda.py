"""Read R data files."""

import warnings
from pathlib import Path
from typing import Any

import rdata


def read_rda(path: Path) -> Any:
    """The one object in the file. The pinned files are old, and rdata warns about their harmless quirks."""
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        (content,) = rdata.read_rda(path).values()
    return content
