"""Predict the drug response of cancer cell lines from expression data."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from chemocast.clustering.consensus import consensus_path as consensus_path
    from chemocast.clustering.estimator import PMedian as PMedian
    from chemocast.data.panel import Panel as Panel
    from chemocast.data.reader.panel import read_panel as read_panel
    from chemocast.errors import InputError as InputError
    from chemocast.forest.estimator import MultivariateForest as MultivariateForest
    from chemocast.forest.relief import rrelieff as rrelieff
    from chemocast.kernel.estimators import KBMTL as KBMTL
    from chemocast.kernel.estimators import MultitaskKernelRegressor as MultitaskKernelRegressor
    from chemocast.models.model import Model as Model
    from chemocast.models.training import train as train
    from chemocast.network.model import ClusterNetwork as ClusterNetwork

# Imported on first use, so that planning a workflow loads neither numba nor scikit-learn.
_HOMES = {
    "InputError": "errors",
    "KBMTL": "kernel.estimators",
    "ClusterNetwork": "network.model",
    "Model": "models.model",
    "MultitaskKernelRegressor": "kernel.estimators",
    "MultivariateForest": "forest.estimator",
    "PMedian": "clustering.estimator",
    "Panel": "data.panel",
    "consensus_path": "clustering.consensus",
    "read_panel": "data.reader.panel",
    "rrelieff": "forest.relief",
    "train": "models.training",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'chemocast' has no attribute {name!r}")
    return getattr(import_module(f"chemocast.{_HOMES[name]}"), name)
