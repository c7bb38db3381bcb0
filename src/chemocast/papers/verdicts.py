"""The one rule that turns comparisons into a verdict.

A claim says that each of its comparisons exceeds a margin. It holds if every interval lies above the
margin, does not hold if any lies below, and is otherwise inconclusive. A paper's 5% chance of any wrong
interval is divided equally among its testable claims, and a claim's share among its comparisons.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from chemocast.evaluation.jackknife import Estimate

HOLDS, FAILS, INCONCLUSIVE, UNTESTABLE = "holds", "does not hold", "inconclusive", "cannot be tested with these data"
FAMILY_ERROR = 0.05
LISTED = 2  # a claim with more comparisons quotes only the one that speaks most against it
_FORMATS = {
    "points": (100, "+.1f", " points"),
    "percent": (100, ".1f", "%"),
    "r": (1, "+.3f", ""),
    "count": (1, "+.1f", ""),
}


@dataclass(frozen=True)
class Comparison:
    """One estimate that a claim says is above `margin`. A "percent" is a share; the other units are differences."""

    name: str
    estimate: Estimate
    unit: str
    margin: float = 0.0


@dataclass(frozen=True)
class Claim:
    """What a paper says. One without comparisons cannot be tested, and `note` says why."""

    text: str
    published: str
    comparisons: Sequence[Comparison] = ()
    note: str = ""


def evidence(claims: Sequence[Claim]) -> pd.DataFrame:
    """A row for each comparison of one paper's claims, with its interval and its own verdict."""
    testable, rows = [claim for claim in claims if claim.comparisons], []
    for claim in testable:
        level = 1 - FAMILY_ERROR / len(testable) / len(claim.comparisons)
        for comparison in claim.comparisons:
            estimate, margin = comparison.estimate, comparison.margin
            (low,), (high,) = estimate.interval(level, "share" if comparison.unit == "percent" else "linear")
            verdict = HOLDS if low > margin else FAILS if high < margin else INCONCLUSIVE
            scale, form, unit = _FORMATS[comparison.unit]
            value, low_text, high_text = (f"{scale * number:{form}}" for number in (estimate.value[0], low, high))
            rows.append(
                {
                    "claim": claim.text,
                    "comparison": comparison.name,
                    "estimate": estimate.value[0],
                    "estimate low": low,
                    "estimate high": high,
                    "needed": margin,
                    "level": f"{level:.3%}",
                    "verdict": verdict,
                    "text": f"{comparison.name}: {value}{unit} ({low_text} to {high_text})",
                    "standing": (estimate.value[0] - margin) / max(high - low, 1e-12),
                }
            )
    return pd.DataFrame(rows)


def judge(claims: Sequence[Claim]) -> pd.DataFrame:
    """The columns `claim`, `published`, `measured` and `verdict`, for one paper's claims."""
    table, rows = evidence(claims), []
    for claim in claims:
        measured, verdict = claim.note, UNTESTABLE
        if claim.comparisons:
            own = table[table.claim == claim.text]
            verdict = next(v for v in (FAILS, INCONCLUSIVE, HOLDS) if (own.verdict == v).any())
            measured = "; ".join(own.text)
            if len(own) > LISTED:
                weakest = own.text[own.standing[own.verdict == verdict].idxmin()]
                held, failed = ((own.verdict == v).sum() for v in (HOLDS, FAILS))
                measured = f"Of {len(own)} comparisons, {held} for and {failed} against. Weakest: {weakest}"
        rows.append({"claim": claim.text, "published": claim.published, "measured": measured, "verdict": verdict})
    return pd.DataFrame(rows)
