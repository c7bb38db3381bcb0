"""The registered methods: a few lines each, which call the algorithms."""
