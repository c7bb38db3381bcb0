"""Tell numbers from missing values and from text, whichever way the decimals are written."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from chemocast.data.reader.options import option
from chemocast.errors import InputError

EMPTY, MISSING, NUMBER, TEXT = range(4)

_MISSING = [
    *("na", "n/a", "n.a.", "n.a", "<na>", "nan", "-nan", "null", "none", "nil", "missing", "nd", "n.d.", "n.d", "n/d"),
    *("not available", "not tested", "nt", "-", "--", "---", "\u2013", "\u2014", ".", "?", "\\n"),
    *("#n/a", "#na", "#num!", "#div/0!", "#value!", "#null!"),
]
_PLAIN = r"^[+-]?((\d+\.?\d*|\.\d+)([eE][+-]?\d+)?|(?i:inf|infinity))$"


def _written(point: str, thousands: str) -> str:
    whole = rf"(\d+|[1-9]\d{{0,2}}([{thousands} '\x{{a0}}\x{{202f}}\x{{2019}}]\d{{3}})+)"
    return rf"^[+\x{{2212}}-]?(({whole}([{point}]\d*)?|[{point}]\d+)([eE][+\x{{2212}}-]?\d+)?|(?i:inf|infinity))$"


_CONVENTIONS = {"point": _written(".", ","), "comma": _written(",", ".")}


def classify(cells: pa.ChunkedArray, path: Path, decimal: str | None, separator: str) -> tuple[np.ndarray, np.ndarray]:
    """Each cell's kind, and its value if it is a number (otherwise NaN)."""
    plain = pc.match_substring_regex(cells, _PLAIN)
    numbers = pc.cast(pc.if_else(plain, cells, None), pa.float64()).to_numpy().copy()
    is_number = plain.to_numpy().copy()
    others, odd = np.flatnonzero(~is_number), cells.filter(pc.invert(plain))
    doubtful = separator == ";" or any(_matches(odd, pattern).any() for pattern in _CONVENTIONS.values())
    if doubtful:
        decimal = _convention(cells, path, decimal)
        is_number = _matches(cells, _CONVENTIONS[decimal])
        text = pc.replace_substring(cells.filter(is_number), "\u2212", "-")
        text = pc.replace_substring_regex(text, r"[^\w+\-,]" if decimal == "comma" else r"[^\w+\-.]", "")
        numbers[:] = np.nan
        numbers[is_number] = pc.cast(pc.replace_substring(text, ",", "."), pa.float64()).to_numpy()
    kinds = np.full(len(cells), TEXT, np.int8)
    kinds[others[pc.is_in(pc.utf8_lower(odd), pa.array(_MISSING, odd.type)).to_numpy()]] = MISSING
    kinds[others[pc.equal(odd, "").to_numpy()]] = EMPTY
    kinds[is_number] = NUMBER
    return kinds, numbers


def _convention(cells: pa.ChunkedArray, path: Path, stated: str | None) -> str:
    """The one under which more cells are numbers. 1,234 and 1.234 are numbers under both; then it is `stated`."""
    point, comma = (_matches(cells, pattern) for pattern in _CONVENTIONS.values())
    if point.sum() != comma.sum():
        return "point" if point.sum() > comma.sum() else "comma"
    marked = pc.match_substring_regex(cells.filter(point | comma), "[.,]")
    if stated or not pc.any(marked).as_py():
        return stated or "point"
    example = cells.filter(point | comma).filter(marked)[0].as_py()
    raise InputError(f"{path}: cannot tell whether {example} has decimals; say with {option('decimal', 'point|comma')}")


def _matches(cells: pa.ChunkedArray, pattern: str) -> np.ndarray:
    return np.asarray(pc.match_substring_regex(cells, pattern).to_numpy(), bool)
