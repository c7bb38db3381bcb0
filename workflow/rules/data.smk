rule download:
    output:
        DOWNLOADS / "{file}",
    log:
        DOWNLOADS / "logs" / "{file}.log",
    wildcard_constraints:
        file=any_of(STUDY.sources),
    localrule: True  # compute nodes often have no internet
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=300,
        runtime=60,
        # A resource and not a parameter: where a file came from is no reason to fetch it again.
        mirror=STUDY.mirror or "",
    params:
        source=lambda wildcards: STUDY.sources[wildcards.file]._asdict(),
    script:
        "../../scripts/download.py"


checkpoint panel:
    input:
        panel_files,
    output:
        panel=DATA / "panel.npz",
        shape=DATA / "shape.json",
        about=DATA / "about.json",
    log:
        LOGS / "{dataset}" / "panel.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(panel_request),
        runtime=minutes(panel_request),
    params:
        origin=lambda wildcards: dataset(wildcards).origin,
        stamps=file_stamps,
        downloads=lambda wildcards: str(DOWNLOADS),
        code=DATA_CODE,
    script:
        "../../scripts/panel.py"
