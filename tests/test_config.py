import pytest
import yaml
from runs import ROOT, write_study

from chemocast import KBMTL, MultivariateForest, PMedian
from chemocast.errors import InputError
from chemocast.evaluation.registry import STEPS, settings_for
from chemocast.study.config import bundled, schema
from chemocast.study.dataset import slug
from chemocast.study.plan import Study


def study(**entry):
    return {"datasets": {"mine": {"source": "example", "methods": ["mean"], **entry}}}


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"outdri": "x"}, "unknown key outdri; did you mean outdir"),
        (study(methods=["cmfr"]), "datasets.mine.methods cannot be 'cmfr'; did you mean cmrf"),
        (study(split={"fold": 3}), "unknown key datasets.mine.split.fold"),
        (study(split={"folds": 2.0}), "datasets.mine.split.folds: 2.0 is not of type"),
        (study(settings={"cmrf": {"alpha": "best"}}), "datasets.mine.settings.cmrf.alpha"),
        (study(expression="x.csv"), "either `source`, or both"),
        (study(sensitive="low"), "cannot go with `source`"),
        (study(split={"kind": "across_studies"}), "need each other"),
        (study(drug_sets={"a": {"methods": ["rf"]}}), "has rf, which"),
        (study(methods=["pmedian"], size={"samples": 4000}), "at most 3000 samples.*Methods that fit:.* kmeans"),
        ({**study(), "papers": True}, "the papers' figures need"),
        ({"folds_per_job": 0}, "folds_per_job"),
    ],
)
def test_mistakes_name_their_key(config, message):
    with pytest.raises(InputError, match=message):
        Study(config)


def test_a_config_has_the_defaults_of_the_estimators():
    for method, estimator in {"cmrf": MultivariateForest(), "kbmtl": KBMTL(), "pmedian": PMedian()}.items():
        settings = settings_for(method)[method]
        shared = settings.keys() - {"selections", "alpha"}  # a study tunes alpha; the estimator is quick by default
        assert {key: settings[key] for key in shared} == {key: estimator.get_params()[key] for key in shared}


def test_choices_may_be_in_any_letter_case():
    typed = study(source="Example", methods=["CMRF"], split={"kind": "Hold_Out"}, settings={"cmrf": {"alpha": "Grid"}})
    clean = study(methods=["cmrf"], split={"kind": "hold_out"}, settings={"cmrf": {"alpha": "grid"}})
    assert Study(typed).config == Study(clean).config


def test_the_example_does_not_leak_into_a_study():
    mine = Study(study(methods=["pmedian"]))
    assert list(mine.datasets) == ["mine"]
    assert mine.datasets["mine"].settings("pmedian")["network"]["clusters"] == 9


def test_two_studies_in_one_folder_keep_apart(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def planned(file, **top):
        write_study(tmp_path / file, **top)
        return Study(yaml.safe_load((tmp_path / file).read_text()), file)

    assert planned("a.yaml").outdir != planned("b.yaml").outdir
    planned("a.yaml", name="same").claim_outdir()
    with pytest.raises(InputError, match=r"holds the results of .*a\.yaml"):
        planned("b.yaml", name="same", seed=1)


def test_items_that_a_study_no_longer_has_leave_its_folder(tmp_path):
    Study({**study(methods=["kmeans"]), "outdir": str(tmp_path)}).claim_outdir()
    (tmp_path / "figures").mkdir()
    for name in ("mine-heatmap.png", "mine-heatmap.pdf", "mine-ranking.png", "my own.png"):
        (tmp_path / "figures" / name).touch()
    Study({**study(), "outdir": str(tmp_path)}).claim_outdir()
    assert sorted(path.name for path in (tmp_path / "figures").iterdir()) == ["mine-ranking.png", "my own.png"]


def test_safe_names_are_plain_and_distinct():
    names = ["a/b", "a b", "A_B", "a_b", "薬", "药", "..", "x" * 300, "-rf"]
    assert len(set(map(slug, names))) == len(names)
    assert all(safe.isascii() and safe.replace("_", "").isalnum() and len(safe) <= 40 for safe in map(slug, names))


def test_the_papers_items_are_all_there():
    wanted = {f"fersini2014-fig{n}" for n in range(1, 10)} | {f"fersini2014-table{n}" for n in range(1, 8)}
    wanted |= {f"haider2015-fig{n}" for n in range(1, 11)} | {f"haider2015-table{n}" for n in "123456ABCDEFGHIJKL"}
    assert wanted <= Study(bundled("papers")).items.keys()


def test_the_guide_names_every_key():
    guide, whole = (ROOT / "config/README.md").read_text(), schema()
    parts = [whole, *(whole["$defs"][name] for name in ("dataset", "split", "drug_set"))]
    names = {key for part in [*parts, *({"properties": keys} for keys in STEPS.values())] for key in part["properties"]}
    assert not [name for name in names if f"`{name}`" not in guide]


def test_the_conda_environment_has_the_pinned_versions():
    conda = yaml.safe_load((ROOT / "envs/chemocast.yaml").read_text())
    assert conda["dependencies"][-1]["pip"] == (ROOT / "envs/requirements.txt").read_text().splitlines()
