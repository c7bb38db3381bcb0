"""Files as people save them give the same panel as clean ones, or a message that names the cause."""

import gzip
import zipfile
from datetime import datetime

import numpy as np
import pandas as pd
import pytest

from chemocast import InputError, read_panel
from chemocast.data.origin import load_panel
from chemocast.data.reader import grid
from chemocast.data.reader.expression import by_gene, orientations
from chemocast.data.reader.options import Options
from chemocast.data.reader.samples import match

SAMPLES = ["MCF7", "A549", "HCT-116", "007", "786-0", "T-T", "TT", "U251"]
GENES = ["TP53", "EGFR", "SEPT2", "KRAS", "HLA-A", "MARCH5", "BRAF"]
DRUGS = ["VNLG/124", "Nutlin-3a (-)", "CAP-232, TT-232"]
random = np.random.default_rng(0)
EXPRESSION = pd.DataFrame((random.random((7, 8)) * 12).round(2), pd.Index(GENES, name="gene"), SAMPLES)
RESPONSE = pd.DataFrame(random.random((8, 3)).round(4), pd.Index(SAMPLES, name="cell_line"), DRUGS)
RESPONSE.iloc[2, 1] = np.nan
LONG = RESPONSE.rename_axis(columns="drug").stack().dropna().rename("auc").reset_index()


@pytest.fixture
def read(tmp_path):
    """Read two tables, each given as a data frame, as text, or as the path of a file."""

    def saved(content, name):
        if not isinstance(content, pd.DataFrame | str):
            return content
        text = content if isinstance(content, str) else content.to_csv(index=content.index.name is not None)
        (tmp_path / name).write_text(text, encoding="utf-8", newline="")
        return tmp_path / name

    def reader(expression=EXPRESSION, response=RESPONSE, samples=None, **choices):
        files = saved(expression, "expression.csv"), saved(response, "response.csv"), saved(samples, "samples.csv")
        return read_panel(*files, **{"sensitive": "low", **choices})

    return reader


def assert_clean(panel):
    assert (list(panel.samples), list(panel.genes), list(panel.drugs)) == (SAMPLES, GENES, DRUGS)
    np.testing.assert_allclose(panel.features, EXPRESSION.T, rtol=1e-6)
    np.testing.assert_allclose(panel.response, RESPONSE)


AS_TEXT = {
    "turned": lambda table: table.T.to_csv(),
    "tabs": lambda table: table.to_csv(sep="\t"),
    "semicolons and decimal commas": lambda table: table.to_csv(sep=";", decimal=","),
    "quoted decimal commas": lambda table: table.to_csv(decimal=","),
    "R's short header": lambda table: table.to_csv(sep="\t", index_label=False, na_rep="NA"),
    "R's write.table": lambda table: table.to_csv(sep=" ", index_label=False, na_rep="NA", quoting=2),
    "title and empty rows": lambda table: "Screen 3, 2024\nplate reader\n\n" + table.to_csv().replace("\n", "\n,,\n"),
    "comments and a footnote": lambda table: "# made by a, b, c, d\n" + table.to_csv() + "\nMean,1,1,1\n",
    "Windows": lambda table: "\ufeffsep=;\r\n" + table.to_csv(sep=";").replace("\n", ";\r\n"),
    "row numbers": lambda table: table.reset_index().to_csv(),
    "sorted row numbers": lambda table: table.reset_index().set_axis(range(len(table), 0, -1)).to_csv(),
    "names last": lambda table: table.reset_index().iloc[:, [*range(1, table.shape[1] + 1), 0]].to_csv(index=False),
    "annotation": lambda table: table.assign(Description="a, b; c", Length=1234, bio_rep=1, group=2).to_csv(),
    "spaces": lambda table: table.to_csv(sep="|", na_rep="n.d.").replace("|", " | "),
}


@pytest.mark.parametrize("form", AS_TEXT)
def test_text_as_people_save_it(read, form):
    assert_clean(read(expression=AS_TEXT[form](EXPRESSION)))
    assert_clean(read(response=AS_TEXT[form](RESPONSE)))


@pytest.mark.parametrize("ending", ["csv.gz", "TSV.GZ", "zip", "xlsx", "parquet", "gct"])
def test_other_formats(read, tmp_path, ending):
    def saved(table, name):
        path = tmp_path / f"{name}.{ending}"
        if ending == "xlsx":
            table.to_excel(path, startrow=2, startcol=1)
        elif ending == "parquet":
            table.to_parquet(path)
        elif ending == "zip":
            with zipfile.ZipFile(path, "w") as archive:
                archive.writestr("table.csv", table.to_csv())
        elif ending == "gct":
            described = table.assign(Description="na").iloc[:, [-1, *range(table.shape[1])]]
            path.write_text(f"#1.2\n{len(table)}\t{table.shape[1]}\n" + described.to_csv(sep="\t"))
        else:
            path.write_bytes(gzip.compress(table.to_csv().encode()))
        return path

    assert_clean(read(saved(EXPRESSION, "expression"), saved(RESPONSE, "response")))


def test_long_tables(read):
    twice = pd.concat([LONG.assign(auc=LONG.auc + step, replicate=n) for n, step in enumerate((-0.1, 0.1))])
    for table in (LONG, LONG.iloc[:, ::-1], LONG.set_axis(["a", "b", "c"], axis=1), twice):
        assert_clean(read(response=table))
    assert "replicates of 23 pairs" in str(read(response=twice).notes)


def test_replicate_rows_are_averaged_and_two_screens_of_one_drug_are_not(read):
    assert_clean(read(response=pd.concat([RESPONSE - 0.1, RESPONSE + 0.1])))
    wide = RESPONSE.to_csv(header=["x", "y", "x"])
    assert list(read(response=wide).drugs) == ["x", "y", "x__2"]
    two_ids = LONG.assign(DRUG_ID=LONG.drug.map(DRUGS.index), drug=LONG.drug.replace(DRUGS[2], DRUGS[0]))
    assert list(read(response=two_ids).drugs) == ["VNLG/124 (0)", "Nutlin-3a (-)", "VNLG/124 (2)"]


def test_sample_names_match_across_spellings_and_keep_the_users(read):
    theirs = ["mcf-7", "A549_LUNG", "HCT.116", "X007", "X786.0", "T.T", "tt", "U-251 (brain)"]
    assert_clean(read(response=RESPONSE.set_axis(theirs).rename_axis("line").iloc[::-1]))


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [(["T-T"], ["TT"]), (["TT"], ["TT_THYROID", "TT_OESOPHAGUS"]), (["A_LUNG"], ["A_SKIN"]), (["007"], ["7"]),
     (["MCF7"], ["MCF7_resistant"]), (["AB-1", "A-B1"], ["AB1"]), (["甲"], ["乙"])],
)  # fmt: skip
def test_different_lines_are_never_merged(ours, theirs):
    assert match(ours, theirs)[0] == {}


def test_the_notes_say_what_was_dropped(read):
    notes = "\n".join(read(EXPRESSION.drop(columns="A549"), RESPONSE.drop("U251")).notes)
    for said in ("7 genes, samples in columns", "6 samples are in both", "no response: U251", "no expression: A549"):
        assert said in notes


def test_gene_names(read, tmp_path):
    written = ["TP53 (7157)", "EGFR|1956", "2-Sep", "KRAS", "HLA-A", "Mar-05", "BRAF"]
    repeated = pd.concat([EXPRESSION.set_axis(written), EXPRESSION.loc[["KRAS"]] - 1]).rename_axis("gene")
    assert_clean(read(repeated))
    dated = EXPRESSION.rename({"SEPT2": datetime(2024, 9, 2), "MARCH5": datetime(2024, 3, 5)})
    dated.to_excel(tmp_path / "dated.xlsx")
    assert_clean(read(tmp_path / "dated.xlsx"))
    panel = read(EXPRESSION.rename({"TP53": "1-Mar", "EGFR": "1-Mar", "KRAS": "ENSG00000133703.12"}))
    assert list(panel.genes[:2]) == ["SEPT2", "ENSG00000133703"]


def test_linear_expression_is_put_on_the_log_scale(read):
    assert_clean(read(2**EXPRESSION - 1))


def test_a_column_that_is_no_sample_does_not_decide_the_scale(read):
    assert_clean(read(EXPRESSION.assign(exon_bases=2000)))


def test_the_decimal_option_settles_only_the_file_that_is_in_doubt(read):
    panel = read(response=(1 + 8 * RESPONSE).to_csv(sep="\t", float_format="%.3f", decimal=","), decimal="comma")
    np.testing.assert_allclose(panel.features, EXPRESSION.T, rtol=1e-6)
    np.testing.assert_allclose(panel.response, 1 + 8 * RESPONSE, atol=1e-3)


def test_a_table_of_samples_gives_other_ids_tissues_and_groups(read):
    ids = [f"ACH-{number:06}" for number in range(8)]
    sheet = pd.DataFrame(
        {"ModelID": ids, "Name": SAMPLES, "Lineage": ["Lung", "lung", "skin", ""] * 2, "lab": range(8)}
    )
    panel = read(EXPRESSION.set_axis(ids, axis=1), samples=sheet.iloc[::-1], group_column="Lab")
    np.testing.assert_allclose(panel.response, RESPONSE)
    assert list(panel.tissues) == ["lung", "lung", "skin", "unknown"] * 2
    assert list(panel.groups) == list("01234567")
    assert "MCF7" in panel.aliases[ids[0]]


@pytest.mark.parametrize(
    ("measure", "end"),
    [
        ("LN_IC50", "low"),
        ("IC50 (uM)", "low"),
        ("pIC50", "high"),
        ("-log10 GI50", "high"),
        ("\u2013log10 GI50", "high"),
    ],
)
def test_a_known_column_gives_the_direction(read, measure, end):
    assert read(response=LONG.rename(columns={"auc": measure}), sensitive=None).sensitive == end


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"sensitive": None}, r"response\.csv does not say.*--sensitive"),
        ({"response": LONG, "sensitive": None}, "--sensitive"),
        ({"response": LONG.rename(columns={"auc": "pIC50"})}, "high pIC50 means sensitive"),
        ({"response": LONG.assign(IC50=1.5)}, r"response\.csv has several.*auc, IC50.*--measure"),
        ({"response": pd.concat([LONG.assign(dose=1), LONG.assign(dose=2)])}, "several values of 'dose'"),
        ({"response": RESPONSE.astype(object).map(lambda v: ">10" if v > 0.1 else v)}, "row 2.*'>10' is not a number"),
        ({"response": (1 + 8 * RESPONSE).to_csv(sep="\t", float_format="%.3f", decimal=",")}, "--decimal"),
        ({"response": RESPONSE.rename(lambda name: f"other {name}")}, "no sample of.*--samples"),
        ({"response": RESPONSE.to_csv(header=False)}, "no header"),
        ({"expression": EXPRESSION.replace(EXPRESSION.iloc[1, 1], -np.inf)}, "row 3, column 'A549'.*infinite"),
        (
            {"expression": EXPRESSION.set_axis(SAMPLES[:7]).rename_axis("id")},
            "rows or the columns.*--expression-layout",
        ),
        ({"expression": ""}, "empty"),
        ({"response": pd.concat([RESPONSE.assign(**{"Dose (uM)": n}) for n in (1, 2)])}, "several values of 'Dose"),
        ({"response": pd.concat([LONG.assign(metric=name) for name in "ab"])}, "several values of 'metric'"),
        ({"response": LONG.assign(cell_line=LONG.cell_line.mask(LONG.cell_line.duplicated()))}, "row 3.*merged cells"),
        ({"response": RESPONSE.assign(x=["NA"] * 5 + [">30 ug/mL"] * 2 + [1])}, "'>30 ug/mL' is not a number"),
        ({"group_column": "batch"}, "no table has.*'batch'"),
    ],
)
def test_what_is_wrong_or_ambiguous_is_named(read, files, message):
    with pytest.raises(InputError, match=message):
        read(**files)


def test_a_workbook_with_two_tables_needs_the_sheet_named(read, tmp_path):
    with pd.ExcelWriter(book := tmp_path / "both.xlsx") as writer:
        EXPRESSION.to_excel(writer, sheet_name="RNA")
        RESPONSE.to_excel(writer, sheet_name="Screen")
    with pytest.raises(InputError, match="RNA, Screen with --expression-sheet"):
        read(book, book)
    assert_clean(read(book, book, expression_sheet="rna", response_sheet="Screen"))


def test_a_file_past_the_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(grid, "MAX_CELLS", 50)
    with pytest.raises(InputError, match="more than 50 cells"):
        read()


def damaged(content, random):
    pieces = [b",", b"\n", b'"', b";", b"\t", b" ", b"\0", b"\xff", b"1e999", b"#", b"-", b"\r", b"NA", b"drug", b""]
    content = bytearray(content)
    for _ in range(random.integers(1, 5)):
        start = random.integers(len(content) + 1)
        content[start : start + random.choice([0, 1, 8, 60, 9999])] = pieces[random.integers(len(pieces))]
    return content


@pytest.mark.parametrize("seed", range(6))
def test_damaged_files_give_a_panel_or_a_message(read, tmp_path, seed, rounds=40):
    random = np.random.default_rng(seed)
    role, table = [("expression", EXPRESSION), ("response", RESPONSE), ("response", LONG.set_index("cell_line"))][
        seed % 3
    ]
    table.to_excel(tmp_path / "t.xlsx")
    forms = {f"{number}.csv": write(table).encode() for number, write in enumerate(AS_TEXT.values())}
    forms |= {
        "t.gz": gzip.compress(forms["1.csv"]),
        "t.parquet": table.to_parquet(),
        "t.xlsx": (tmp_path / "t.xlsx").read_bytes(),
    }
    refused = 0
    for name in random.choice(list(forms), rounds):
        (tmp_path / name).write_bytes(damaged(forms[name], random))
        try:
            panel = read(**{role: tmp_path / name})
        except InputError:
            refused += 1
        else:
            assert panel.features.shape == (len(set(panel.samples)), len(set(panel.genes)))
            assert panel.response.shape == (len(panel.samples), len(set(panel.drugs)))
    assert 0 < refused < rounds


def official(reference, pattern):
    return next((reference / "official_heads").glob(pattern))


def test_official_ccle(read, reference, tmp_path):
    gct = tmp_path / "expression.gct"
    gct.write_text("#1.2\n10\t10\n" + official(reference, "CCLE_Expression*").read_text())
    panel = read(gct, official(reference, "CCLE_NP24*"), sensitive=None)
    row = list(panel.samples).index("22RV1_PROSTATE")
    assert (panel.measure, panel.sensitive, list(panel.drugs), panel.response[row, 0]) == (
        "ActArea",
        "high",
        ["AEW541"],
        1.6723,
    )
    assert (panel.genes[1], panel.features[row, 1]) == ("AKT3", pytest.approx(4.521625))


@pytest.mark.parametrize(
    ("release", "line", "auc", "ic50"), [(1, 683665, 0.982114, 2.39568), (2, 749709, 0.975203, -0.251083)]
)
def test_official_gdsc(read, reference, release, line, auc, ic50):
    expression = official(reference, "Cell_line_RMA*").read_text().replace("906826", str(line))
    for measure, value in ((None, auc), ("ln_ic50", ic50)):
        panel = read(expression, official(reference, f"GDSC{release}*"), sensitive=None, measure=measure)
        assert (list(panel.samples), list(panel.genes)) == ([f"DATA.{line}"], ["TSPAN6", "TNMD"])
        assert (panel.sensitive, panel.response.item(), len(panel.tissues)) == ("low", value, 1)


def test_official_gdsc_release_5(read, reference):
    screen = pd.read_csv(official(reference, "gdsc_manova*")).dropna(subset="Cosmic_ID")
    expression = official(reference, "expU133A*").read_text().replace("BxPC-3", screen["Cell Line"].iloc[0])
    panel = read(expression, official(reference, "gdsc_manova*"), sensitive=None)
    assert list(panel.drugs) == ["TW 37", "CCT018159", "AG-014699"]
    assert panel.response[0, 0] == float(screen["TW 37_IC_50"].iloc[0])
    assert panel.features[0, 0] == pytest.approx(np.log2(640.944183))


@pytest.mark.parametrize(
    ("name", "expression", "response"),
    [
        ("scherf", "nci60/scherf_genes.csv", "nci60/scherf_drugs.csv"),  # every header is a number
        ("liu", "nci60/liu_mirna.csv", "nci60/liu_drugs.csv"),
        ("gdsc", "gdsc/expression.parquet", "gdsc/response.csv"),
    ],
)
def test_the_public_sets_as_files_equal_their_loaders(read, mirror, reference, name, expression, response):
    panel, expected = read(reference / expression, reference / response), load_panel({"source": name}, mirror)
    assert (list(panel.samples), list(panel.genes)) == (list(expected.samples), list(expected.genes))
    assert list(panel.drugs) == [drug.strip() for drug in expected.drugs]
    np.testing.assert_allclose(panel.features, expected.features, rtol=1e-6)
    np.testing.assert_allclose(panel.response, expected.response)


def test_the_whole_official_ccle_screen(read, mirror, reference):
    panel = read(
        reference / "ccle/expression.parquet", mirror / "CCLE_NP24.2009_Drug_data_2015.02.24.csv", sensitive=None
    )
    expected = pd.read_csv(reference / "ccle/response.csv", index_col=0)
    assert panel.response.shape == (391, 24)
    np.testing.assert_allclose(panel.response, expected.loc[panel.samples, panel.drugs])


@pytest.mark.parametrize("text", ["gene,S1\nA,1.5\nB,2\n", "S1\nA\t1.5\nB\t2\nC\t\n", "My run\n\n,S1\nA,1.5\nB,2\n"])
def test_one_sample_alone(tmp_path, text):
    (tmp_path / "one.txt").write_text(text)
    matrix = orientations(tmp_path / "one.txt", Options())["samples_in_columns"]
    assert (matrix.rows["header"], by_gene(matrix).genes[:2], matrix.values[0, :2].tolist()) == (
        ["S1"],
        ["A", "B"],
        [1.5, 2],
    )


def test_libraries_of_one_line_are_averaged_through_the_sample_sheet(read):
    libraries = pd.concat([(EXPRESSION + shift).add_suffix(f"_lib{shift}") for shift in (-1, 1)], axis=1)
    sheet = pd.DataFrame({"library": libraries.columns, "cell_line": SAMPLES * 2, "tissue": list("aabbccdd") * 2})
    panel = read(libraries, LONG, sheet)
    assert_clean(panel)
    assert list(panel.tissues) == list("aabbccdd")


def test_two_of_many_lines_that_share_a_name_are_not_averaged(read):
    ids, names = [f"ACH-{n}" for n in range(30)], ["twin", "twin", *(f"line{n}" for n in range(28))]
    expression = pd.DataFrame(random.random((7, 30)), EXPRESSION.index, ids)
    response = pd.DataFrame(random.random((29, 3)), pd.Index(names[1:], name="cell_line"), DRUGS)
    panel = read(expression, response, pd.DataFrame({"model_id": ids, "cell_line": names}))
    assert list(panel.samples) == ids[2:]
    assert "left out 2 that could match more than one sample: ACH-0, ACH-1" in panel.notes


def test_errors_and_counters_are_not_data(read):
    counters = pd.DataFrame(1.0, ["__alignment_not_unique", "N_multimapping"], SAMPLES)
    errors = {f"{DRUGS[0]} SD": 0.1, f"{DRUGS[2]} (SEM)": 0.1}
    assert_clean(read(pd.concat([EXPRESSION, counters]).rename_axis("gene"), RESPONSE.assign(**errors)))


def test_what_is_seldom_meant_is_pointed_out(read):
    assert not any("raw" in note or "came first" in note for note in read().notes)
    assert "raw concentrations" in read(response=RESPONSE * 0 + 10.0 ** np.arange(-3, 5)[:, None]).notes[-1]
    assert "came first" in read(RESPONSE, EXPRESSION).notes[-1]
