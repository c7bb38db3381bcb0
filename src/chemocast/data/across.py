"""Join two studies into one panel, in which one trains and the other is held out."""

import re
from pathlib import Path

import numpy as np

from chemocast.data.gene_ids import translate
from chemocast.data.panel import Panel
from chemocast.data.ranking import within_sample_scores
from chemocast.data.reader.genes import gene_key, id_kind, merge_repeats
from chemocast.data.reader.options import plain, some
from chemocast.data.reader.samples import loosest
from chemocast.errors import InputError

MIN_GENES = 20


def across_studies(train: Panel, test: Panel, id_table: Path) -> Panel:
    """Keep the shared genes, ranked within each sample, and leave the test study's lines out of training."""
    wanted, keys = ([gene_key(gene) for gene in panel.genes] for panel in (train, test))
    if id_kind(keys) != id_kind(wanted):
        keys = translate(keys, wanted, id_table)
    test_features, _, keys = merge_repeats(test.features, keys, keys)
    _, ours, theirs = np.intersect1d(wanted, keys, return_indices=True)
    if len(ours) < MIN_GENES:
        raise InputError(f"the two studies share {len(ours)} genes, and {MIN_GENES} are needed")
    pairs = shared_drugs(train, test)
    if not pairs:
        raise InputError(f"the two studies share no drug: one has {some(train.drugs)}, the other {some(test.drugs)}")

    # Any doubt counts as the same line here, since leaving one out of training costs little.
    tested = {key for name in test.samples for key in _line_keys(test, name)}
    unseen = np.array([tested.isdisjoint(_line_keys(train, name)) for name in train.samples])
    train = train.with_samples(unseen)
    same_way = train.sensitive == test.sensitive
    held_out = np.full((len(test.samples), len(train.drugs)), np.nan)
    held_out[:, list(pairs)] = test.response[:, list(pairs.values())] * (1 if same_way else -1)
    comparable = same_way and plain(train.measure) == plain(test.measure) != "response"
    tissues = None if train.tissues is None or test.tissues is None else np.concatenate([train.tissues, test.tissues])
    notes = [
        f"trained on {unseen.sum()} samples, after leaving out {(~unseen).sum()} that the test study also has",
        f"{len(ours)} shared genes, ranked within each sample",
        f"{len(pairs)} shared drugs: {some(train.drugs[list(pairs)], 30)}",
        *["the studies are not known to use one measure, so only correlations are scored"] * (not comparable),
    ]
    return Panel(
        np.concatenate([train.samples, test.samples]),
        train.genes[ours],
        train.drugs,
        within_sample_scores(np.vstack([train.features[:, ours], test_features[:, theirs]])),
        np.vstack([train.response, held_out]),
        train.sensitive,
        train.measure,
        tissues=tissues,
        groups=np.repeat(["train", "test"], [len(train.samples), len(test.samples)]),
        comparable=comparable,
        synthetic=train.synthetic or test.synthetic,
        notes=[*train.notes, *test.notes, *notes],
    )


def shared_drugs(train: Panel, test: Panel) -> dict[int, int]:
    """The test study's column for each training drug that it has, by name or else by synonym.

    Of two screens of one drug, the first is taken.
    """
    pairs: dict[int, int] = {}
    for synonyms in (False, True):
        ours, theirs = (
            [{plain(name) for name in [drug, *(_other_names(panel, drug) if synonyms else [])]} for drug in panel.drugs]
            for panel in (train, test)
        )
        for column, names in enumerate(theirs):
            partner = next((i for i, known in enumerate(ours) if known & names and i not in pairs), None)
            if partner is not None and column not in pairs.values():
                pairs[partner] = column
    return dict(sorted(pairs.items()))


def _line_keys(panel: Panel, sample: str) -> set[str]:
    names = [sample, *panel.aliases.get(sample, [])]
    return {plain(loosest(name)).removeprefix("nci").removesuffix("atcc") for name in names} - {""}


def _other_names(panel: Panel, drug: str) -> list[str]:
    """Its synonyms, and its name without the id that tells two screens apart."""
    return [*panel.synonyms.get(drug, []), re.sub(r" \((GDSC\d )?\d+( GDSC\d)?\)$", "", drug)]
