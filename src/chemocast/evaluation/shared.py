"""Work that several methods of a fold need, done once before them."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from chemocast.arrays import column_means, fill_gaps, varies
from chemocast.clustering.distance import correlation_distance
from chemocast.data.panel import Panel
from chemocast.errors import InputError
from chemocast.evaluation.tasks import Task
from chemocast.files import read_archive, write_archive


def distances(train: Panel) -> dict[str, np.ndarray]:
    """Between training samples in gene space, in drug space, and with both profiles joined end to end."""
    spaces = {"gene": train.features, "drug": fill_gaps(train.response, column_means(train.response))}
    for space, profiles in spaces.items():
        flat = ~varies(profiles.T)
        if flat.any():
            raise InputError(
                f"sample {str(train.samples[flat][0])!r} has the same value for every {space}, so it has no "
                "correlation with the others; remove it, or leave out the clustering methods"
            )
    spaces["joint"] = np.hstack(list(spaces.values()))
    return {space: correlation_distance(profiles) for space, profiles in spaces.items()}


def relieff_ranking(panel: Panel, genes: int, neighbours: int) -> np.ndarray:
    """Each drug's best genes."""
    from chemocast.forest.relief import best_features, rrelieff  # most jobs need no numba

    features = fill_gaps(panel.features, column_means(panel.features))
    return best_features(rrelieff(features, panel.response, neighbours), genes)


def compute(step: str, task: Task, settings: Mapping[str, Any], folds: range) -> Iterator[dict[str, np.ndarray]]:
    """The input that the step "network" or "relieff" gives each of those folds."""

    @cache
    def on_all_rows(*drugs: int) -> np.ndarray:
        return relieff_ranking(task.panel.with_drugs(np.array(drugs)), **settings)

    for index in folds:
        if step == "network":
            yield distances(task.fold(index).train)
        elif "relieff_all_rows" in task.readings:
            yield {"ranking": on_all_rows(*task.predictable(index))}
        else:
            yield {"ranking": relieff_ranking(task.fold(index).train, **settings)}


def store(path: str | Path, step: str, tasks: Iterable[Task], settings: Mapping[str, Any]) -> None:
    """Compute a step for every fold of every task."""
    arrays = {}
    for task in tasks:
        for index, computed in enumerate(compute(step, task, settings, range(len(task.tests)))):
            arrays.update({_prefix(task, index) + name: array for name, array in computed.items()})
    write_archive(path, {}, arrays)


def load(path: str | Path, task: Task, index: int) -> dict[str, np.ndarray]:
    """What `store` computed for one fold."""
    return read_archive(path, _prefix(task, index))[1]


def _prefix(task: Task, index: int) -> str:
    return f"{task.drug_set.encode().hex()}/{'+'.join(task.readings)}/{index}/"
