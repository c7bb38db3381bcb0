"""The threads, memory and time that a job asks for, from the size of its data."""

from math import ceil
from typing import NamedTuple

from chemocast.evaluation.registry import METHODS, STEPS
from chemocast.papers.items import Analysis
from chemocast.study.dataset import JOB_SECONDS, Dataset, Shape

BASE_MB = 700  # Python, the libraries, and compiling a kernel
QUICK_SECONDS, QUICK_MB = 10, 1700  # the most that a job may ask of the machine that submits the others


class Request(NamedTuple):
    """What a first attempt needs. Each retry asks for twice the memory and time of the last."""

    megabytes: float
    seconds: float
    threads: int = 1

    @property
    def is_quick(self) -> bool:
        """Whether the job is too small to submit to a cluster."""
        return self.seconds < QUICK_SECONDS and self.mem_mb(1) < QUICK_MB

    def mem_mb(self, attempt: int) -> int:
        """Memory in megabytes."""
        return ceil(BASE_MB + self.megabytes) * 2 ** (attempt - 1)

    def runtime(self, attempt: int) -> int:
        """Time in minutes, with room for a much slower machine."""
        return ceil(10 + 10 * self.seconds / 60) * 2 ** (attempt - 1)


def for_loading(shape: Shape) -> Request:
    """Making a public or a generated panel."""
    return Request(_megabytes(shape, copies=5), shape.cells / 2e6)


def for_files(megabytes: float) -> Request:
    """Reading files, which may be compressed, into a panel."""
    return Request(500 + 25 * megabytes, megabytes / 2)


def for_shared(dataset: Dataset, step: str, part: str, shape: Shape) -> Request:
    """Distances or RReliefF for all folds."""
    folds, sizes = dataset.folds(part, shape), dataset.drug_counts(dataset.users(step), shape)
    matrices = 3 * folds * len(sizes) + 3 if step == "network" else 6
    each = sum(shape.samples / 2e10 + (drugs / 3e8 if step == "relieff" else 0) for drugs in sizes)
    return Request(_megabytes(shape, matrices=matrices), folds * shape.cells * each)


def for_all_shared(dataset: Dataset, shape: Shape) -> list[Request]:
    """Every shared step of a data set."""
    jobs = {(step, part) for step in STEPS for method in dataset.users(step) for part in dataset.parts(method)}
    return [for_shared(dataset, step, part, shape) for step, part in jobs]


def for_fit(dataset: Dataset, method: str, part: str, blocks: int, shape: Shape) -> Request:
    """One block of folds. Only a long job is worth more than one thread."""
    entry, seconds = METHODS[method], dataset.seconds(method, part, shape) / blocks
    kept = _prediction_mb(dataset, method, shape) * 4 * (1 if part == "readings" else 1 / blocks)
    threads = 4 if entry.threaded and seconds > 2 * JOB_SECONDS else 1
    return Request(_megabytes(shape, matrices=entry.matrices) + kept, seconds, threads)


def for_scoring(dataset: Dataset, shape: Shape) -> Request:
    """All of a data set's predictions at once."""
    predictions = sum(_prediction_mb(dataset, method, shape) for method in dataset.methods)
    return Request(_megabytes(shape, copies=1) + 5 * predictions, predictions / 50)


def for_describing(dataset: Dataset, shape: Shape) -> Request:
    """The markers of a whole panel, and its clusters if the study has any."""
    clustering = sum(METHODS[method].seconds(*shape[:3]) for method in dataset.users("network")[-1:])
    seconds = shape.cells * (shape.drugs + 100) / 2e9 + clustering
    return Request(_megabytes(shape, copies=2, matrices=12 if clustering else 0), seconds)


def for_analysis(analysis: Analysis) -> Request:
    """One of the papers' analyses, whose sizes are fixed."""
    return Request(500, analysis.seconds)


def _megabytes(shape: Shape, copies: float = 4, matrices: int = 0) -> float:
    """A few double-precision copies of the panel, and some samples-by-samples matrices."""
    return 8 * (copies * shape.cells + matrices * shape.samples**2) / 1e6


def _prediction_mb(dataset: Dataset, method: str, shape: Shape) -> float:
    variants = 20 if METHODS[method].kind == "clustering" else 3
    runs = sum(len(readings) for part, readings in dataset.parts(method).items() if part != "subsamples")
    drugs = sum(dataset.drug_counts([method], shape))
    return 8 * shape.samples * dataset.config["split"]["repeats"] * drugs * variants * runs / 1e6
