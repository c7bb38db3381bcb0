"""Clusterings of samples. All of them work from matrices of distances."""
