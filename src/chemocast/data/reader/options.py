"""What a user can say about their files. Each option is a config key and a command-line option."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from chemocast.errors import InputError

_PUNCTUATION = re.compile(r"[\W_]")
LAYOUTS = ("samples_in_rows", "samples_in_columns")
CHOICES = {
    "sensitive": ("low", "high"),
    "expression_layout": LAYOUTS,
    "response_layout": (*LAYOUTS, "long"),
    "decimal": ("point", "comma"),
    "scale": ("log", "linear"),
}


@dataclass(frozen=True)
class Options:
    """None means: work it out, and stop if the file leaves it open."""

    sensitive: str | None = None
    measure: str | None = None
    drug_column: str | None = None
    sample_column: str | None = None
    tissue_column: str | None = None
    group_column: str | None = None
    expression_layout: str | None = None
    response_layout: str | None = None
    expression_sheet: str | None = None
    response_sheet: str | None = None
    samples_sheet: str | None = None
    decimal: str | None = None
    scale: str | None = None

    @property
    def annotations(self) -> tuple[str, ...]:
        """The plain titles of the columns that are named as tissues or groups."""
        return tuple(plain(title) for title in (self.tissue_column, self.group_column) if title)

    def __post_init__(self) -> None:
        for name, allowed in CHOICES.items():
            if getattr(self, name) not in (None, *allowed):
                raise InputError(f"{name} must be one of {', '.join(allowed)}, not {getattr(self, name)!r}")


def plain(name: str) -> str:
    """A name without its case, spaces and punctuation."""
    return _PUNCTUATION.sub("", unicodedata.normalize("NFKC", name).casefold())


def option(name: str, values: str = "") -> str:
    """How a message names an option."""
    return f"{f'--{name}'.replace('_', '-')}{' ' * bool(values)}{values} (`{name}` in a config)"


def some(names: Iterable[object], most: int = 4) -> str:
    """A few of many names, for a message."""
    listed = [str(name) for name in names]
    return ", ".join(listed[:most]) + (f" and {len(listed) - most} more" if len(listed) > most else "")
