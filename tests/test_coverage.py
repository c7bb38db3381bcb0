import numpy as np
import pytest
from simulation import covered


@pytest.mark.parametrize("predicts", ["values", "classes"])
def test_intervals_cover_and_the_plain_jackknife_would_cover_less(predicts):
    rows = [row[2:] for seed in range(60) for row in covered(seed, 0.5 * (seed % 3), predicts)]
    ours, plain = np.mean(rows, axis=0)
    assert 0.94 < ours < 0.998
    assert plain < 0.945
