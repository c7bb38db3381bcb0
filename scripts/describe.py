"""Find the marker genes and the clusters of a whole panel."""

from snakemake.iocontainers import Snakemake

from chemocast.data.panel import Panel
from chemocast.evaluation.markers import marker_genes
from chemocast.evaluation.whole import describe_clusters
from chemocast.study.job import job
from chemocast.tables import write_tables

snakemake: Snakemake

with job(snakemake.log[0]):
    panel = Panel.load(snakemake.input[0])
    tables = {"markers": marker_genes(panel)}
    for method, settings in snakemake.params.clustering:
        tables |= describe_clusters(panel, method, settings, snakemake.params.seed)
    write_tables(snakemake.output[0], tables)
