import numpy as np
from numpy.linalg import inv, slogdet
from scipy.spatial.distance import cdist, pdist
from scipy.special import digamma, gammaln


def kbmtl(x, y, new, r=20, iterations=200, seed=0, bounds=None):
    """Predictions for `new`. If `bounds` is a list, it receives the variational lower bound after each round."""
    x, new = (x - x.mean(axis=0)) / x.std(axis=0), (new - x.mean(axis=0)) / x.std(axis=0)
    kernel, towards = (np.exp(-cdist(rows, x, "sqeuclidean") / (2 * pdist(x).mean() ** 2)) for rows in (x, new))
    mean, sd = np.nanmean(y, axis=0), np.nanstd(y, axis=0, ddof=1)
    y, (n, drugs), p, eye = (y - mean) / sd, y.shape, 100, np.eye(r)
    seen = ~np.isnan(y)
    random = np.random.default_rng(seed)
    m, g, v = (random.standard_normal((n, r)), random.standard_normal((n, r)), random.standard_normal((drugs, r)))
    sa, sh, sw = [np.eye(n)] * r, [eye] * n, [eye] * drugs
    ae, be, kk = 1 + seen.sum(axis=0) / 2, np.ones(drugs), kernel @ kernel.T

    def moments(t):
        c = g[seen[:, t]].T @ g[seen[:, t]] + sum(sh[i] for i in np.flatnonzero(seen[:, t]))
        cross = y[seen[:, t], t] @ g[seen[:, t]]
        return (c, cross, np.nansum(y[:, t] ** 2) - 2 * v[t] @ cross + np.trace(c @ (np.outer(v[t], v[t]) + sw[t])))

    def kl(a, b):
        return np.sum((a - 1) * digamma(a) - gammaln(a) - np.log(b) + a * (b - 1))

    for _ in range(iterations):
        bl = 1 / (1 + (m**2 + np.column_stack([np.diag(s) for s in sa])) / 2)
        for s in range(r):
            sa[s] = inv(np.diag(1.5 * bl[:, s]) + p * kk)
            m[:, s] = p * (sa[s] @ (kernel @ g[:, s]))
        for i in range(n):
            own = np.flatnonzero(seen[i])
            sh[i] = inv(p * eye + sum(ae[t] * be[t] * (np.outer(v[t], v[t]) + sw[t]) for t in own))
            g[i] = sh[i] @ (p * m.T @ kernel[:, i] + sum(ae[t] * be[t] * y[i, t] * v[t] for t in own))
        for t in range(drugs):
            c, cross, q = moments(t)
            be[t] = 1 / (1 + q / 2)
            sw[t] = inv(eye + ae[t] * be[t] * c)
            v[t] = ae[t] * be[t] * sw[t] @ cross
        if bounds is not None:  # without its constant terms
            second = m**2 + np.column_stack([np.diag(s) for s in sa])
            misfit = ((g - kernel @ m) ** 2).sum() + sum(map(np.trace, sh)) + sum(np.trace(kk @ s) for s in sa)
            q = np.array([moments(t)[2] for t in range(drugs)])
            bounds.append(
                (np.log(bl) - 1.5 * bl * second).sum() / 2
                - kl(1.5, bl)
                - kl(ae, be)
                + sum(slogdet(s)[1] for s in [*sa, *sh, *sw]) / 2
                - (p * misfit + (v**2).sum() + sum(map(np.trace, sw))) / 2
                + (seen.sum(axis=0) * np.log(be) - ae * be * q).sum() / 2
            )
    return towards @ m @ v.T * sd + mean
