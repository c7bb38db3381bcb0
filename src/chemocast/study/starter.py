"""The first config for a lab's own files."""

import json
from collections.abc import Mapping

import numpy as np

from chemocast.arrays import column_means, varies
from chemocast.data.panel import Panel
from chemocast.evaluation.registry import METHODS, STEPS

_TEMPLATE = """\
# Run this study with: chemocast run {file}
# Paths are relative to this file. config/README.md in chemocast explains every key.
datasets:
  screen:
{origin}

    # Also: {others}.
    methods: [{methods}]

    # Other kinds: leave_one_out, hold_out, by_tissue, by_group, across_studies.
    split: {{kind: k_fold, folds: 5, repeats: 1}}
{network}
    # To study some drugs on their own:
    # drug_sets:
    #   my_pair: {{drugs: {pair}}}
"""
_NETWORK = """
    # How many clusters the network has: a number, or auto to choose it within each fold.
    settings:
      network: {clusters: auto}
"""


def starter_config(panel: Panel, origin: Mapping[str, str], file: str) -> str:
    """A short, commented config with methods that suit the panel."""
    wanted = ["mean", *["tissue_mean"] * (panel.shape["tissues"] > 1), "kernel_ridge", "rf", "multitask_kernel"]
    wanted += ["majority", "consensus_dg"] * _suits_network(panel)
    methods = [name for name in wanted if len(panel.samples) <= METHODS[name].max_samples]
    others = [name for name in METHODS if name not in methods]
    lines = [", ".join(others[start : start + 7]) for start in range(0, len(others), 7)]
    return _TEMPLATE.format(
        file=file if file.isprintable() else "FILE",
        origin="\n".join(f"    {key}: {_quoted(value)}" for key, value in origin.items()),
        others=",\n    # ".join(lines),
        methods=", ".join(methods),
        network=_NETWORK * ("consensus_dg" in methods),
        pair=_quoted(panel.drugs[:2].tolist()),
    )


def _quoted(value: object) -> str:
    """JSON is YAML, and keeps any name as text on one line."""
    return "".join(c if c.isprintable() else f"\\U{ord(c):08x}" for c in json.dumps(value, ensure_ascii=False))


def _suits_network(panel: Panel) -> bool:
    """It needs profiles that vary within each sample, and enough genes that cross its cut-off in any fold."""
    network = STEPS["network"]
    crossing = (np.abs(panel.features - column_means(panel.features)) > network["cutoff"]["default"]).sum(axis=0)
    profiles = varies(panel.features.T).all() and varies(panel.response.T).all()
    return bool(
        profiles
        and len(panel.drugs) >= 5
        and len(panel.samples) >= 20
        and (crossing >= 3).sum() >= 3 * network["genes"]["default"]
    )
