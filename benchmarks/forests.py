"""The forests beside scikit-learn, ranger and randomForestSRC."""

import os
import subprocess
import tempfile
from collections.abc import Iterator
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np
from sklearn.ensemble import RandomForestRegressor
from timing import Row, public, timed

from chemocast import MultivariateForest, rrelieff
from chemocast.forest.relief import best_features

SIZES = [(100, 500), (100, 20_000), (400, 900), (1000, 20_000), (2000, 5000), (10_000, 500), (10_000, 20_000)]
NEW = 200
RSCRIPT = os.environ.get("RSCRIPT", "Rscript")


def forests() -> Iterator[Row]:
    """Fit and predict at each size, with few and with many features a node."""
    MultivariateForest().fit(*_planted(30, 20)).predict(np.zeros((1, 20), np.float32))  # compile
    for n, p in SIZES:
        x, y = _planted(n + NEW, p)
        with tempfile.TemporaryDirectory() as folder:
            x.T.tofile(Path(folder, "x"))
            for mtry, criterion, threads in product((10, 150), ("squared_error", "mahalanobis"), (1, 2)):
                trees = 150 if mtry == 10 or n < 2000 else 20
                response = y[:, :1] if criterion == "squared_error" else y
                options = {"n_estimators": trees, "max_features": mtry, "min_samples_leaf": 5, "n_jobs": threads}
                ours, predicted = timed(partial(_ours, x, response[:n], criterion, options))
                peers = {"scikit-learn": timed(partial(_scikit_learn, x, response[:n], options))}
                # ranger has no cost for two responses. randomForestSRC is by far the slowest, so it runs where it can.
                names = ["ranger"] * (criterion == "squared_error") + ["randomForestSRC"] * (n * p < 1e6 and mtry == 10)
                peers |= {
                    name: _in_r(folder, name, response[:n], [n, p, response.shape[1], trees, mtry, threads])
                    for name in names
                }
                for peer, (seconds, theirs) in peers.items():
                    errors = [np.mean((guess.reshape(NEW, -1) - response[n:]) ** 2) for guess in (predicted, theirs)]
                    case = f"{n} x {p}, {mtry} a node, {trees} trees"
                    check = f"test error {errors[0]:.3f} against {errors[1]:.3f}"
                    yield Row(
                        f"Forest, {criterion}", case, threads, peer, ours, seconds, errors[0] < 1.1 * errors[1], check
                    )


def copula() -> Iterator[Row]:
    """CMRF at alpha 1 on the paper's GDSC pairs, after RReliefF."""
    gdsc = public("gdsc")
    for pair in (["Erlotinib", "Lapatinib"], ["Selumetinib", "PD0325901"]):
        y = gdsc.response[:, [list(gdsc.drugs).index(drug) for drug in pair]]
        x, y = (values[~np.isnan(y).any(axis=1)] for values in (gdsc.features, y))
        n = len(y) * 4 // 5
        x = np.ascontiguousarray(x[:, np.unique(best_features(rrelieff(x[:n], y[:n]), 500))])
        for threads in (1, 2):
            options = {"n_estimators": 150, "max_features": 10, "min_samples_leaf": 5, "n_jobs": threads}
            ours, predicted = timed(partial(_ours, x, y[:n], "copula", options))
            seconds, theirs = timed(partial(_scikit_learn, x, y[:n], options))
            errors = [np.mean((guess - y[n:]) ** 2 / y.var(axis=0)) for guess in (predicted, theirs)]
            check = f"test error {errors[0]:.3f} against {errors[1]:.3f}"
            yield Row(
                "CMRF", " and ".join(pair), threads, "scikit-learn", ours, seconds, errors[0] < 1.1 * errors[1], check
            )


def _planted(n: int, p: int) -> tuple[np.ndarray, np.ndarray]:
    """Features that share five factors, as genes do, and two noisy responses that follow two of them."""
    random = np.random.default_rng(0)
    factors = random.standard_normal((n, 5), np.float32)
    x = random.standard_normal((n, p), np.float32)
    x += factors @ (0.3 * random.standard_normal((5, p), np.float32))
    return x, factors[:, :2] @ [[1, 0.8], [0.3, 0.6]] + random.standard_normal((n, 2))


def _ours(x: np.ndarray, y: np.ndarray, criterion: str, options: dict) -> np.ndarray:
    return MultivariateForest(criterion, **options).fit(x[: len(y)], y).predict(x[len(y) :])


def _scikit_learn(x: np.ndarray, y: np.ndarray, options: dict) -> np.ndarray:
    """Squared error on whitened responses is the Mahalanobis cost."""
    root = np.linalg.cholesky(np.atleast_2d(np.cov(y.T))).T
    model = RandomForestRegressor(random_state=0, **options).fit(x[: len(y)], (y @ np.linalg.inv(root)).squeeze())
    return model.predict(x[len(y) :]).reshape(-1, y.shape[1]) @ root


def _in_r(folder: str, peer: str, y: np.ndarray, sizes: list[int]) -> tuple[float, np.ndarray]:
    """R times itself, so starting it and loading the data are not counted."""
    y.T.astype(np.float32).tofile(Path(folder, "y"))
    subprocess.run([RSCRIPT, Path(__file__).with_name("peers.R"), folder, peer, *map(str, sizes)], check=True)
    result = np.fromfile(Path(folder, "result"))
    return result[0], result[1:].reshape(y.shape[1], -1).T
