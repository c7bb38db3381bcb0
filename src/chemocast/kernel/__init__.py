"""Kernel methods: KBMTL, and the multitask kernel regressor."""
