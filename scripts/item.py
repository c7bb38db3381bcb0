"""Draw one figure, or write one table."""

from snakemake.iocontainers import Snakemake

from chemocast.report.build import build
from chemocast.report.items import Item
from chemocast.study.job import job

snakemake: Snakemake

with job(snakemake.log[0]):
    build(Item(**snakemake.params.item), list(snakemake.input), list(snakemake.output))
