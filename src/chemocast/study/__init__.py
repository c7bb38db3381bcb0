"""A study: its config, and the jobs that it needs. Light enough to import while planning."""
