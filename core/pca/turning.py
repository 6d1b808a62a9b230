"""The matrices T that turn loadings towards simple structure. Both methods use Kaiser's normalisation."""

import numpy as np

from ..numerics.arrays import Floats, ratio
from ..problems import InputError
from ..progress import checkpoint

_MAX_SWEEPS = 200
_MAX_STEPS = 5_000
_CONVERGED = 1e-5  # of the criterion's gradient, for each variable


def varimax_turn(loadings: Floats) -> Floats:
    """Orthogonal: the rotated loadings are LT."""
    unit, count = _unit_rows(loadings).T.copy(), loadings.shape[1]
    rotation = np.eye(count)
    # Kaiser's exact turn for each pair in turn: unlike a gradient step, it does not stall at a symmetric start.
    for _ in range(_MAX_SWEEPS):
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
    return rotation.T


def oblimin_turn(loadings: Floats) -> Floats:
    """Direct oblimin with δ = 0. T has unit columns: the structure is LT, the pattern LT⁻ᵀ, the correlations T'T."""
    from scipy.optimize import minimize  # noqa: PLC0415 - a fifth of a second, which an unrotated page should not pay

    unit, count = _unit_rows(loadings), loadings.shape[1]
    options = {"maxiter": _MAX_STEPS, "ftol": 0, "gtol": 1e-11}
    # The criterion has local minima, and the unrotated loadings may sit on a saddle.
    runs = [
        minimize(_quartimin, start.ravel(), args=(unit,), jac=True, method="L-BFGS-B", options=options)
        for start in (varimax_turn(loadings), np.eye(count))
    ]
    best = min(runs, key=lambda run: round(run.fun, 10))
    if not np.abs(best.jac).max() < _CONVERGED:
        raise InputError("Oblimin found no stable rotation. Keep fewer components, or use varimax.")
    turn: Floats = best.x.reshape(count, count)
    return np.asarray(turn / np.linalg.norm(turn, axis=0), float)


def _quartimin(flat: Floats, unit: Floats) -> tuple[float, Floats]:
    """The mean product of a variable's squared loadings on different components, and its gradient."""
    checkpoint()
    free = flat.reshape(unit.shape[1], -1)
    lengths = np.linalg.norm(free, axis=0)
    turn = free / lengths
    inverse = np.linalg.pinv(turn)
    pattern = unit @ inverse.T
    squares = pattern**2
    others = squares.sum(axis=1, keepdims=True) - squares
    gradient = -(pattern.T @ (pattern * others) @ inverse).T
    # Lengthening a column of `free` changes nothing.
    gradient = (gradient - turn * (turn * gradient).sum(axis=0)) / lengths
    return float((squares * others).sum()) / (4 * len(unit)), gradient.ravel() / len(unit)


def _unit_rows(loadings: Floats) -> Floats:
    return np.nan_to_num(ratio(loadings, np.linalg.norm(loadings, axis=1, keepdims=True)))
