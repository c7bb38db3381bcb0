"""GDSC: array expression, with the GDSC1 AUC values or the IC50 values of release 5."""

import pickletools
import re
from pathlib import Path

import numpy as np
import pandas as pd

from chemocast.data.panel import Panel

AMBIGUOUS = ["KMH2", "TT"]  # each stands for two lines: KM-H2 and KMH-2, TT and T-T


def gdsc(folder: Path) -> Panel:
    """939 lines and 402 screens."""
    expression = read_expression(folder)
    response = read_auc(folder, expression.index)
    synonyms = read_drugs(folder, response.columns).SYNONYMS.dropna().str.split(", ").to_dict()
    return Panel.from_tables(
        expression, response, sensitive="low", measure="AUC", tissues=read_lines(folder).tissue, synonyms=synonyms
    )


def release5(folder: Path) -> Panel:
    """The 139 drugs of the release that Haider et al. used."""
    lines = read_lines(folder)
    response = read_release5(folder, lines)
    return Panel.from_tables(
        read_expression(folder), response, sensitive="low", measure="ln IC50", tissues=lines.tissue
    )


def read_expression(folder: Path) -> pd.DataFrame:
    """Lines by gene symbols. The file is a pickle of tensors; its opcodes are read but never run."""
    genes = (folder / "key.genes.txt").read_text().split()
    profiles, line = {}, ""
    for opcode, argument, _ in pickletools.genops((folder / "GDSC_EXP.pkl").read_bytes()):
        if isinstance(argument, str) and re.fullmatch("[A-Z0-9]+", argument):
            line = argument
        elif opcode.name == "BINBYTES" and isinstance(argument, bytes):
            profiles[line] = np.frombuffer(argument[-4 * len(genes) :], "<f4")
    table = pd.DataFrame(np.array(list(profiles.values())), list(profiles), genes)
    # Genes that the arrays lack were all given the same filler values.
    filler = pd.Series([column.tobytes() for column in table.to_numpy().T]).duplicated(keep=False)
    return table.loc[:, ~filler.to_numpy()].drop(AMBIGUOUS).sort_index()


def read_auc(folder: Path, profiled: pd.Index) -> pd.DataFrame:
    """Lines by screens. A drug's second screen is `<name>__2`; the file marks it only by starting again."""
    table = pd.read_csv(folder / "GDSC1_AUC.csv", dtype={"CELL_LINE_NAME": str, "DRUG_NAME": str})
    screens: dict[str, dict[str, float]] = {}
    screen: dict[str, float] = {}
    current = None
    for line, drug, auc in zip(*(table[column].tolist() for column in table), strict=True):
        if drug != current or line in screen:
            current, screen = drug, {}
            screens[f"{drug}__2" if drug in screens else drug] = screen
        screen[line] = auc
    response = pd.DataFrame(screens)
    response.index = [_as_profiled(key, profiled) for key in _keys(response.index)]
    return response.drop(AMBIGUOUS).sort_index()


def read_drugs(folder: Path, screens: pd.Index) -> pd.DataFrame:
    """Each screen's id, synonyms and target. The screens come in the order of their ids, which settles repeats."""
    compounds = pd.read_csv(folder / "screened_compounds_rel_8.4.csv").sort_values("DRUG_ID")
    names = enumerate(compounds.DRUG_NAME.str.strip())
    rows = [next(row for row, name in names if name == screen.removesuffix("__2").strip()) for screen in screens]
    return compounds.iloc[rows].set_axis(screens)


def read_release5(folder: Path, lines: pd.DataFrame) -> pd.DataFrame:
    """Lines by drugs. Lines are matched by COSMIC id, as some have been renamed since."""
    rows, drugs = (
        pd.read_csv(folder / f"gdsc_w5_{name}.txt", sep="\t", header=None, dtype=str)
        for name in ("cell_lines", "drugs")
    )
    keys = rows[2].map(pd.Series(lines.index, lines.cosmic_id)).fillna(pd.Series(_keys(rows[1])))
    return pd.DataFrame(np.loadtxt(folder / "gdsc_w5_ic50.txt"), keys.tolist(), drugs[1].tolist()).sort_index()


def read_lines(folder: Path) -> pd.DataFrame:
    """The name, COSMIC id and tissue of each line."""
    sheet = pd.read_excel(folder / "Cell_Lines_Details.xlsx", engine="calamine", dtype=str).iloc[:-1]
    columns = {"Sample Name": "name", "COSMIC identifier": "cosmic_id", "GDSC\nTissue descriptor 1": "tissue"}
    lines = sheet[list(columns)].rename(columns=columns)
    return lines.set_axis(_keys(lines["name"])).drop(AMBIGUOUS).sort_index()


def _keys(names: pd.Index | pd.Series) -> list[str]:
    return [re.sub("[^A-Z0-9]", "", name.upper()) for name in names]


def _as_profiled(key: str, profiled: pd.Index) -> str:
    """The two tables disagree on the prefix NCI for 19 lines."""
    return next((name for name in (key, key.removeprefix("NCI"), f"NCI{key}") if name in profiled), key)
