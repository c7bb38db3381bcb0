"""The threads, memory and time that a job asks for, from the size of its data."""

from math import ceil
from typing import NamedTuple

from chemocast.evaluation.registry import METHODS
from chemocast.study.dataset import JOB_SECONDS, Dataset, Shape

BASE_MB = 700  # Python, the libraries, and compiling a kernel


class Request(NamedTuple):
    """What a first attempt needs. Each retry asks for twice the memory and time of the last."""

    megabytes: float
    seconds: float
    threads: int = 1

    def mem_mb(self, attempt: int) -> int:
        """Memory in megabytes."""
        return ceil(BASE_MB + self.megabytes) * 2 ** (attempt - 1)

    def runtime(self, attempt: int) -> int:
        """Time in minutes, with room for a much slower machine."""
        return ceil(10 + 10 * self.seconds / 60) * 2 ** (attempt - 1)


def for_panel(shape: Shape, copies: float = 4, matrices: int = 0) -> Request:
    """A job that holds a few double-precision copies of the panel, and some samples-by-samples matrices."""
    cells = shape.samples * (shape.genes + shape.drugs)
    return Request(8 * (copies * cells + matrices * shape.samples**2) / 1e6, cells / 1e6)


def for_files(megabytes: float) -> Request:
    """Reading files, which may be compressed, into a panel."""
    return Request(500 + 25 * megabytes, megabytes / 2)


def for_shared(dataset: Dataset, step: str, part: str, shape: Shape) -> Request:
    """Distances or RReliefF for all folds."""
    folds, pairs = dataset.folds(part, shape), shape.samples**2
    matrices = 3 * folds * len(dataset.config["drug_sets"]) + 3 if step == "network" else 6
    seconds = folds * pairs * shape.genes * (1 if step == "network" else 1 + shape.drugs / 4) / 2e10
    return Request(for_panel(shape, matrices=matrices).megabytes, seconds)


def for_fit(dataset: Dataset, method: str, part: str, blocks: int, shape: Shape) -> Request:
    """One block of folds. Only a long job is worth more than one thread."""
    entry, seconds = METHODS[method], dataset.seconds(method, part, shape) / blocks
    kept = _prediction_mb(dataset, method, shape) * 4 * (1 if part == "readings" else 1 / blocks)
    threads = 4 if entry.threaded and seconds > 2 * JOB_SECONDS else 1
    return Request(for_panel(shape, matrices=entry.matrices).megabytes + kept, seconds, threads)


def for_scoring(dataset: Dataset, shape: Shape) -> Request:
    """All of a data set's predictions at once."""
    predictions = sum(_prediction_mb(dataset, method, shape) for method in dataset.methods)
    return Request(for_panel(shape, 2).megabytes + 5 * predictions, predictions / 5)


def _prediction_mb(dataset: Dataset, method: str, shape: Shape) -> float:
    variants = 20 if METHODS[method].kind == "clustering" else 3
    runs = sum(len(readings) for part, readings in dataset.parts(method).items() if part != "subsamples")
    drugs = sum(len(drug_set.get("drugs", ())) or shape.drugs for drug_set in dataset.drug_sets([method]).values())
    return 8 * shape.samples * dataset.config["split"]["repeats"] * drugs * variants * runs / 1e6
