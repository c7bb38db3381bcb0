# Both papers on the public data. README.md in this folder explains the keys.
# The target `supplement` adds Tables A to L of Haider et al.
name: papers
papers: true
datasets:
  # Fersini et al. 2014
  scherf: &fersini
    source: scherf
    split: {kind: leave_one_out}
    methods: [majority, naive_bayes, tree, nearest_neighbour, svm,
              kmeans, relational_kmeans, stvq, dclustering, pmedian, consensus_gd, consensus_dg,
              multitask_classes]  # the last is ours
    readings: [voted_genes, best_on_test, scored_imputations, full_table, whole_matrix]
    subsamples: 50
  liu:
    <<: *fersini
    source: liu

  # Haider et al. 2015. Each pair has the lines that were measured for both drugs.
  gdsc:
    source: gdsc
    methods: &haider [mean, kbmtl, rf, vmrf, cmrf, multitask_kernel]  # the last is ours
    readings: [relieff_all_rows]
    drug_sets: &gdsc_pairs
      egfr: {drugs: [Erlotinib, Lapatinib], complete: true}
      abl: {drugs: [Saracatinib, NVP-TAE684], complete: true}
      mek: {drugs: [Selumetinib, PD0325901], complete: true}
      unrelated: {drugs: [Tanespimycin, Erlotinib], complete: true}
  ccle:
    source: ccle
    methods: *haider
    readings: [relieff_all_rows, first_300]
    drug_sets:
      egfr: {drugs: [Erlotinib, Lapatinib], complete: true}
      met: {drugs: [PF2341066, PHA-665752], complete: true}
      egfr_2: {drugs: [ZD-6474, AZD0530], complete: true}
      unrelated: {drugs: [17-AAG, Erlotinib], complete: true}

  # Its supplement. The paper does not name the sets of three and four: ours share the target EGFR.
  gdsc_selection:
    source: gdsc
    supplement: true
    methods: [rf, vmrf, cmrf]
    drug_sets: *gdsc_pairs
    settings:
      rf: &both {selections: [relieff, none]}
      vmrf: *both
      cmrf: *both
  gdsc_three:
    source: gdsc
    supplement: true
    methods: *haider
    drug_sets:
      egfr: {drugs: [Erlotinib, Lapatinib, Gefitinib], complete: true}
  gdsc_release5:
    source: gdsc_release5
    supplement: true
    methods: *haider
  ccle_sets:
    source: ccle
    supplement: true
    methods: *haider
    drug_sets:
      egfr: {drugs: [Erlotinib, Lapatinib, ZD-6474, AZD0530], complete: true}
      all: {}
  gdsc_30_70: &timed
    source: gdsc
    supplement: true
    methods: [kbmtl, rf, vmrf, cmrf]
    split: {kind: hold_out, test_share: 0.3}
    drug_sets: *gdsc_pairs
  gdsc_release5_30_70:
    <<: *timed
    source: gdsc_release5
    drug_sets: {all: {}}
  ccle_30_70:
    <<: *timed
    source: ccle
    drug_sets: {all: {}}
