import json
import re
import sys
import time
from pathlib import Path

from snakemake.exceptions import IncompleteCheckpointException

from chemocast.data.sources import FILE_KEYS, downloads_of, is_url
from chemocast.errors import InputError, explain
from chemocast.evaluation.registry import METHODS
from chemocast.fingerprint import fingerprint
from chemocast.papers.items import ANALYSES, CLAIM_INPUTS
from chemocast.study import resources as requests
from chemocast.study.dataset import Shape
from chemocast.study.job import MARK, failures
from chemocast.study.plan import Study


def or_stop(function, *arguments):
    """A user's mistake ends the run with one message."""
    try:
        return function(*arguments)
    except (InputError, OSError) as error:
        sys.exit(MARK + explain(error))


STARTED = time.time()
STUDY = or_stop(Study, config, workflow.configfiles[-1] if workflow.configfiles else None)
OUT, DOWNLOADS = STUDY.outdir, STUDY.downloads
WORK, LOGS = OUT / "work", OUT / "logs"
DATA = WORK / "datasets" / "{dataset}"
ENVIRONMENT = "../../envs/chemocast.yaml"

# Snakemake does not see a change in an imported package, so each stage has its code's hash as a parameter.
DATA_CODE = fingerprint("data")
FIT_CODE = fingerprint("data", "clustering", "network", "classifiers", "forest", "kernel", "evaluation")
REPORT_CODE = fingerprint("report", "papers", "study") + FIT_CODE


def any_of(names):
    return "|".join(map(re.escape, names)) or "(?!)"


wildcard_constraints:
    dataset=any_of(STUDY.datasets),
    method=any_of(METHODS),
    part="[a-z]+",
    block=r"\d+",
    blocks=r"\d+",


def dataset(wildcards):
    return STUDY.datasets[wildcards.dataset]


def shape(wildcards):
    """The size of a public set is known. That of a user's files is known once they are read."""
    if dataset(wildcards).known_shape:
        return dataset(wildcards).known_shape
    with open(checkpoints.panel.get(dataset=wildcards.dataset).output.shape) as file:
        found = Shape(**json.load(file))
    or_stop(dataset(wildcards).check_size, found)
    return found


def panel_files(wildcards):
    origin = dataset(wildcards).origin
    own = [data[key] for data in (origin, origin.get("test", {})) for key in FILE_KEYS if key in data]
    return [DOWNLOADS / name for name in downloads_of(origin)] + [place for place in own if not is_url(place)]


def file_stamps(wildcards):
    """Snakemake only notices a newer file, and not an older copy that was moved into its place."""
    own = [Path(place) for place in panel_files(wildcards) if isinstance(place, str)]
    return [(path.stat().st_size, path.stat().st_mtime_ns) for path in own if path.exists()]


def fit_files(wildcards, method, part):
    blocks = dataset(wildcards).blocks(method, part, shape(wildcards))
    folder = WORK / "datasets" / wildcards.dataset / "fits" / method
    request = requests.for_fit(dataset(wildcards), method, part, blocks, shape(wildcards))
    quick = "-quick" * (request.is_quick and STUDY.config["folds_per_job"] == "auto")
    return [folder / f"{part}-{block + 1}of{blocks}{quick}.parquet" for block in range(blocks)]


def shared_file(wildcards):
    if not dataset(wildcards).stores(wildcards.method, wildcards.part, shape(wildcards)):
        return []
    step = dataset(wildcards).step(wildcards.method)
    return WORK / "datasets" / wildcards.dataset / "shared" / f"{step}-{wildcards.part}.npz"


def sound_clusters(wildcards):
    reused = wildcards.part == "readings" and METHODS[wildcards.method].kind == "clustering"
    return fit_files(wildcards, wildcards.method, "sound") if reused else []


def all_fits(wildcards):
    data = dataset(wildcards)
    return [file for method in data.methods for part in data.parts(method) for file in fit_files(wildcards, method, part)]


def shared_design(wildcards):
    return dataset(wildcards).design(dataset(wildcards).users(wildcards.step), wildcards.part)


def shared_settings(wildcards):
    data = dataset(wildcards)
    return data.settings(data.users("relieff")[0])["relieff"] if wildcards.step == "relieff" else {}


def shown_clustering(wildcards):
    data = dataset(wildcards)
    return [(method, data.settings(method)) for method in data.users("network")[-1:]]


def is_supplement(wildcards):
    return wildcards.page == "supplement"


def page_items(wildcards):
    return [item for item in STUDY.items.values() if item.supplement == is_supplement(wildcards)]


def scored_files(supplement):
    return [WORK / "datasets" / key / "scored.zip" for key in STUDY.keys(supplement)]


def item_inputs(wildcards):
    return [WORK / f"{name}.zip" for name in STUDY.items[wildcards.item].inputs]


def item_facts(wildcards):
    return STUDY.items[wildcards.item]._asdict()


def item_section(wildcards):
    return STUDY.items[wildcards.item].section


def item_labels(wildcards):
    return {"item": STUDY.items[wildcards.item].title}


def page_inputs(wildcards):
    supplement = is_supplement(wildcards)
    return {
        "shown": [OUT / item.path for item in page_items(wildcards)],
        "scored": scored_files(supplement),
        "about": [path.with_name("about.json") for path in scored_files(supplement)],
        "scores": OUT / ("supplement-scores.csv" if supplement else "scores.csv"),
        "claims": [OUT / "claims.csv"] if STUDY.config["papers"] and not supplement else [],
    }


def analysis_inputs(wildcards):
    analysis = ANALYSES[wildcards.analysis]
    return [WORK / name for name in analysis.inputs] + [DOWNLOADS / name for name in analysis.files]


def panel_request(wildcards):
    known = dataset(wildcards).known_shape
    if known:
        return requests.for_loading(known)
    return requests.for_files(sum(path.stat().st_size for path in map(Path, panel_files(wildcards)) if path.exists()) / 1e6)


def shared_request(wildcards):
    return requests.for_shared(dataset(wildcards), wildcards.step, wildcards.part, shape(wildcards))


def fit_request(wildcards):
    return requests.for_fit(dataset(wildcards), wildcards.method, wildcards.part, int(wildcards.blocks), shape(wildcards))


def scoring_request(wildcards):
    return requests.for_scoring(dataset(wildcards), shape(wildcards))


def describe_request(wildcards):
    return requests.for_describing(dataset(wildcards), shape(wildcards))


def analysis_request(wildcards):
    return requests.for_analysis(ANALYSES[wildcards.analysis])


def small_request(wildcards):
    return requests.Request(megabytes=500, seconds=60)


def quick_datasets(requests_of):
    """A pattern for the data sets whose size is known already, and for which all those requests are small."""
    known = {key: data for key, data in STUDY.datasets.items() if data.known_shape}
    return any_of(key for key, data in known.items() if all(r.is_quick for r in requests_of(data, data.known_shape)))


def planned(request, wildcards):
    """A dry run also asks about the jobs that follow a panel which has not been read yet."""
    try:
        return request(wildcards)
    except IncompleteCheckpointException:
        return small_request(wildcards)


def memory(request):
    return lambda wildcards, attempt: planned(request, wildcards).mem_mb(attempt)


def minutes(request):
    return lambda wildcards, attempt: planned(request, wildcards).runtime(attempt)


def claim_outdir():
    or_stop(STUDY.claim_outdir)


def repeat_failures():
    """Snakemake's account of a failed job is long, so the cause is said once more, last."""
    for message in failures(LOGS, STARTED)[:1]:
        print(message, file=sys.stderr)
