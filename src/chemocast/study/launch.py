"""Start Snakemake on the workflow that comes with the package."""

import argparse
import re
import signal
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

import yaml

from chemocast.errors import InputError
from chemocast.fingerprint import ROOT
from chemocast.study.job import MARK
from chemocast.study.locks import claim
from chemocast.study.plan import Study

PROFILES = ROOT / "workflow/profiles"
_STOPPED = "Stopped. The same command carries on from here."
_PROGRESS = re.compile(r"\d+ of \d+ steps")
_CHATTER = re.compile(
    r"Using (profile|shell)|Assuming unr|Provided |Rules claiming|Conda environments: ignored|Select jobs|Execute \d"
    r"|\[\w{3} \w{3} |Finished jobid|DAG of jobs will|Updating checkpoint|Complete log|Activating conda|$"
)


def launch(config: str | None, options: Sequence[str]) -> int:
    """Run a study, and return Snakemake's exit status. `config` is a file, or the name of a bundled one."""
    file = _config_file(config)
    if config is None and any(option == "papers" or option.endswith((".yaml", ".yml")) for option in options):
        raise InputError("name the config before any option, as in: chemocast run study.yaml --cores 4")
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--profile", default="laptop")
    chosen, options = parser.parse_known_args(options)
    parser.add_argument("--config", "-C", nargs="*", default=[])
    parser.add_argument("--directory", "-d", default=".")
    parser.add_argument("--dry-run", "--dryrun", "-n", action="store_true")
    known, _ = parser.parse_known_args(options)
    overrides = (item.partition("=") for item in known.config)
    study = Study(_read(file) | {key: value for key, _, value in overrides if key in ("outdir", "name")}, file)
    outdir = known.directory / study.outdir
    if outdir.exists() and not known.dry_run:
        claim(outdir).close()

    # The study's own lock ends with its run, so Snakemake's, which outlives a kill, is not needed.
    # The user's options come first, since a target among them would be swallowed by --configfile.
    profile = {path.name: str(path) for path in PROFILES.iterdir()}.get(chosen.profile, chosen.profile)
    command = [sys.executable, "-m", "snakemake", *options, "--profile", profile, "--nolock", "--rerun-incomplete"]
    command += ["--snakefile", str(ROOT / "workflow/Snakefile"), "--configfile", str(file)]
    brief = not (known.dry_run or {"-q", "--quiet", "--verbose"} & set(options))
    if brief:
        command += ["--quiet", "rules", "host"]
    status = _relay(command, brief)
    if status == 0 and not known.dry_run and "--report" not in options and (outdir / "report.html").exists():
        print(f"Report: {outdir / 'report.html'}", file=sys.stderr)
    return status


def _config_file(config: str | None) -> Path:
    if config and Path(config).is_file():
        return Path(config).absolute()
    bundled = {path.stem: path for path in (ROOT / "config").glob("*.yaml")}
    file = bundled.get("config" if config in (None, "example") else str(config))
    if file is None:
        raise InputError(f"{config} is no file, and none of the bundled configs: example, papers, official")
    return file


def _read(file: Path) -> dict:
    try:
        content = yaml.safe_load(file.read_text("utf-8-sig"))
    except (yaml.YAMLError, UnicodeDecodeError) as error:
        raise InputError(f"{file} is not valid YAML: {' '.join(str(error).split())}") from None
    if not isinstance(content, dict):
        raise InputError(f"{file} is not a config; `chemocast init` writes one")
    return content


def _relay(command: list[str], brief: bool) -> int:
    """Pass on what Snakemake says. Once the cause of a stop is known, Snakemake's long account is left out."""
    said: set[str] = set()
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8", errors="replace") as process:
        signal.signal(signal.SIGINT, lambda *_: said.add(_STOPPED))  # Snakemake gets it too, and tidies up
        signal.signal(signal.SIGTERM, lambda *_: process.send_signal(signal.SIGTERM))
        for line in process.stderr or ():
            if line.startswith(MARK):
                kind = " ".join(line.split()[:3])  # without a network, every download fails alike
                shown = kind not in said
                said.add(kind)
            else:
                shown = bool(_PROGRESS.match(line)) or not (said or (brief and _CHATTER.match(line)))
            if shown:
                print(line, end="", file=sys.stderr, flush=True)
    if _STOPPED in said:
        print(_STOPPED, file=sys.stderr)
    return process.returncode
