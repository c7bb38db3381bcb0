"""The papers' own readings, where they differ from the sound protocol. None is ever a default."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from chemocast.evaluation.registry import METHODS, Method

SOUND, PAPER = "sound", "paper"
SUBSAMPLES = "subsamples"  # stands in for a reading: random parts of the panel take the place of folds


class Reading(NamedTuple):
    """One choice that a paper made, the kind of prediction that it concerns, and whose fit it changes."""

    description: str
    concerns: str
    changes: Callable[[Method], bool]


READINGS = {
    "voted_genes": Reading("genes voted over all folds", "classes", lambda method: method.kind == "clustering"),
    "best_on_test": Reading("mu and alpha picked by test accuracy", "classes", lambda method: False),
    "scored_imputations": Reading("missing responses filled and scored", "classes", lambda method: True),
    "full_table": Reading("full table of the gene levels", "classes", lambda method: method.kind == "clustering"),
    "whole_matrix": Reading("one cut over the whole drug matrix", "classes", lambda method: True),
    "relieff_all_rows": Reading("RReliefF before the folds", "values", lambda method: "selections" in method.settings),
    "first_300": Reading("only the first 300 lines", "values", lambda method: True),
}


def protocols(readings: Iterable[str]) -> dict[str, tuple[str, ...]]:
    """The sound protocol, each reading alone, and "paper": all that the paper states, together.

    `whole_matrix` is a guess at how its majority baseline came about, so it is not part of "paper".
    """
    named: dict[str, tuple[str, ...]] = {SOUND: (), **{f"{PAPER}_{name}": (name,) for name in readings}}
    stated = tuple(name for name in readings if name != "whole_matrix")
    return {**named, PAPER: stated} if stated else named


def describe(protocol: str) -> str:
    """A protocol's name in words."""
    if protocol in (SOUND, PAPER):
        return {SOUND: "sound protocol", PAPER: "all the paper's readings"}[protocol]
    return READINGS[protocol.removeprefix(f"{PAPER}_")].description


def effective(readings: Iterable[str], method: str) -> tuple[str, ...]:
    """The readings that change this method's fit. Protocols that agree on them share one fit."""
    entry = METHODS[method]
    return tuple(sorted(r for r in readings if READINGS[r].concerns == entry.predicts and READINGS[r].changes(entry)))


def refits(readings: Iterable[str], method: str) -> list[tuple[str, ...]]:
    """The distinct fits that a method needs beside its sound one."""
    return sorted({effective(chosen, method) for chosen in protocols(readings).values()} - {()})
