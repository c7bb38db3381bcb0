import numpy as np


def rrelieff(x, y, k=10):
    x, y = x[~np.isnan(y)], y[~np.isnan(y)]
    n, k, spans = len(y), min(k, len(y) - 1), np.ptp(x, axis=0)
    x, y = x / np.where(spans > 0, spans, 1), y / np.ptp(y)
    by_rank = np.exp(-((np.arange(1, k + 1) / 50) ** 2))
    by_rank /= by_rank.sum()
    s_y, s_f, s_yf = 0, 0, 0
    for i in range(n):
        dx, dy = np.abs(x - x[i]), np.abs(y - y[i])
        order = np.argsort(dx.sum(axis=1).round(9), kind="stable")
        near = order[order != i][:k]
        s_y += by_rank @ dy[near]
        s_f += by_rank @ dx[near]
        s_yf += (by_rank * dy[near]) @ dx[near]
    return np.where(spans > 0, s_yf / s_y - (s_f - s_yf) / (n - s_y), np.nan)
