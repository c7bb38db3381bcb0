# These jobs take about a second each, so they stay on the submitting machine.
rule figure:
    input:
        item_inputs,
    output:
        report(
            OUT / "figures" / "{item}.png",
            caption="../report/item.rst",
            category=item_section,
            labels=item_labels,
        ),
        OUT / "figures" / "{item}.pdf",
    log:
        LOGS / "figures" / "{item}.log",
    wildcard_constraints:
        item=any_of(name for name, item in STUDY.items.items() if item.is_figure),
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(small_request),
        runtime=minutes(small_request),
    params:
        item=item_facts,
        code=REPORT_CODE,
    script:
        "../../scripts/item.py"


use rule figure as table with:
    output:
        report(
            OUT / "tables" / "{item}.csv",
            caption="../report/item.rst",
            category=item_section,
            labels=item_labels,
        ),
    log:
        LOGS / "tables" / "{item}.log",
    localrule: True
    wildcard_constraints:
        item=any_of(name for name, item in STUDY.items.items() if not item.is_figure),


rule scores:
    input:
        lambda wildcards: scored_files(supplement=bool(wildcards.prefix)),
    output:
        scores=OUT / "{prefix,(supplement-)?}scores.csv",
        comparisons=OUT / "{prefix,(supplement-)?}comparisons.csv",
    log:
        LOGS / "{prefix}scores.log",
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(small_request),
        runtime=minutes(small_request),
    params:
        code=REPORT_CODE,
    script:
        "../../scripts/scores.py"


rule claims:
    input:
        [WORK / f"{name}.zip" for name in CLAIM_INPUTS],
    output:
        OUT / "claims.csv",
    log:
        LOGS / "claims.log",
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(small_request),
        runtime=minutes(small_request),
    params:
        code=REPORT_CODE,
    script:
        "../../scripts/claims.py"


rule page:
    input:
        unpack(page_inputs),
    output:
        OUT / "{page,report|supplement}.html",
    log:
        LOGS / "{page}.log",
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=memory(small_request),
        runtime=minutes(small_request),
    params:
        name=STUDY.name,
        shown=lambda wildcards: [item._asdict() for item in page_items(wildcards)],
        study=STUDY.recorded,
        code=REPORT_CODE,
    script:
        "../../scripts/page.py"
