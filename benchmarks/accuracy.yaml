# The multitask kernel model beside its rivals, on identical folds. accuracy.py sums up the run.
datasets:
  gdsc:
    source: gdsc
    methods: [mean, tissue_mean, ridge, kernel_ridge, elastic_net, boosting, rf, multitask_kernel]
    settings: {rf: {selections: [relieff_own]}}
    drug_sets:
      all: {methods: [mean, tissue_mean, kernel_ridge, rf, multitask_kernel]}
      sample:  # every 24th drug from the second; none was used to design the model
        methods: [ridge, elastic_net, boosting]
        drugs: ["Rapamycin", "BMS-509744", "CP466722", "BMS-754807", "AS605240", "Tubastatin A", "Amuvatinib",
                "Selisistat", "CAY10566", "Wnt-C59", "SB216763", "AZD8055", "ZG-10", "PFI-1",
                "BAY-HDAC11_1", "Fulvestrant", "PARP_0108"]
  gdsc_to_ccle:
    source: gdsc
    test: {source: ccle}
    split: {kind: across_studies}
    methods: [mean, kernel_ridge, multitask_kernel]
