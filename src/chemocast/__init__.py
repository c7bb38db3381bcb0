"""Predict the drug response of cancer cell lines from expression data."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from chemocast.clustering.consensus import consensus_path
    from chemocast.clustering.estimator import PMedian
    from chemocast.forest.estimator import MultivariateForest
    from chemocast.forest.relief import rrelieff
    from chemocast.kernel.estimators import KBMTL
    from chemocast.network.model import ClusterNetwork

__all__ = ["KBMTL", "ClusterNetwork", "MultivariateForest", "PMedian", "consensus_path", "rrelieff"]

# Imported on first use, so that planning a workflow loads neither numba nor scikit-learn.
_HOMES = {
    "KBMTL": "kernel.estimators",
    "ClusterNetwork": "network.model",
    "MultivariateForest": "forest.estimator",
    "PMedian": "clustering.estimator",
    "consensus_path": "clustering.consensus",
    "rrelieff": "forest.relief",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'chemocast' has no attribute {name!r}")
    return getattr(import_module(f"chemocast.{_HOMES[name]}"), name)
