"""Give each claim of the papers its verdict."""

from snakemake.iocontainers import Snakemake

from chemocast.papers.claims import judge_papers
from chemocast.report.results import Results
from chemocast.study.job import job
from chemocast.tables import write_csv

snakemake: Snakemake

with job(snakemake.log[0]):
    write_csv(snakemake.output[0], judge_papers(*map(Results, snakemake.input)))
