"""The multitask kernel model's gains, and its intervals' coverage. First run benchmarks/accuracy.yaml.

The model was designed on every third GDSC drug, counted from the first. Only the others are reported.
"""

import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import yaml
from timing import RESULTS, public

from chemocast import Panel, train
from chemocast.arrays import standardiser
from chemocast.data.download import fetch_for_user
from chemocast.data.gene_ids import translate
from chemocast.data.reader.genes import gene_key, merge_repeats
from chemocast.data.sources import GENE_IDS
from chemocast.evaluation.fits import read_fits
from chemocast.evaluation.fold import Fold
from chemocast.evaluation.jackknife import Estimate, leave_out_groups
from chemocast.evaluation.methods.kernels import kernel_ridge
from chemocast.evaluation.metrics import value_scores
from chemocast.evaluation.tasks import make_task
from chemocast.evaluation.truth import HeldOut, pool
from chemocast.study.plan import Study
from chemocast.tables import write_csv

CONFIG = Path(__file__).with_suffix(".yaml")
OURS = "multitask_kernel"
Scores = dict[str, tuple[np.ndarray, Estimate]]  # each method's drugs, and its correlations on them


def correlations(study: Study, key: str) -> tuple[Scores, HeldOut]:
    """Score the run's predictions again, keeping what pairs them drug by drug."""
    folder, scores = study.outdir / "work/datasets" / key, {}
    panel = Panel.load(folder / "panel.npz")
    for (drug_set, method), fits in read_fits(folder.glob("fits/*/*.parquet")).groupby(["drug_set", "method"]):
        task = make_task(panel, study.datasets[key].scoring, drug_set)
        held_out = pool(task, "values", leave_out_groups(len(panel.samples), 0))
        scores[method] = held_out.drugs, value_scores(held_out.truth, held_out.stack(fits.predictions))["pearson"]
    return scores, held_out


def gains(test: str, scores: Scores, reported: np.ndarray) -> Iterator[dict]:
    """Our mean correlation minus each rival's, on the reported drugs that the rival ran on."""
    for rival in sorted(scores.keys() - {OURS, "mean"}):
        drugs, means = np.intersect1d(scores[rival][0], reported), []
        for names, estimate in (scores[OURS], scores[rival]):
            keep = np.isin(names, drugs)
            means.append(Estimate(estimate.value[keep], estimate.shifts[:, keep], estimate.groups[keep]).mean())
        (low,), (high,) = (means[0] - means[1]).interval()
        ours, theirs = (mean.value[0] for mean in means)
        described = {"test": test, "rival": rival, "drugs": len(drugs)}
        yield {**described, "ours": ours, "theirs": theirs, "gain": ours - theirs, "low": low, "high": high}


def cohorts_z_scored(held_out: HeldOut) -> Estimate:
    """Kernel ridge after z-scoring each study by itself. It needs the whole test cohort, so it is no method of ours."""
    joined, gdsc, ccle = held_out.task.panel, public("gdsc"), public("ccle")
    keys = translate(
        ccle.genes.tolist(), [gene_key(gene) for gene in gdsc.genes], fetch_for_user([GENE_IDS]) / GENE_IDS
    )
    features, _, keys = merge_repeats(ccle.features, keys, keys)
    training = joined.with_samples(joined.groups == "train").with_drugs(np.flatnonzero(held_out.scored))
    cohorts = [
        pd.DataFrame(gdsc.features, gdsc.samples, gdsc.genes).loc[training.samples, joined.genes],
        pd.DataFrame(features, ccle.samples, keys).loc[
            joined.samples[joined.groups == "test"], list(map(gene_key, joined.genes))
        ],
    ]
    first, second = (
        (values - standardiser(values)[0]) * standardiser(values)[1] for values in map(np.asarray, cohorts)
    )
    (fit,) = kernel_ridge(Fold(replace(training, features=first), second))
    return value_scores(held_out.truth, fit.predictions)["pearson"]


def coverage() -> Iterator[dict]:
    """Train as `chemocast train` does on four fifths of the GDSC lines, and predict the rest."""
    gdsc, random = public("gdsc"), np.random.default_rng(0)
    test = random.permutation(len(gdsc.samples)) % 5 == 0
    model, new = train(gdsc.with_samples(~test)), gdsc.with_samples(test)
    truth = pd.DataFrame(new.response, new.samples, new.drugs)[model.panel.drugs].to_numpy().ravel()
    for share in (1, 0.1):
        genes = random.permutation(len(gdsc.genes))[: int(share * len(gdsc.genes))]
        table = model.predict(pd.DataFrame(new.features[:, genes], new.samples, new.genes[genes]))
        table = table.assign(truth=truth, inside=(table.low <= truth) & (truth <= table.high)).dropna()
        r = table.groupby("drug").apply(lambda rows: rows.prediction.corr(rows.truth, min_periods=20)).mean()
        yield {"genes": len(genes), "coverage": table.inside.mean(), "mean_r": r, "unusual": table.unusual.mean()}


def main(outdir: str = "results/accuracy") -> None:
    """`outdir` is that of the run."""
    study, gdsc = Study({**yaml.safe_load(CONFIG.read_text()), "outdir": outdir}, CONFIG), public("gdsc")
    reported = gdsc.drugs[(np.arange(len(gdsc.drugs)) % 3 > 0) & ((~np.isnan(gdsc.response)).sum(axis=0) >= 100)]
    rows = list(gains("GDSC, 5 folds", correlations(study, "gdsc")[0], reported))
    scores, held_out = correlations(study, "gdsc_to_ccle")
    scores["kernel_ridge, cohorts z-scored"] = held_out.drugs, cohorts_z_scored(held_out)
    rows += gains("GDSC to CCLE", scores, held_out.drugs)
    for name, table in {"accuracy": pd.DataFrame(rows), "intervals": pd.DataFrame(coverage())}.items():
        write_csv(RESULTS / f"{name}.csv", table.round(4))
        print(table.round(4).to_string(index=False))


if __name__ == "__main__":
    main(*sys.argv[1:])
