"""The exact solvers and CMRF on all of GDSC, and what CMRF's default thresholds cost in accuracy."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits
from timing import RESULTS, public, timed

from chemocast import MultivariateForest, PMedian, consensus_path
from chemocast.evaluation.jackknife import Estimate, leave_out_groups
from chemocast.evaluation.metrics import value_scores
from chemocast.evaluation.registry import settings_for
from chemocast.evaluation.run import Runner
from chemocast.evaluation.shared import distances
from chemocast.evaluation.tasks import make_tasks
from chemocast.evaluation.truth import pool
from chemocast.study.config import bundled
from chemocast.study.plan import Study
from chemocast.tables import write_csv


def whole_gdsc() -> Iterator[dict]:
    """939 lines and 402 drugs."""
    gdsc = public("gdsc")
    spaces = distances(gdsc)
    for space, distance in spaces.items():
        seconds, model = timed(lambda distance=distance: PMedian(9, metric="precomputed").fit(distance))
        yield {"job": f"p-Median, {space} space", "seconds": seconds, "largest_gap": model.gap_}
    for first, second in (("gene", "drug"), ("drug", "gene")):
        seconds, path = timed(lambda a=spaces[first], b=spaces[second]: consensus_path(a, b))
        job = f"Consensus, {first}s first, {len(path)} values of mu"
        yield {"job": job, "seconds": seconds, "largest_gap": max(solution.gap for solution in path)}
    seconds, _ = timed(lambda: MultivariateForest(alpha=1.0).fit(gdsc.features, gdsc.response))
    yield {"job": "CMRF, all drugs at once", "seconds": seconds}


def thresholds() -> Iterator[dict]:
    """Pearson r at alpha 1 with 16 thresholds, minus that with every one, on the paper's eight pairs."""
    for name in ("gdsc", "ccle"):
        panel, gains = public(name), []
        for task in make_tasks(panel, Study(bundled("papers")).datasets[name].design(["cmrf"], "sound")):
            held_out, scores = pool(task, "values", leave_out_groups(len(panel.samples), 0)), []
            for most in (16, None):
                fits = Runner("cmrf", settings_for("cmrf", {"cmrf": {"alpha": 1, "max_thresholds": most}})).table(
                    [task]
                )
                scores.append(value_scores(held_out.truth, held_out.stack(fits.predictions))["pearson"].mean())
            gains.append(scores[0] - scores[1])
            yield _row(name, task.drug_set, gains[-1])
        parts = (np.hstack([getattr(gain, part) for gain in gains]) for part in ("value", "shifts", "groups"))
        yield _row(name, "mean", Estimate(*parts).mean())


def _row(dataset: str, pair: str, gain: Estimate) -> dict:
    (low,), (high,) = gain.interval()
    return {"dataset": dataset, "pair": pair, "default_minus_exact": gain.value[0], "low": low, "high": high}


if __name__ == "__main__":
    with threadpool_limits(1):
        for measurement in (whole_gdsc, thresholds):
            table = pd.DataFrame(measurement()).round(4)
            write_csv(RESULTS / f"{measurement.__name__}.csv", table)
            print(table.to_string(index=False))
