# A job of a few seconds is not worth a place in a cluster's queue, so its rule has a twin that stays on the
# submitting machine. Snakemake's job groups would also serve, but when a checkpoint ends they are formed anew,
# and run twice or never.
ruleorder: quick_panel > panel
ruleorder: quick_shared > shared
ruleorder: quick_score > score
ruleorder: quick_describe > describe
ruleorder: quick_analysis > analysis


use rule panel as quick_panel with:
    localrule: True
    wildcard_constraints:
        dataset=quick_datasets(lambda data, shape: [requests.for_loading(shape)]),


use rule shared as quick_shared with:
    localrule: True
    wildcard_constraints:
        dataset=quick_datasets(requests.for_all_shared),


# Fits are named after the checkpoint, so they can be told apart for a user's own files too.
use rule fit as quick_fit with:
    localrule: True
    output:
        DATA / "fits" / "{method}" / "{part}-{block}of{blocks}-quick.parquet",
    log:
        LOGS / "{dataset}" / "{method}" / "{part}-{block}of{blocks}-quick.log",


use rule score as quick_score with:
    localrule: True
    wildcard_constraints:
        dataset=quick_datasets(lambda data, shape: [requests.for_scoring(data, shape)]),


use rule describe as quick_describe with:
    localrule: True
    wildcard_constraints:
        dataset=quick_datasets(lambda data, shape: [requests.for_describing(data, shape)]),


use rule analysis as quick_analysis with:
    localrule: True
    wildcard_constraints:
        analysis=any_of(name for name, analysis in ANALYSES.items() if requests.for_analysis(analysis).is_quick),
