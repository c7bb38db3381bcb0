"""Fetch one public file."""

from pathlib import Path

from snakemake.iocontainers import Snakemake

from chemocast.data.download import fetch
from chemocast.data.sources import Source
from chemocast.study.job import job

snakemake: Snakemake

with job(snakemake.log[0]):
    path, mirror = Path(snakemake.output[0]), snakemake.resources.mirror
    fetch(path.name, path.parent, Path(mirror) if mirror else None, Source(**snakemake.params.source))
