"""Least squares in fractions, which never round."""

from fractions import Fraction

import numpy as np


def exact_least_squares(X, y):
    rows = [[Fraction(v) for v in row] for row in np.column_stack([X, y])]
    system = [[sum(r[i] * r[j] for r in rows) for j in range(len(rows[0]))] for i in range(X.shape[1])]
    for i in range(len(system)):
        system[i] = [v / system[i][i] for v in system[i]]
        system = [
            row if k == i else [v - row[i] * p for v, p in zip(row, system[i], strict=True)]
            for k, row in enumerate(system)
        ]
    return [float(row[-1]) for row in system]
