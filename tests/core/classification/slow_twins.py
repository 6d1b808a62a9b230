"""Boosting written the obvious way, and simulated data to give it."""

import numpy as np
from scipy.special import expit, logit, softmax


def simulated(n, n_classes, seed=0):
    random = np.random.default_rng(seed)
    X = random.normal(size=(n, 5))
    X[:, 1] = random.integers(0, 4, n)
    score = X[:, 0] + (X[:, 1] == 2) + X[:, 2] * X[:, 4] + random.normal(size=n)
    return X, np.digitize(score, np.quantile(score, np.arange(1, n_classes) / n_classes))


def slow_tree(X, z, w, depth, categorical, lightest):
    """Tries every split. Returns the training rows' fitted values, and a function for any other row."""
    mean = np.average(z, weights=w)
    best, split = (w * (z - mean) ** 2).sum(), None

    def error(rows):
        return (w[rows] * (z[rows] - (np.average(z[rows], weights=w[rows]) if heavy(rows) else mean)) ** 2).sum()

    def heavy(rows):
        return w[rows].sum() > lightest

    for j, x in enumerate(X.T if depth else []):
        gaps, values = np.isnan(x), np.unique(x[~np.isnan(x)])
        for value in values:
            left = x == value if j in categorical else x <= value
            parts = [left, ~left & ~gaps, gaps]
            allowed = heavy(left) and (heavy(parts[1]) or (heavy(gaps) and not parts[1].any()))
            if allowed and (total := sum(map(error, parts))) < best - 1e-10:
                best, split = total, (j, value, parts)
    fitted = np.full(len(z), np.clip(mean, -3, 3))
    if split is None:
        return fitted, lambda _: np.clip(mean, -3, 3)
    j, value, parts = split
    branches = [lambda _: np.clip(mean, -3, 3)] * 3
    for b, rows in enumerate(parts):
        if heavy(rows):
            fitted[rows], branches[b] = slow_tree(X[rows], z[rows], w[rows], depth - 1, categorical, lightest)

    def follow(row):
        if not np.isnan(row[j]):
            return branches[0 if (row[j] == value if j in categorical else row[j] <= value) else 1](row)
        if heavy(parts[2]):
            return branches[2](row)
        return np.average([branches[0](row), branches[1](row)], weights=[w[parts[0]].sum(), w[parts[1]].sum()])

    return fitted, follow


def slow_logitboost(X, y, rounds, depth, rate, categorical, leaf, new=None, from_shares=False):
    """Friedman, Hastie and Tibshirani's algorithm 6, with Weka's clipping. Yields probabilities for `new`, or X."""
    Y, new = np.eye(y.max() + 1)[y], X if new is None else new
    K = Y.shape[1]
    start = np.log(Y.mean(axis=0)) if from_shares else np.zeros(K)
    F, G = np.tile(start, (len(X), 1)), np.tile(start, (len(new), 1))
    for _ in range(rounds):
        p = softmax(F, axis=1)
        Z = np.where(Y == 1, 1 / p, -1 / (1 - p)).clip(-3, 3)
        for k, (z, w) in enumerate(zip(Z.T, ((Y - p) / Z).T, strict=True)):
            fitted, follow = slow_tree(X, z, w, depth, categorical, w.mean() * leaf)
            F[:, k] += rate * (K - 1) / K * fitted
            G[:, k] += rate * (K - 1) / K * np.array([follow(row) for row in new])
        yield softmax(G, axis=1)


def slow_ordinal_boost(X, y, rounds, depth, rate, categorical, leaf):
    """The thresholds' Newton step takes its Hessian from the gradient, by complex steps."""
    thresholds = logit(np.bincount(y).cumsum()[:-1] / len(y))
    F, G = np.zeros((2, len(y)))

    def ends(cuts):
        cumulative = np.column_stack([0 * F, 1 / (1 + np.exp(F[:, None] - cuts)), 0 * F + 1])
        return cumulative[np.arange(len(y)), y], cumulative[np.arange(len(y)), y + 1]

    def gradient(cuts):
        low, up = ends(cuts)
        upward, downward = up * (1 - up) / (up - low), low * (1 - low) / (up - low)
        return np.array([upward[y == k].sum() - downward[y == k + 1].sum() for k in range(len(cuts))])

    for _ in range(rounds):
        low, up = ends(thresholds)
        w = up * (1 - up) + low * (1 - low)
        fitted, follow = slow_tree(X, (up + low - 1) / w, w, depth, categorical, w.mean() * leaf)
        F += rate * fitted
        G += rate * np.array([follow(row) for row in X])
        hessian = np.array([gradient(thresholds + 1e-20j * unit).imag / 1e-20 for unit in np.eye(len(thresholds))])
        step = -np.linalg.solve(hessian, gradient(thresholds))
        while (np.diff(thresholds + step) <= 0).any():
            step /= 2
        thresholds = thresholds + step
        yield np.diff(expit(thresholds - G[:, None]), prepend=0, append=1)
