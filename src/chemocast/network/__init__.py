"""The genes-cluster-drugs Bayesian network, with its discretisation and gene selection."""
