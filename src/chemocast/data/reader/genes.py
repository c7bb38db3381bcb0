"""Gene names as people write them."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from chemocast.data.reader.matrix import Labels
from chemocast.data.reader.options import plain, some

# Families whose old symbols a spreadsheet reads as dates: the month, the old stem, and today's.
_DATED = {"MAR": ("MARCH", "MARCHF"), "SEP": ("SEPT", "SEPTIN"), "DEC": ("DEC", "DELEC")}
_MONTHS = {3: "MAR", 9: "SEP", 12: "DEC"}
_RENAMED = {"SEP15": "SELENOF", "SEPTIN15": "SELENOF", "MARC1": "MTARC1", "MARC2": "MTARC2"} | {
    f"{old}{number}": f"{new}{number}" for old, new in _DATED.values() for number in range(1, 15)
}
_DAY_MONTH = re.compile(r"X?(\d\d?)[-. ](MAR|SEP|DEC)T?([-. ]\d{2,4})?|(?:(MAR|SEP|DEC)[-. ](\d\d?))")
_DECORATED = re.compile(r"(ENS[A-Z]*G\d+)\.\d+|(.+?)(?: \((?:\d+|ENSG[\d.]+)\)|\.\.\d+\.|\|\d+)")
_MANGLED_ID = re.compile(r"X?(\d+)(_AT)?")  # an Entrez id after R, or as the name of a probe set
_ISO_DATE = re.compile(r"\d{4}-(03|09|12)-(\d\d)([ T]00:00:00)?")


def _undated(name: str) -> str | None:
    if found := _DAY_MONTH.fullmatch(name.upper()):
        month, number = found[2] or found[4], int(found[1] or found[5])
    elif found := _ISO_DATE.fullmatch(name):
        month, number = _MONTHS[int(found[1])], int(found[2])
    else:
        return None
    return "SEP15" if (month, number) == ("SEP", 15) else f"{_DATED[month][0]}{number}"


def tidy_genes(names: Sequence[str]) -> tuple[list[str], list[str]]:
    """The symbol of `TP53 (7157)`, an Ensembl id without its version, and symbols back from dates.

    Returns the names, with "" for one that cannot be recovered, and notes.
    """
    tidy = [(found[1] or found[2]) if (found := _DECORATED.fullmatch(name)) else name for name in names]
    dates = {index: symbol for index, name in enumerate(tidy) if (symbol := _undated(name))}
    # MARC1 and MARCH1 both become 1-Mar, and likewise the second of each.
    twins = {s for s, count in Counter(dates.values()).items() if count > 1 and s in ("MARCH1", "MARCH2")}
    for index, symbol in dates.items():
        tidy[index] = "" if symbol in twins else symbol
    read, lost = [f"{names[i]} as {tidy[i]}" for i in dates if tidy[i]], [names[i] for i in dates if not tidy[i]]
    notes = [f"read dates as gene symbols: {some(read)}"] if read else []
    if lost:
        notes.append(f"left out {some(dict.fromkeys(lost))}, which two genes share")
    return ["" if name.upper() in ("NA", "NAN", "---", "?") else name for name in tidy], notes


def gene_key(name: str) -> str:
    """The same for every spelling of one id: in any case, renamed by HGNC, or mangled by R."""
    key = name.upper().replace(".", "-")
    return found[1] if (found := _MANGLED_ID.fullmatch(key)) else _RENAMED.get(key, key)


def id_kind(keys: Sequence[str]) -> str:
    """Whether most are "ensembl" ids, "entrez" ids, or else "symbol"."""
    kinds = Counter("ensembl" if key.startswith("ENSG") else "entrez" if key.isdigit() else "symbol" for key in keys)
    return kinds.most_common(1)[0][0] if kinds else "symbol"


def preferred_names(labels: Labels) -> list[str]:
    """A column of symbols if there is one, else the table's own names."""
    own = next(iter(labels.values()))
    for title, names in labels.items():
        if re.fullmatch("(gene|hgnc|hugo)?symbols?", plain(title)):
            return names
        # A GCT keeps symbols under Description, where other tables keep sentences.
        is_symbols = not any(" " in name for name in names[:200]) and len(set(names)) > 0.7 * len(names)
        if plain(title) in ("description", "genename") and is_symbols and re.search(r"_at$|^ENS|^\d+$", own[0]):
            return names
    return own


def merge_repeats(
    values: np.ndarray, names: Sequence[str], keys: Sequence[str]
) -> tuple[np.ndarray, list[str], list[str]]:
    """One column for each key, without the unnamed. Returns the values, their first names and their keys.

    A repeated gene gets its highest value in each sample, which is the same choice on any scale.
    """
    first: dict[str, int] = {}
    repeats = [(column, key) for column, key in enumerate(keys) if key and first.setdefault(key, column) != column]
    if len(first) == len(keys):
        return values, list(names), list(keys)
    merged, place = values[:, list(first.values())], {key: index for index, key in enumerate(first)}
    for column, key in repeats:
        merged[:, place[key]] = np.fmax(merged[:, place[key]], values[:, column])
    return merged, [names[column] for column in first.values()], list(first)
