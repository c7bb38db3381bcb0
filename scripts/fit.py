"""Fit one method on a block of folds, and predict their held-out samples."""

from snakemake.iocontainers import Snakemake

from chemocast.data.panel import Panel
from chemocast.evaluation.fits import read_fits, write_fits
from chemocast.evaluation.run import Runner
from chemocast.evaluation.tasks import make_tasks
from chemocast.study.job import job

snakemake: Snakemake

with job(snakemake.log[0]):
    inputs, wildcards = snakemake.input, snakemake.wildcards
    sound = read_fits(inputs.sound) if inputs.sound else None
    runner = Runner(wildcards.method, snakemake.params.settings, snakemake.threads, inputs.shared or None, sound)
    tasks = make_tasks(Panel.load(inputs.panel), snakemake.params.design)
    write_fits(snakemake.output[0], runner.table(tasks, int(wildcards.block) - 1, int(wildcards.blocks)))
