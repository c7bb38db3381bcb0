"""Match sample names between tables that spell them differently, without ever merging two lines."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable

from chemocast.data.reader.options import plain

# Pairs of different lines that differ only in punctuation: TT and T-T, KM-H2 and KMH-2.
_HOMONYMS = {"tt", "kmh2"}
_TISSUES = (
    "adrenal cortex|autonomic ganglia|biliary tract|bladder|blood|bone|brain|breast|central nervous system|cervix|cns"
    "|colon|colorectal|endometrium|o?esophagus|eye|fibroblast|ha?ematopoietic and lymphoid tissue|kidney"
    "|large intestine|leuka?emia|liver|lung|lymphoma|melanoma|ovarian|ovary|pancreas|placenta|pleura|prostate|renal"
    "|salivary gland|skin|small intestine|soft tissue|stomach|testis|thyroid|upper aerodigestive tract"
    "|urinary tract|uterus"
)
_SUFFIX = re.compile(rf"(?<=\w)[\W_]+({_TISSUES.replace(' ', '[_. ]')})\)?$", re.IGNORECASE)
_PREFIX = re.compile(r"^(X|DATA\.)(?=\d)")  # R's before a digit, and GDSC's before a COSMIC id


def _spaced(name: str) -> str:
    return re.sub(r"[\W_]+", " ", name.casefold()).strip()


def _key(name: str) -> str:
    return _spaced(name) if plain(name) in _HOMONYMS else plain(name)


def _unprefixed(name: str) -> str:
    return _key(_PREFIX.sub("", name))


def loosest(name: str) -> str:
    """What is left of a name without case, punctuation, prefix and tissue."""
    return _unprefixed(_SUFFIX.sub("", name))


# From the strictest to the loosest. A tissue is cut from one side only: TT_THYROID is not TT_OESOPHAGUS.
_RULES: list[tuple[Callable[[str], str], Callable[[str], str]]] = [
    *((rule, rule) for rule in (str, str.casefold, _spaced, _key, _unprefixed)),
    (loosest, _unprefixed),
    (_unprefixed, loosest),
]


def match(first: Iterable[str], second: Iterable[str]) -> tuple[dict[str, str], list[str]]:
    """Each name of `first` with its one partner in `second`, and the names that could have several."""
    left = [list(dict.fromkeys(name for name in names if name)) for names in (first, second)]
    pairs: dict[str, str] = {}
    doubtful: dict[str, None] = {}
    for rules in _RULES:
        ours, theirs = (_grouped(names, rule) for names, rule in zip(left, rules, strict=True))
        for key in [key for key in ours if key and key in theirs]:
            if len(ours[key]) == len(theirs[key]) == 1:
                pairs[ours[key][0]] = theirs[key][0]
            else:
                doubtful |= dict.fromkeys(ours[key] + theirs[key])
        taken = set(pairs.values())
        left = [
            [name for name in left[0] if name not in pairs and name not in doubtful],
            [name for name in left[1] if name not in taken and name not in doubtful],
        ]
    return pairs, list(doubtful)


def overlap(first: set[str], second: set[str]) -> float:
    """The share of all the keys that both sets have."""
    return len(first & second - {""}) / max(len(first | second), 1)


def _grouped(names: list[str], rule: Callable[[str], str]) -> dict[str, list[str]]:
    groups = defaultdict(list)
    for name in names:
        groups[rule(name)].append(name)
    return groups
