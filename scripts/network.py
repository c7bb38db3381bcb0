"""Fit one network on a whole panel, and write it in the BIF format."""

from snakemake.iocontainers import Snakemake

from chemocast.data.panel import Panel
from chemocast.evaluation.whole import WholeNetwork
from chemocast.files import write_text
from chemocast.study.job import job

snakemake: Snakemake

with job(snakemake.log[0]):
    wildcards, params = snakemake.wildcards, snakemake.params
    panel, setting = Panel.load(snakemake.input[0]), wildcards.setting.removeprefix("-")
    network = WholeNetwork.fit(panel, wildcards.method, params.settings, params.seed, wildcards.selection, setting)
    write_text(snakemake.output[0], network.to_bif())
