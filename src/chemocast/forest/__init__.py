"""Multivariate random forests with three node costs, and RReliefF."""
