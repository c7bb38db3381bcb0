"""The command line. Each command imports what it needs, so that --help answers at once."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from chemocast.data.reader.options import CHOICES
from chemocast.data.sources import PUBLIC_SETS
from chemocast.errors import InputError, explain

_READER_HELP = {
    "sensitive": "Whether low or high responses mean sensitive.",
    "measure": "The column of responses in a long table, or a name for those of a wide one.",
    "samples": "A table of tissues, groups or other names for the samples.",
    "sample_column": "The response table's column of samples.",
    "drug_column": "A long table's column of drugs.",
    "tissue_column": "The column of tissues, in any of the tables.",
    "group_column": "The column of groups for a split by group, in any of the tables.",
    "expression_layout": "Which way round the expression table is.",
    "response_layout": "Which way round the response table is.",
    "expression_sheet": "The workbook's sheet of expression.",
    "response_sheet": "The workbook's sheet of responses.",
    "samples_sheet": "The workbook's sheet of samples.",
    "decimal": "The decimal mark, if the numbers leave it open.",
    "scale": "Whether expression is on a log or a linear scale.",
}
_FILE = click.Path(dir_okay=False, path_type=Path)
_mirror = click.option("--mirror", metavar="DIR", help="A folder of public files that are already downloaded.")
_threads = click.option("--threads", type=click.IntRange(1), help="How many cores to use.  [default: all]")


def _reader_options(*names: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    def add(command: Callable[..., None]) -> Callable[..., None]:
        for name in reversed(names or _READER_HELP):
            kind = click.Choice(CHOICES[name], case_sensitive=False) if name in CHOICES else str
            command = click.option(f"--{name.replace('_', '-')}", type=kind, help=_READER_HELP[name])(command)
        return command

    return add


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (InputError, OSError) as error:
            raise click.ClickException(explain(error)) from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="chemocast")
def main() -> None:
    """Predict the drug response of cancer cell lines from expression data. For research only."""


@main.command(context_settings={"ignore_unknown_options": True, "allow_interspersed_args": False})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED, metavar="[CONFIG] [SNAKEMAKE OPTIONS]")
def run(arguments: tuple[str, ...]) -> None:
    """Compare methods, and write a report.

    CONFIG is a file from `chemocast init`, or "papers"; without it the example runs. A run that was stopped
    carries on where it was. Other options go to Snakemake, such as --cores 4, --profile slurm, --dry-run
    or --config outdir=DIR mirror=DIR.
    """
    from chemocast.study.launch import launch

    named = bool(arguments) and not arguments[0].startswith("-")
    raise SystemExit(launch(arguments[0] if named else None, arguments[named:]))


@main.command()
@click.argument("expression", type=_FILE)
@click.argument("response", type=_FILE)
@click.option("-o", "--output", type=_FILE, default="study.yaml", show_default=True, help="The config to write.")
@click.option("--force", is_flag=True, help="Replace the config if it exists.")
@_reader_options()
def init(expression: Path, response: Path, output: Path, force: bool, **choices: str | None) -> None:
    """Read your files, and write a config for `chemocast run`."""
    from chemocast.data.reader.panel import read_panel
    from chemocast.files import write_text
    from chemocast.study.starter import starter_config

    files = {"expression": expression, "response": response, "samples": choices.pop("samples")}
    _protect(output, *files.values())
    if output.exists() and not force:
        raise InputError(
            f"{output} exists and may hold your changes; replace it with --force, or choose another with -o"
        )
    panel = read_panel(expression, response, files["samples"], **choices)
    _say(*panel.notes)
    paths = {key: os.path.relpath(Path(path).resolve(), output.parent.resolve()) for key, path in files.items() if path}
    given = {key: value for key, value in {**choices, "sensitive": panel.sensitive}.items() if value}
    write_text(output, starter_config(panel, {**paths, **given}, output.name))
    _say(f"Wrote {output}. Next: chemocast run {output}")


@main.command(epilog=f"Public data sets: {', '.join(PUBLIC_SETS)}; also example, which is synthetic.")
@click.argument("data", nargs=-1, required=True, metavar="EXPRESSION RESPONSE | DATASET")
@click.option("-o", "--output", type=_FILE, required=True, help="The model file to write.")
@click.option(
    "--method",
    default="multitask_kernel",
    show_default=True,
    help="Or a forest (rf, vmrf, cmrf), or a consensus network (consensus_gd, consensus_dg).",
)
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True, help="Decides every random step.")
@_threads
@_mirror
@_reader_options()
def train(
    data: tuple[str, ...], output: Path, method: str, seed: int, threads: int | None, mirror: str | None, **choices: Any
) -> None:
    """Train a model on your files or on a public data set."""
    threads = _use_threads(threads)
    from chemocast.data.download import fetch_for_user
    from chemocast.data.origin import load_panel
    from chemocast.data.reader.panel import read_panel
    from chemocast.data.sources import downloads_of
    from chemocast.models import training

    _protect(output, *data, choices["samples"])
    if len(data) == 2:
        panel = read_panel(*data, **choices)
    elif len(data) == 1 and data[0].lower() in ("example", *PUBLIC_SETS):
        origin = {"source": data[0].lower()}
        panel = load_panel(origin, fetch_for_user(downloads_of(origin), mirror))
        for name in (
            name for name, value in choices.items() if value and (name, value) != ("sensitive", panel.sensitive)
        ):
            raise InputError(f"--{name.replace('_', '-')} {choices[name]} does not apply to the public set {data[0]}")
    else:
        raise InputError(f"give an expression file and a response file, or one of: {', '.join(PUBLIC_SETS)}")
    _say(*panel.notes)
    model = training.train(panel, method, seed, threads, progress=True)
    model.save(output)
    size = "{samples} samples, {genes} genes and {drugs} drugs".format(**model.panel.shape)
    _say(*model.panel.notes, f"Wrote {output}: {size}. Mean cross-validated Pearson r: {model.skill.mean():.3f}")


@main.command()
@click.argument("model", type=_FILE)
@click.argument("expression", type=_FILE)
@click.option("-o", "--output", type=_FILE, default="predictions.csv", show_default=True, help="The table to write.")
@_threads
@_mirror
@_reader_options("expression_layout", "expression_sheet", "decimal")
def predict(model: Path, expression: Path, output: Path, threads: int | None, **options: Any) -> None:
    """Predict every drug of a model for new samples."""
    threads = _use_threads(threads)
    from chemocast.data.reader.formats import PARQUET, WORKBOOKS
    from chemocast.models.model import Model
    from chemocast.tables import write_csv

    _protect(output, model, expression)
    if output.suffix.lower() in (*WORKBOOKS, *PARQUET):
        raise InputError(f"predictions are written as text; name the output {output.with_suffix('.csv')} or .tsv")
    loaded = Model.load(model)
    table = loaded.predict(expression, threads=threads, say=_say, **options)
    write_csv(output, table)
    _say(f"Wrote {output}: {loaded.panel.measure} with 90% intervals; {loaded.panel.sensitive} means sensitive.")


def _say(*lines: str) -> None:
    for line in lines:
        click.echo(line)


def _protect(output: Path, *inputs: str | Path | None) -> None:
    if output.exists() and any(path and Path(path).exists() and output.samefile(path) for path in inputs):
        raise InputError(f"{output} is one of the inputs; choose another output with -o")


def _use_threads(threads: int | None) -> int:
    """Without a number, BLAS keeps its own default, which follows the environment."""
    if threads is None:
        return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ[variable] = str(threads)  # read when NumPy is first imported, which is still to come
    return threads
