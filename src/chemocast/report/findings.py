"""What a data set's results say, in a few sentences."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from chemocast.report.results import METRIC_NAMES, VARIANT, Results, label, labels
from chemocast.report.summaries import drug_skill


def with_interval(row: Any, form: str = ".3f") -> str:
    """Such as 0.412 (0.350 to 0.470)."""
    return f"{row.value:{form}} ({row.low:{form}} to {row.high:{form}})"


def findings(results: Results) -> Iterator[str]:
    """One paragraph for each contest, and one for anything that limits them."""
    for contest in results.contests():
        yield " ".join(_sentences(results, contest))
    unscored = results["unscored"].drug.unique()
    if len(unscored):
        named = ", ".join(unscored[:8]) + (" and others" if len(unscored) > 8 else "")
        yield f"Drugs that could not be scored, and are in no mean: {named}. The table of drugs gives the reasons."
    if results.scores.gap.max() > 0:
        yield f"A node limit stopped some clusterings, at a gap of at most {results.scores.gap.max():.3%}."


def _sentences(results: Results, contest: pd.DataFrame) -> Iterator[str]:
    best = contest.iloc[0]
    yield (
        f"Drug set {best.drug_set}: {label(best.method, best.selection)} has the highest mean "
        f"{METRIC_NAMES[best.metric].replace('Accuracy', 'accuracy')}, {with_interval(best)}."
    )
    if len(contest) == 1:
        return
    gain = results.gains(contest).iloc[0]
    if best.metric == "accuracy" and pd.notna(gain.value):
        yield f"Its gain over the majority class is {with_interval(gain, '+.3f')}."
    others = contest[VARIANT].merge(results.against(best))
    level = labels(others[others.high >= 0])
    if level:
        yield f"It cannot be told from {', '.join(level[:3])}" + (f" and {len(level) - 3} more." if level[3:] else ".")
    else:
        yield "Every other method is behind it by more than chance."
    skill = drug_skill(results, contest)
    if len(skill):
        yield f"{skill.predictable.sum()} of {len(skill)} drugs are shown to be predicted better than chance."
