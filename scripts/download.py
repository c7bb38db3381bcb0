"""Fetch one public file."""

from pathlib import Path

from snakemake.iocontainers import Snakemake

from chemocast.data.download import fetch
from chemocast.study.job import job

snakemake: Snakemake

with job(snakemake.log[0]):
    mirror = snakemake.resources.mirror
    fetch(snakemake.wildcards.file, Path(snakemake.output[0]).parent, Path(mirror) if mirror else None)
