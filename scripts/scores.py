"""Gather the scores and comparisons of all data sets."""

from snakemake.iocontainers import Snakemake

from chemocast.report.export import all_comparisons, all_scores
from chemocast.study.job import job
from chemocast.tables import write_csv

snakemake: Snakemake

with job(snakemake.log[0]):
    write_csv(snakemake.output.scores, all_scores(snakemake.input))
    write_csv(snakemake.output.comparisons, all_comparisons(snakemake.input))
