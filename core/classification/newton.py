"""Newton's method for a concave log-likelihood, and the judgement of where it ended."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import linalg

from ..numerics.arrays import Floats
from ..numerics.lazy import lazy
from ..progress import checkpoint

# Parameters -> the log-likelihood, and a function for its gradient and information, which cost more.
Objective = Callable[[Floats], tuple[float, Callable[[], tuple[Floats, Floats]]]]

_MAX_STEPS = 100
_MAX_HALVINGS = 40
_NOTHING_TO_GAIN = 1e-10
# Above this log-likelihood every row's own class has a probability over 0.99: separation is complete.
_ALL_ROWS_FITTED = -0.01


@dataclass(frozen=True)
class Maximum:
    """At a finite maximum `next_step` vanishes. Under separation it does not, though nothing is left to gain."""

    parameters: Floats
    log_likelihood: float
    information: Floats
    next_step: Floats

    @property
    def separated(self) -> bool:
        return bool(np.abs(self.next_step).max(initial=0) > 1e-4)

    @lazy
    def covariance(self) -> Floats:
        return _solve(self.information, np.eye(len(self.parameters)))

    def estimates(self, combinations: Floats) -> tuple[Floats, Floats]:
        """Linear combinations of the parameters and their standard errors; NaN for one that is infinite."""
        values = combinations @ self.parameters
        errors = np.sqrt(np.abs(((combinations @ self.covariance) * combinations).sum(axis=1)))
        if self.separated:
            size = np.linalg.norm(combinations, axis=1)
            infinite = (np.abs(combinations @ self.next_step) > 1e-5 * size) | (errors > 300 * size)
            infinite |= self.log_likelihood > _ALL_ROWS_FITTED
            values[infinite] = errors[infinite] = np.nan
        return values, errors


def maximise(objective: Objective, start: Floats) -> Maximum:
    parameters, (value, derivatives), settled = start, objective(start), False
    for steps_taken in range(_MAX_STEPS + 1):
        checkpoint()
        gradient, information = derivatives()
        step = _solve(information, gradient)
        if settled or steps_taken == _MAX_STEPS or value > _ALL_ROWS_FITTED or np.abs(step).max() < 1e-11:
            break
        settled = float(gradient @ step) < _NOTHING_TO_GAIN
        for halvings in range(_MAX_HALVINGS):
            trial = parameters + step / 2**halvings
            trial_value, trial_derivatives = objective(trial)
            if trial_value >= value - 1e-13 * (1 + abs(value)):
                parameters, value, derivatives = trial, trial_value, trial_derivatives
                break
        else:
            break
    return Maximum(parameters, value, information, step)


def _solve(information: Floats, right: Floats) -> Floats:
    # Separation drives the information towards singular; the least ridge that works changes nothing else.
    ridge = 0.0
    while True:
        factor, failed = linalg.lapack.dpotrf(information + ridge * np.eye(len(information)))
        if not failed or not np.isfinite(ridge):
            return np.asarray(linalg.cho_solve((factor, False), right, check_finite=False), float)
        ridge = 100 * ridge or 1e-15 * max(np.diag(information).max(), 1e-10)
