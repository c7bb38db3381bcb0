rule shared:
    input:
        DATA / "panel.npz",
    output:
        DATA / "shared" / "{step}-{part}.npz",
    log:
        LOGS / "{dataset}" / "shared-{step}-{part}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(shared_request),
        runtime=minutes(shared_request),
    params:
        design=shared_design,
        settings=shared_settings,
        code=FIT_CODE,
    script:
        "../../scripts/shared.py"


rule fit:
    input:
        panel=DATA / "panel.npz",
        shared=shared_file,
        sound=sound_clusters,
    output:
        DATA / "fits" / "{method}" / "{part}-{block}of{blocks}.parquet",
    log:
        LOGS / "{dataset}" / "{method}" / "{part}-{block}of{blocks}.log",
    conda:
        ENVIRONMENT
    threads: lambda wildcards: fit_request(wildcards).threads
    resources:
        mem_mb=memory(fit_request),
        runtime=minutes(fit_request),
    params:
        design=lambda wildcards: dataset(wildcards).design([wildcards.method], wildcards.part),
        settings=lambda wildcards: dataset(wildcards).settings(wildcards.method),
        code=FIT_CODE,
    script:
        "../../scripts/fit.py"


rule score:
    input:
        panel=DATA / "panel.npz",
        fits=all_fits,
    output:
        DATA / "scored.zip",
    log:
        LOGS / "{dataset}" / "score.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(scoring_request),
        runtime=minutes(scoring_request),
    params:
        name=lambda wildcards: dataset(wildcards).name,
        design=lambda wildcards: dataset(wildcards).scoring,
        code=FIT_CODE,
    script:
        "../../scripts/score.py"


# What the whole panel shows, with nothing held out: marker genes and clusters. No score depends on it.
rule describe:
    input:
        DATA / "panel.npz",
    output:
        DATA / "described.zip",
    log:
        LOGS / "{dataset}" / "describe.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(describe_request),
        runtime=minutes(describe_request),
    params:
        clustering=shown_clustering,
        seed=STUDY.config["seed"],
        code=FIT_CODE,
    script:
        "../../scripts/describe.py"


rule network:
    input:
        DATA / "panel.npz",
    output:
        OUT / "networks" / "{dataset}" / "{method}" / "{selection,ig|cfs}{setting,(-.+)?}.bif",
    log:
        LOGS / "{dataset}" / "{method}" / "network-{selection}{setting}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(describe_request),
        runtime=minutes(describe_request),
    params:
        settings=lambda wildcards: dataset(wildcards).settings(wildcards.method),
        seed=STUDY.config["seed"],
        code=FIT_CODE,
    script:
        "../../scripts/network.py"


rule analysis:
    input:
        analysis_inputs,
    output:
        WORK / "papers" / "{analysis}.zip",
    log:
        LOGS / "papers" / "{analysis}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(analysis_request),
        runtime=minutes(analysis_request),
    params:
        function=lambda wildcards: ANALYSES[wildcards.analysis].function,
        seed=STUDY.config["seed"],
        code=fingerprint("papers/analyses") + FIT_CODE,
    script:
        "../../scripts/analysis.py"
