"""Every method, by import string, so that planning a workflow imports none of them."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

from chemocast import limits
from chemocast.errors import InputError

Schemas = Mapping[str, Mapping[str, Any]]


class Method(NamedTuple):
    """A function `(fold, **settings)`, and what planning needs to know of it.

    A clustering returns a list of `Clustering`, which the Bayesian network turns into drug classes.
    A classifier returns a list of `Fit` with drug classes, and a regressor one with responses.
    """

    function: str
    kind: Literal["clustering", "classifier", "regressor"]
    label: str
    settings: Schemas = MappingProxyType({})  # a JSON Schema with a default for each
    # A rough time for one fold on one core, from the numbers of samples, genes and drugs.
    seconds: Callable[[int, int, int], float] = lambda n, p, d: n * p / 1e8
    # By what its settings multiply that time.
    effort: Callable[[Mapping[str, Any], int, int], float] = lambda settings, n, p: 1
    max_samples: int = 20_000
    matrices: int = 12  # how many samples-by-samples matrices it holds at once
    threaded: bool = False

    @property
    def predicts(self) -> str:
        """Either "classes" or "values"."""
        return "values" if self.kind == "regressor" else "classes"


def _count(default: int) -> dict[str, Any]:
    return {"type": "integer", "minimum": 1, "default": default}


def _positive(default: float) -> dict[str, Any]:
    return {"type": "number", "exclusiveMinimum": 0, "default": default}


def _some(*choices: str, default: int = 1) -> dict[str, Any]:
    schema = {"type": "array", "items": {"enum": list(choices)}, "minItems": 1, "uniqueItems": True}
    return {**schema, "default": list(choices[:default])}


def _ridge_seconds(n: int, p: int, d: int) -> float:
    return n * n * (n * d + p / 10) / 8e9


def _forest_effort(settings: Mapping[str, Any], n: int, p: int) -> float:
    forests = len(settings["selections"]) * {"grid": 8, "pareto": 4}.get(settings.get("alpha", 1), 1)
    thresholds = max(min(settings.get("max_thresholds", 16) or n, n / 8), 16)  # most nodes are far smaller than n
    return float(forests * settings["n_estimators"] / 150 * min(settings["max_features"], p) / 10 * thresholds / 16)


# Settings of the steps that several methods share.
STEPS: dict[str, Schemas] = {
    "network": {
        "clusters": {"anyOf": [{"type": "integer", "minimum": 2}, {"enum": ["auto"]}], "default": 9},
        "genes": _count(10),
        "cutoff": _positive(0.86),
        "selections": _some("ig", "cfs", default=2),
    },
    "relieff": {"genes": _count(500), "neighbours": _count(10)},
}

_EXACT = {"max_nodes": _count(20_000)}
_CONSENSUS: dict[str, Any] = {
    "settings": {**_EXACT, "step": _positive(0.1)},
    "seconds": lambda n, p, d: 0.05 + n * n / 2e5,
    "max_samples": limits.P_MEDIAN,
}
_STARTS = {"starts": _count(50)}
_SELECTIONS = {"selections": _some("relieff", "none")}
_FOREST = {**_SELECTIONS, "n_estimators": _count(150), "max_features": _count(10), "min_samples_leaf": _count(5)}
_COPULA: Schemas = {
    "alpha": {"anyOf": [{"type": "number", "minimum": 0}, {"enum": ["grid", "pareto"]}], "default": "grid"},
    "max_thresholds": {"type": ["integer", "null"], "minimum": 1, "default": 16},
}
_FOREST_NEEDS: dict[str, Any] = {"effort": _forest_effort, "matrices": 0, "threaded": True}
_MULTITASK: dict[str, Any] = {
    "seconds": lambda n, p, d: 0.02 + d * (1e-4 + n / 1.5e5) + n * n * (n + p) / 1.5e10,
    "max_samples": limits.MULTITASK_KERNEL,
    "matrices": 7,
    "threaded": True,
}
_IN = "chemocast.evaluation.methods."

# In a comparison, the later method is set against the earlier, so the floors come first.
METHODS = {
    "majority": Method(_IN + "floors:majority", "classifier", "Majority class", matrices=0),
    "naive_bayes": Method(
        _IN + "classifiers:naive_bayes", "classifier", "Naive Bayes", seconds=lambda n, p, d: (n + 100) * p * d / 3e9
    ),
    "tree": Method(
        _IN + "classifiers:tree",
        "classifier",
        "Decision tree",
        seconds=lambda n, p, d: n * n * p * d / 1.5e10,
        max_samples=1500,
    ),
    "nearest_neighbour": Method(_IN + "classifiers:nearest_neighbour", "classifier", "1-NN"),
    "svm": Method(
        _IN + "classifiers:svm",
        "classifier",
        "Linear SVM",
        {"cost": _positive(1.0)},
        seconds=lambda n, p, d: n * n * d / 5e7,
        max_samples=5000,
    ),
    "kmeans": Method(_IN + "clusterings:kmeans", "clustering", "k-Means", _STARTS, max_samples=5000),
    "relational_kmeans": Method(
        _IN + "clusterings:relational_kmeans", "clustering", "Relational k-Means", _STARTS, max_samples=5000
    ),
    "stvq": Method(
        _IN + "clusterings:stvq", "clustering", "STVQ", seconds=lambda n, p, d: n * n / 25_000, max_samples=1500
    ),
    "dclustering": Method(_IN + "clusterings:dclustering", "clustering", "D-Clustering", _STARTS, max_samples=3000),
    "pmedian": Method(_IN + "medians:pmedian", "clustering", "p-Median", _EXACT, max_samples=limits.P_MEDIAN),
    "consensus_gd": Method(_IN + "medians:genes_first", "clustering", "Consensus g-d", **_CONSENSUS),
    "consensus_dg": Method(_IN + "medians:drugs_first", "clustering", "Consensus d-g", **_CONSENSUS),
    "multitask_classes": Method(
        _IN + "kernels:multitask_classes", "classifier", "Multitask kernel (ours)", **_MULTITASK
    ),
    "mean": Method(_IN + "floors:mean", "regressor", "Training mean", matrices=0),
    "tissue_mean": Method(_IN + "floors:tissue_mean", "regressor", "Tissue mean", matrices=0),
    "ridge": Method(_IN + "kernels:ridge", "regressor", "Ridge", seconds=_ridge_seconds, max_samples=3000),
    "kernel_ridge": Method(
        _IN + "kernels:kernel_ridge", "regressor", "Kernel ridge", seconds=_ridge_seconds, max_samples=3000
    ),
    "elastic_net": Method(
        _IN + "general:elastic_net",
        "regressor",
        "Elastic net",
        {"l1_ratio": {**_positive(0.5), "maximum": 1}},
        seconds=lambda n, p, d: d * (0.02 + n * p / 2e6),
        max_samples=5000,
        matrices=0,
    ),
    "boosting": Method(
        _IN + "general:boosting",
        "regressor",
        "Gradient boosting",
        {"genes": _count(500), "n_estimators": _count(150), "learning_rate": _positive(0.04), "max_depth": _count(3)},
        seconds=lambda n, p, d: d * (0.05 + n * min(p, 500) / 3e5),
        matrices=0,
    ),
    "kbmtl": Method(
        _IN + "kernels:kbmtl",
        "regressor",
        "KBMTL",
        {
            **_SELECTIONS,
            "n_components": _count(20),
            "n_iterations": _count(200),
            "tolerance": {"type": "number", "minimum": 0, "maximum": 0.1, "default": 0.02},
        },
        seconds=lambda n, p, d: 0.6 + n**3 / 1e9 + n * d / 2e4,
        effort=lambda settings, n, p: settings["n_components"] * settings["n_iterations"] / 4000,
        matrices=50,
        max_samples=limits.KBMTL,
    ),
    "rf": Method(
        _IN + "forests:rf",
        "regressor",
        "RF",
        {**_FOREST, "selections": _some("relieff", "relieff_own", "none")},
        seconds=lambda n, p, d: n * (d / 2e4 + p / 2e8),
        **_FOREST_NEEDS,
    ),
    "vmrf": Method(
        _IN + "forests:vmrf",
        "regressor",
        "VMRF",
        _FOREST,
        seconds=lambda n, p, d: n * (3e-5 + d / 5e4 + p / 2e8),
        **_FOREST_NEEDS,
    ),
    "cmrf": Method(
        _IN + "forests:cmrf",
        "regressor",
        "CMRF",
        {**_FOREST, **_COPULA},
        seconds=lambda n, p, d: n * ((1e-4 if d <= 2 else 5e-4) + d / 6e4 + p / 2e8),
        **_FOREST_NEEDS,
    ),
    "multitask_kernel": Method(_IN + "kernels:multitask_kernel", "regressor", "Multitask kernel (ours)", **_MULTITASK),
}
FLOORS = {"classes": "majority", "values": "mean"}


def settings_for(method: str, *overrides: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
    """The settings of a method and of the shared steps that it uses: defaults, then each of `overrides`."""

    def merged(name: str, schemas: Schemas) -> dict[str, Any]:
        values = {key: schema["default"] for key, schema in schemas.items()}
        for override in overrides:
            values.update(override.get(name, {}))
        return values

    settings = {method: merged(method, METHODS[method].settings)}
    if METHODS[method].kind == "clustering":
        settings["network"] = merged("network", STEPS["network"])
    if any(selection.startswith("relieff") for selection in settings[method].get("selections", ())):
        settings["relieff"] = merged("relieff", STEPS["relieff"])
    return settings


def check_size(name: str, n_samples: int, data: str) -> None:
    """Refuse a method that would take too long or too much memory on `data`, and name those that fit."""
    method = METHODS[name]
    if n_samples > method.max_samples:
        fit = [
            n for n, other in METHODS.items() if other.predicts == method.predicts and n_samples <= other.max_samples
        ]
        raise InputError(
            f"{name} takes at most {method.max_samples} samples, and {data} has {n_samples}. "
            f"Methods that fit: {', '.join(fit) or 'none; use fewer samples'}"
        )
