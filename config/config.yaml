# The embedded example: a generated panel, through every method. README.md in this folder explains the keys.
name: example
settings:
  network: {clusters: 4}
  relieff: {genes: 20}
datasets:
  example:
    source: example
    split: {kind: k_fold, folds: 5}
    methods: [majority, naive_bayes, tree, nearest_neighbour, svm,
              kmeans, relational_kmeans, stvq, dclustering, pmedian, consensus_gd, consensus_dg, multitask_classes,
              mean, tissue_mean, ridge, kernel_ridge, elastic_net, boosting, kbmtl, rf, vmrf, cmrf, multitask_kernel]
    drug_sets:
      all: {}
      linear: {drugs: [linear_a, linear_b], methods: &pair [mean, kbmtl, rf, vmrf, cmrf, multitask_kernel]}
      curved: {drugs: [curved_a, curved_b], methods: *pair}
