import json
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from chemocast import InputError, Model, train
from chemocast.arrays import column_correlations
from chemocast.data import gdsc
from chemocast.data.download import fetch_for_user
from chemocast.data.example import example
from chemocast.data.gene_ids import translate
from chemocast.files import read_archive, write_archive
from chemocast.models.families import FAMILIES

WHOLE = example(500, 120, 8)
TRAINING, NEW = WHOLE.with_samples(np.arange(100)), WHOLE.with_samples(np.arange(100, 500))
PROFILES = pd.DataFrame(NEW.features.astype(float), NEW.samples, NEW.genes)


@pytest.fixture(scope="module")
def model():
    return train(TRAINING)


def wide(table, column="prediction"):
    return table[column].to_numpy().reshape(table["sample"].nunique(), -1)


def coverage(table):
    inside = (wide(table, "low") <= NEW.response) & (NEW.response <= wide(table, "high"))
    return inside[~np.isnan(NEW.response)].mean()


@pytest.mark.parametrize("method", FAMILIES)
def test_every_family_predicts_covers_and_survives_its_file(method, tmp_path):
    trained = train(TRAINING, method)
    trained.save(tmp_path / "model")
    table = Model.load(tmp_path / "model").predict(PROFILES)
    pd.testing.assert_frame_equal(table, trained.predict(PROFILES))
    skill = column_correlations(wide(table), NEW.response)
    assert skill[5:].mean() > 0.6
    assert np.abs(skill - trained.skill).mean() < 0.15
    assert 0.87 < coverage(table) < 0.95
    assert ("class" in table) == method.startswith("consensus")


def test_a_prediction_depends_on_its_sample_alone_and_not_on_how_it_is_written(model, tmp_path):
    expected = model.predict(PROFILES.head(5))
    extra = PROFILES.head(5).assign(OTHER=99.0, MORE=-3.0)
    (2**extra).T.iloc[::-1].rename(str.lower).to_csv(tmp_path / "linear.csv")
    for table in (PROFILES.head(1), PROFILES.head(50), extra.iloc[:, ::-1], tmp_path / "linear.csv"):
        found = model.predict(table)
        pd.testing.assert_frame_equal(found.head(len(expected)), expected.head(len(found)), rtol=1e-9)


def test_part_of_the_genes_still_gives_sound_intervals_and_honest_skill(model):
    table = model.predict(PROFILES.iloc[:, 60:])  # without the drivers
    assert 0.87 < coverage(table) < 0.95
    assert table.skill[0] < 0.3 < 0.7 < model.skill[0]


def test_gaps_in_one_sample_leave_the_others_alone(model):
    profiles = PROFILES.head(3).copy()
    profiles.iloc[0, 100:103], profiles.iloc[1, 60:] = np.nan, np.nan
    together = model.predict(profiles)
    alone = pd.concat([model.predict(profiles.iloc[[row]]) for row in range(3)], ignore_index=True)
    pd.testing.assert_frame_equal(together, alone, rtol=1e-9)


def test_a_data_frame_may_lie_either_way_but_needs_names(model):
    frame = pd.DataFrame(model.panel.features[:3], list("abc"), model.panel.genes)
    pd.testing.assert_frame_equal(model.predict(frame.T), model.predict(frame))
    for wrong, message in [(frame.to_numpy(), "matched by name"), (frame.reset_index(), "names as its index")]:
        with pytest.raises(InputError, match=message):
            model.predict(wrong)


def test_too_few_genes_are_refused_with_the_count(model):
    with pytest.raises(InputError, match="has 15 of the model's 120 genes, and 20 are needed"):
        model.predict(PROFILES.iloc[:, :15])
    with pytest.raises(InputError, match="has 0 of the model's 120 genes"):
        model.predict(PROFILES.add_prefix("other"))


def test_an_unusual_sample_is_flagged_and_ordinary_ones_seldom_are(model):
    assert model.predict(PROFILES).unusual.mean() < 0.03
    assert model.predict(-PROFILES).unusual.mean() > 0.97


def test_the_percentile_follows_the_direction(model):
    high, low = (replace(model, panel=replace(model.panel, sensitive=end)).predict(PROFILES) for end in ("high", "low"))
    known = TRAINING.response[:, 0]
    assert high.sensitivity_percentile[0] == pytest.approx(100 * (known < high.prediction[0]).mean())
    np.testing.assert_allclose(high.sensitivity_percentile + low.sensitivity_percentile, 100, atol=0.11)


def test_drugs_that_cannot_be_learned_are_named():
    response = TRAINING.response.copy()
    response[:, 0], response[9:, 1], response[12:, 2] = 0.1, np.nan, np.nan
    trained = train(replace(TRAINING, response=response))
    assert list(trained.panel.drugs) == list(TRAINING.drugs[2:])
    assert ["linear_b" in trained.panel.notes[0], "linear_a" in trained.panel.notes[1]] == [True, True]
    assert (trained.margins[0] < 0).all() and (trained.margins[1] > 0).all()


def test_a_newer_file_asks_for_an_upgrade(model, tmp_path):
    model.save(tmp_path / "model")
    facts, arrays = read_archive(tmp_path / "model")
    write_archive(tmp_path / "model", {**facts, "version": 2}, arrays)
    with pytest.raises(InputError, match="newer chemocast"):
        Model.load(tmp_path / "model")


def test_a_pickle_in_a_file_is_never_run(tmp_path):
    class Touch:
        def __reduce__(self):
            return Path.touch, (tmp_path / "ran",)

    np.savez(tmp_path / "model.npz", facts=np.frombuffer(json.dumps({}).encode(), np.uint8), x=np.array([Touch()]))
    with pytest.raises(InputError, match="not a chemocast model"):
        Model.load(tmp_path / "model.npz")
    assert not (tmp_path / "ran").exists()


def test_damage_is_reported_or_harmless(model, tmp_path, rounds=150):
    path, random = tmp_path / "model", np.random.default_rng(0)
    model.save(path)
    whole, expected, refused = path.read_bytes(), model.predict(PROFILES.head(2)), 0
    with zipfile.ZipFile(path) as archive:  # headers are a small part of the file, and the likeliest to mislead
        starts = [0, archive.start_dir, *(member.header_offset for member in archive.infolist())]
    for _ in range(rounds):
        content, place = bytearray(whole), random.choice(starts) + random.integers(random.choice([200, 2000]))
        place = min(place, len(content) - 1)
        content[place] ^= 1 << random.integers(8)
        path.write_bytes(content[:place] if random.random() < 0.1 else content)
        try:
            pd.testing.assert_frame_equal(Model.load(path).predict(PROFILES.head(2)), expected)
        except InputError:
            refused += 1
    assert refused > rounds / 2


@pytest.mark.parametrize("stored", sorted(Path(__file__).parent.glob("stored/*.model")), ids=lambda path: path.stem)
def test_files_of_every_format_version_still_predict_the_same(stored):
    expected = pd.read_csv(stored.with_suffix(".csv"))
    table = Model.load(stored).predict(stored.with_name("new.csv"))
    pd.testing.assert_frame_equal(table, expected, check_dtype=False, rtol=1e-6)


def test_ensembl_and_entrez_ids_give_the_same_predictions_as_symbols(mirror, tmp_path):
    panel = gdsc.gdsc(mirror).with_samples(np.arange(60))
    panel = replace(panel.with_drugs(np.arange(200, 203)), genes=panel.genes[:300], features=panel.features[:, :300])
    trained, profiles = train(panel), pd.DataFrame(panel.features[:3], columns=panel.genes)
    table = fetch_for_user(["annotables_grch38.rda"], mirror) / "annotables_grch38.rda"
    assert translate(["ENSG00000141510", "ENSG0"], ["TP53", "EGFR"], table) == ["TP53", ""]
    known = pd.read_parquet(table.with_suffix(".parquet")).query("entrez != ''").drop_duplicates("symbol")
    known = known[known.symbol.isin(panel.genes)].drop_duplicates("entrez", keep=False).set_index("symbol")
    expected = trained.predict(profiles[known.index])
    for ids in (known.ensembl + ".7", known.entrez):
        profiles[known.index].rename(columns=ids).T.to_csv(tmp_path / "new.csv")
        found = trained.predict(tmp_path / "new.csv", mirror=mirror)
        np.testing.assert_allclose(found.prediction, expected.prediction, atol=0.01)
