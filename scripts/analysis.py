"""Run one of the papers' analyses that is not a cross-validation."""

from pkgutil import resolve_name

from snakemake.iocontainers import Snakemake

from chemocast.study.job import job
from chemocast.tables import write_tables

snakemake: Snakemake

with job(snakemake.log[0]):
    analyse = resolve_name(snakemake.params.function)
    write_tables(snakemake.output[0], analyse(*snakemake.input, seed=snakemake.params.seed))
