"""Slow, literal versions of the algorithms. They share no code with the package; the benchmark times them too."""
