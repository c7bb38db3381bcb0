"""The network of a whole panel, with nothing held out: to show, to export, or to predict new samples with."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd

from chemocast.arrays import standardiser
from chemocast.data.panel import Panel
from chemocast.errors import InputError
from chemocast.evaluation import shared
from chemocast.evaluation.fold import Fit
from chemocast.evaluation.networks import Networks
from chemocast.evaluation.registry import METHODS
from chemocast.evaluation.run import fit_fold
from chemocast.evaluation.tasks import whole_fold
from chemocast.network.discretise import DRUG_CLASSES
from chemocast.network.model import ClusterNetwork

SHOWN_DRUGS = 30


@dataclass(frozen=True)
class WholeNetwork:
    """`genes` are the columns of `panel` that the network reads."""

    panel: Panel
    network: ClusterNetwork
    genes: np.ndarray
    result: Fit

    @classmethod
    def fit(
        cls, panel: Panel, method: str, settings: Mapping[str, Any], seed: int, selection: str, setting: str = ""
    ) -> Self:
        """Cluster with `method`. Without a `setting`, a sweep gives its chosen member."""
        if METHODS[method].kind != "clustering":
            raise InputError(f"{method} is not a clustering, so it has no network")
        fold = whole_fold(panel, seed)
        fold.shared |= shared.distances(fold.train)
        fits = fit_fold(fold, method, {**settings, "network": {**settings["network"], "selections": [selection]}})
        by_setting = {"": fits[-1], **{fit.setting: fit for fit in fits}}
        if setting not in by_setting:
            raise InputError(f"{method} has no setting {setting!r} here, only {[fit.setting for fit in fits]}")
        details = by_setting[setting].details
        network = Networks(fold, settings["network"]).network(details["labels"], details["genes"])
        return cls(fold.train, network, details["genes"], by_setting[setting])

    def to_bif(self) -> str:
        """The network as text. BIF allows few characters in a name, so each has its kind and number in front."""
        from pgmpy.readwrite import BIFWriter  # takes seconds to import

        genes, drugs = (
            [f"{kind}{number}_{re.sub('[^A-Za-z0-9]', '_', name)}" for number, name in enumerate(names, 1)]
            for kind, names in (("gene", self.panel.gene_labels[self.genes]), ("drug", self.panel.drugs))
        )
        return str(BIFWriter(self.network.to_pgmpy(genes, drugs)))


def describe_clusters(panel: Panel, method: str, settings: Mapping[str, Any], seed: int) -> dict[str, pd.DataFrame]:
    """Each sample's cluster, and the genes and drugs that set the clusters apart."""
    whole = WholeNetwork.fit(panel, method, settings, seed, settings["network"]["selections"][0])
    panel, labels, details = whole.panel, whole.network.labels, whole.result.details
    members = pd.DataFrame({"sample": panel.samples, "cluster": labels + 1, "method": method})
    members = members.assign(step=details.get("chosen", np.nan), gap=details["gap"])
    if panel.tissues is not None:
        members.insert(1, "tissue", panel.tissues)

    def scores(values: np.ndarray, names: np.ndarray) -> pd.DataFrame:
        centre, factor = standardiser(values)
        return pd.DataFrame(((values - centre) * factor).T, names).rename(columns=str)

    drugs = scores(panel.sensitivity, panel.drugs)
    # Each cluster in turn names the drug that sets it furthest apart, so that no one cluster takes every row.
    apart = drugs.T.fillna(0).groupby(labels).sum().abs().round(9).to_numpy()
    top = pd.unique(np.argsort(-apart, axis=1, kind="stable").T.ravel())[:SHOWN_DRUGS]
    tables = pd.DataFrame(whole.network.drug_tables[DRUG_CLASSES.index("sensitive")].T, panel.drugs).rename(columns=str)
    return {
        "members": members,
        "gene_scores": scores(panel.features[:, whole.genes], panel.gene_labels[whole.genes]),
        "drug_scores": drugs.iloc[top],
        "sensitive": tables.iloc[np.append(top, np.setdiff1d(np.arange(len(tables)), top))],
    }
