"""Varimax rotation of the retained loadings."""

import numpy as np
import pandas as pd

from ..numerics.arrays import positive_signs, ratio
from ..problems import InputError
from ..progress import checkpoint
from .result import PcaFit

MAX_ROTATED = 30


def varimax(fit: PcaFit, count: int) -> pd.DataFrame:
    """With Kaiser's normalisation, as in R and SPSS. Rotated components are ordered by their variance."""
    fit.check_count(count)
    if not 2 <= count <= MAX_ROTATED:
        raise InputError(f"Rotation needs from 2 to {MAX_ROTATED} retained components.")
    loadings = fit.loadings.to_numpy()[:, :count]
    unit = np.nan_to_num(ratio(loadings, np.linalg.norm(loadings, axis=1, keepdims=True))).T.copy()
    rotation = np.eye(count)
    # Kaiser's exact turn for each pair in turn: unlike a gradient step, it does not stall at a symmetric start.
    for _ in range(200):
        checkpoint()
        largest_turn = 0.0
        for a, b in zip(*np.triu_indices(count, 1), strict=True):
            squares = (unit[a] + 1j * unit[b]) ** 2
            moment = squares @ squares - squares.sum() ** 2 / len(squares)
            angle = float(np.angle(moment)) / 4 if abs(moment) > 1e-12 else 0.0
            turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
            unit[[a, b]], rotation[[a, b]] = turn @ unit[[a, b]], turn @ rotation[[a, b]]
            largest_turn = max(largest_turn, abs(angle))
        if largest_turn < 1e-9:
            break
    rotated = loadings @ rotation.T
    rotated = rotated[:, np.argsort(-(rotated**2).sum(axis=0), kind="stable")]
    return pd.DataFrame(rotated * positive_signs(rotated), fit.directions.index, [f"RC{k + 1}" for k in range(count)])
