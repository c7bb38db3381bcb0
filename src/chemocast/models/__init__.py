"""Train a model on a whole panel, store it, and predict new samples with it."""
