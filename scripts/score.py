"""Score and compare all the methods of a data set."""

from snakemake.iocontainers import Snakemake

from chemocast.data.panel import Panel
from chemocast.evaluation.fits import read_fits
from chemocast.evaluation.scoring import score_dataset
from chemocast.study.job import job
from chemocast.tables import write_tables

snakemake: Snakemake

with job(snakemake.log[0]):
    tables = score_dataset(Panel.load(snakemake.input.panel), snakemake.params.design, read_fits(snakemake.input.fits))
    write_tables(
        snakemake.output[0], {name: table.assign(dataset=snakemake.params.name) for name, table in tables.items()}
    )
