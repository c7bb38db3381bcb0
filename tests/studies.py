"""Small studies that run in this process, the way the workflow's jobs run them."""

import pandas as pd

from chemocast.data.example import example
from chemocast.evaluation.fits import carry_forward
from chemocast.evaluation.protocols import refits
from chemocast.evaluation.registry import METHODS, settings_for
from chemocast.evaluation.run import Runner
from chemocast.evaluation.scoring import score_dataset
from chemocast.evaluation.tasks import make_tasks

QUICK = {
    "network": {"clusters": 3, "genes": 4},
    "relieff": {"genes": 6},
    "kbmtl": {"n_components": 3, "n_iterations": 20},
    **{forest: {"n_estimators": 15} for forest in ("rf", "vmrf", "cmrf")},
}


def small_panel(samples=40, genes=30, drugs=6, seed=0):
    return example(samples, genes, drugs, seed)


def design(readings=(), **split):
    split = {"kind": "k_fold", "folds": 4, "repeats": 1, "test_share": 0.3, **split}
    return {"drug_sets": {"all": {}}, "split": split, "seed": 0, "subsamples": 0, "runs": [()], "readings": readings}


def fits_of(panel, method, plan, settings=QUICK):
    """The sound fits of a method, and its refits under the plan's readings."""
    settings = settings_for(method, settings)
    sound = carry_forward(Runner(method, settings).table(make_tasks(panel, plan)))
    runner = Runner(method, settings, sound=sound if METHODS[method].kind == "clustering" else None)
    again = runner.table(make_tasks(panel, {**plan, "runs": refits(plan["readings"], method)}))
    return pd.concat([sound, again]).sort_values("fold", kind="stable")


def evaluate(panel, methods, plan=None, settings=QUICK):
    plan = plan or design()
    return score_dataset(panel, plan, pd.concat([fits_of(panel, method, plan, settings) for method in methods]))
