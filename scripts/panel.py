"""Make a data set's panel, and record its size and where it came from."""

import json
from pathlib import Path

from snakemake.iocontainers import Snakemake

from chemocast.data.origin import load_panel
from chemocast.files import checksum, write_text
from chemocast.study.job import job

snakemake: Snakemake

with job(snakemake.log[0]):
    panel = load_panel(snakemake.params.origin, Path(snakemake.params.downloads))
    for note in panel.notes:
        print(note)
    panel.save(snakemake.output.panel)
    write_text(snakemake.output.shape, json.dumps(panel.shape))
    checksums = {Path(path).name: checksum(path) for path in snakemake.input}
    write_text(snakemake.output.about, json.dumps({**panel.shape, **panel.facts, "checksums": checksums}))
