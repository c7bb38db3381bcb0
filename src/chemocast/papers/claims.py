"""The verdicts on both papers."""

import pandas as pd

from chemocast.evaluation.protocols import SOUND
from chemocast.papers import fersini_claims, haider_claims
from chemocast.papers.verdicts import Claim, evidence, judge
from chemocast.report.results import Results


def judge_papers(*inputs: Results, protocol: str = SOUND) -> pd.DataFrame:
    """claims.csv. `inputs` are those that CLAIM_INPUTS names."""
    return _joined({paper: judge(claims) for paper, claims in _claims(inputs, protocol).items()})


def all_evidence(*inputs: Results) -> pd.DataFrame:
    """Every comparison behind the verdicts."""
    tables = {paper: evidence(claims) for paper, claims in _claims(inputs, SOUND).items()}
    return _joined(tables).drop(columns=["text", "standing"])


def _claims(inputs: tuple[Results, ...], protocol: str) -> dict[str, list[Claim]]:
    scherf, liu, gdsc, ccle, example, networks = inputs
    return {
        "Fersini 2014": fersini_claims.claims(scherf, liu, protocol),
        "Haider 2015": haider_claims.claims(gdsc, ccle, example, networks, protocol),
    }


def _joined(tables: dict[str, pd.DataFrame]) -> pd.DataFrame:
    return pd.concat(tables, names=["paper"]).reset_index(level="paper")
