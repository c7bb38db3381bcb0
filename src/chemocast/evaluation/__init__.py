"""Run methods on folds of a panel, and score what they predict."""
