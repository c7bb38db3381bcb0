"""Put the findings, figures and tables on one page."""

from snakemake.iocontainers import Snakemake

from chemocast.files import write_text
from chemocast.report.items import Item
from chemocast.report.page import render
from chemocast.study.job import job

snakemake: Snakemake

with job(snakemake.log[0]):
    inputs, params = snakemake.input, snakemake.params
    items = list(zip((Item(**item) for item in params.shown), inputs.shown, strict=True))
    datasets = list(zip(inputs.scored, inputs.about, strict=True))
    page = render(params.name, snakemake.wildcards.page, items, datasets, list(inputs.claims), params.study)
    write_text(snakemake.output[0], page)
