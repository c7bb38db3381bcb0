"""Do a step that several methods share, for every fold."""

from snakemake.iocontainers import Snakemake

from chemocast.data.panel import Panel
from chemocast.evaluation import shared
from chemocast.evaluation.tasks import make_tasks
from chemocast.study.job import job

snakemake: Snakemake

with job(snakemake.log[0]):
    tasks = make_tasks(Panel.load(snakemake.input[0]), snakemake.params.design)
    shared.store(snakemake.output[0], snakemake.wildcards.step, tasks, snakemake.params.settings)
