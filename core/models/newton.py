"""Newton's method for a concave log-likelihood, and the judgement of where it ended."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy import linalg

from ..numerics.arrays import Floats, Mask
from ..numerics.factoring import invert_triangle
from ..numerics.lazy import lazy
from ..numerics.threads import thread_limit, threads_for
from ..progress import checkpoint

# At some parameters: the log-likelihood, its gradient, and a function for the information, which costs more.
Point = tuple[float, Floats, Callable[[], Floats]]
Objective = Callable[[Floats], Point]
Ending = Literal["converged", "separated", "stalled"]

MAX_STEPS = 100
LONG_TABLE = 40_000
NEGLIGIBLE = 1e-22  # as a row's weight in the information
_MAX_HALVINGS = 40
_NOTHING_TO_GAIN = 1e-10
# A last step leaves an error of about its square in the estimates, and of about its size in the standard errors.
_LAST_STEP = 1e-8
_LAST_STEP_ON_LONG_TABLES = 3e-6  # where a further pass would cost a quarter of the fit
# At a finite maximum the next step vanishes. Under separation it does not, though nothing is left to gain.
_RUNNING_AWAY = 1e-4
# Above this log-likelihood every row's own class has a probability over 0.99: separation is complete.
_ALL_ROWS_FITTED = -0.01
# From this many rows × parameters on, a refit near a known fit does without the information at each step.
_COSTLY_INFORMATION = 200_000
_MAX_CHEAP_STEPS = 10
# The last cheap step is taken on trust. It errs by a small part of its gain.
_LAST_CHEAP_GAIN = 1e-4


@dataclass(frozen=True)
class Guess:
    """Parameters near a maximum and, if it is known, about the information there."""

    parameters: Floats
    information: Floats | None = None


@dataclass(frozen=True)
class Maximum:
    """`path` holds the parameters and the log-likelihood at the start and after each step."""

    parameters: Floats
    log_likelihood: float
    information: Floats
    next_step: Floats
    ending: Ending
    path: tuple[tuple[Floats, float], ...]

    @property
    def separated(self) -> bool:
        return self.ending == "separated"

    @property
    def wholly_separated(self) -> bool:
        return self.log_likelihood > _ALL_ROWS_FITTED

    @lazy
    def covariance(self) -> Floats:
        return _solve(self.information, np.eye(len(self.parameters)))

    @lazy
    def errors(self) -> Floats:
        """L, where LL' is the covariance."""
        return invert_triangle(_factor(self.information))

    def infinite(self, combinations: Floats) -> Mask:
        """Which linear combinations of the parameters separation sends to infinity."""
        if not self.separated or self.wholly_separated:
            return np.full(len(combinations), self.wholly_separated)
        size, errors = np.linalg.norm(combinations, axis=1), np.linalg.norm(combinations @ self.errors, axis=1)
        return np.asarray((np.abs(combinations @ self.next_step) > 1e-5 * size) | (errors > 300 * size))

    def estimates(self, combinations: Floats, errors: Floats | None = None) -> tuple[Floats, Floats]:
        """Linear combinations of the parameters and their standard errors; NaN for one that is infinite."""
        spread = np.linalg.norm(combinations @ (self.errors if errors is None else errors), axis=1)
        infinite = self.infinite(combinations)
        return np.where(infinite, np.nan, combinations @ self.parameters), np.where(infinite, np.nan, spread)


def maximise(objective: Objective, start: Floats | Guess, n_rows: int = 0) -> Maximum:
    """From a `Guess`, the information of the result is rough: it serves for estimates and likelihoods, not errors."""
    # BLAS threads gain nothing on a short table, and on busy cores they wait for each other at every step.
    with thread_limit(threads_for(n_rows)):
        if isinstance(start, Guess):
            costly = n_rows * len(start.parameters) >= _COSTLY_INFORMATION
            if costly and (found := _by_cheap_steps(objective, start)):
                return found
            start = start.parameters
        return _by_newton(objective, start, _LAST_STEP_ON_LONG_TABLES if n_rows >= LONG_TABLE else _LAST_STEP)


def _by_newton(objective: Objective, start: Floats, last_step: float) -> Maximum:
    parameters, (value, gradient, information_here) = start, objective(start)
    path, settled = [(parameters, value)], False
    while True:
        checkpoint()
        information = information_here()
        step = _solve(information, gradient)
        if np.abs(step).max() < last_step:
            parameters, value = parameters + step, value + float(gradient @ step) / 2
            break
        if settled or len(path) > MAX_STEPS or value > _ALL_ROWS_FITTED:
            break
        settled = float(gradient @ step) < _NOTHING_TO_GAIN
        for halvings in range(_MAX_HALVINGS):
            trial = parameters + step / 2**halvings
            point = objective(trial)
            if point[0] >= value - 1e-13 * (1 + abs(value)):
                parameters, (value, gradient, information_here) = trial, point
                path.append((parameters, value))
                break
        else:
            break
    return Maximum(
        parameters=parameters,
        log_likelihood=value,
        information=information,
        next_step=step,
        ending=_ending(value, gradient, step),
        path=tuple(path),
    )


def _by_cheap_steps(objective: Objective, guess: Guess) -> Maximum | None:
    """BFGS: the information is only corrected, by how the gradient changes. None unless that soon converges."""
    parameters, (value, gradient, information_here) = guess.parameters, objective(guess.parameters)
    information = information_here() if guess.information is None else guess.information
    for _step in range(_MAX_CHEAP_STEPS):
        checkpoint()
        step = _solve(information, gradient)
        parameters, gain = parameters + step, float(gradient @ step) / 2
        if gain < _LAST_CHEAP_GAIN:
            return Maximum(
                parameters=parameters,
                log_likelihood=value + gain,
                information=information,
                next_step=step,
                ending="converged",
                path=(),
            )
        value_before, gradient_before = value, gradient
        value, gradient, _ = objective(parameters)
        fall = gradient_before - gradient
        if not (value > value_before and fall @ step > 0):
            break
        information = information + np.outer(fall, fall / (fall @ step))
        information -= np.outer(gradient_before, gradient_before / (2 * gain))
    return None


def _ending(value: float, gradient: Floats, step: Floats) -> Ending:
    if value > _ALL_ROWS_FITTED:
        return "separated"
    if np.abs(step).max() <= _RUNNING_AWAY:
        return "converged"
    return "separated" if gradient @ step < 1e-4 else "stalled"


def _solve(information: Floats, right: Floats) -> Floats:
    return np.asarray(linalg.lapack.dpotrs(_factor(information), right)[0], float)


def _factor(information: Floats) -> Floats:
    # Separation drives the information towards singular; the least ridge that works changes nothing else.
    ridge = 0.0
    while True:
        factor, failed = linalg.lapack.dpotrf(information + ridge * np.eye(len(information)) if ridge else information)
        if not failed or not np.isfinite(ridge):
            return np.asarray(factor, float)
        ridge = 100 * ridge or 1e-15 * max(np.diag(information).max(), 1e-10)
