"""The columns of the design matrix, for the rows that it was learnt from and for new ones.

Fits work with centred predictors and their products, as the square of a value near 1e9 has no digits
left for its variation. `Design.expansion` leads back to the raw terms that are reported.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from math import isnan, prod

import numpy as np
import pandas as pd

from ..numerics.arrays import Floats
from ..numerics.lazy import lazy
from ..problems import InputError, counted, quoted
from ..progress import checkpoint
from ..tables.columns import LARGEST_VALUE, Variable
from ..tables.new_rows import Reasons, encode_new_rows
from .terms import Source, Term, Terms, list_terms, logged_positions

POWER_SIGNS = {2: "²", 3: "³", 4: "⁴", 5: "⁵"}


@dataclass(frozen=True)
class Design:
    """`values` are always a column for each variable, after `take_logs`."""

    variables: tuple[Variable, ...]
    logged: frozenset[int]
    terms: tuple[Term, ...]
    centres: Floats  # of each predictor; zero where it has levels or there is no intercept

    @property
    def intercept(self) -> bool:
        return self.terms[0] == ()

    @lazy
    def position(self) -> dict[Term, int]:
        return {term: i for i, term in enumerate(self.terms)}

    def centre_of(self, term: Term) -> float:
        """What centring took from a plain predictor, and with it some of its digits."""
        return float(self.centres[term[0][0]]) if len(term) == 1 else 0.0

    def take_logs(self, columns: Sequence[Floats]) -> list[Floats]:
        """A value that has no logarithm becomes a gap."""
        return [np.log(np.where(x > 0, x, np.nan)) if j in self.logged else x for j, x in enumerate(columns)]

    def encode_new_rows(self, frame: pd.DataFrame) -> tuple[list[Floats], Reasons]:
        """The values of new rows, and why some cannot be used."""
        columns, reasons = encode_new_rows(self.variables, frame)
        for j in sorted(self.logged):
            reasons.add(columns[j] <= 0, f"{quoted(self.variables[j].name)} is not positive, so it has no logarithm")
        return self.take_logs(columns), reasons

    def block(self, values: Sequence[Floats], rows: slice, *, raw: bool = False, spare: int = 0) -> Floats:
        """A row for each term, then `spare` empty rows. `rows` has an exact start and stop."""
        checkpoint()
        block = np.empty((len(self.terms) + spare, rows.stop - rows.start))
        own = [x[rows] for x in values]
        for out, term in zip(block, self.terms, strict=False):
            self.write_term(term, own, out, raw=raw)
        return block

    def write_term(self, term: Term, values: Sequence[Floats], out: Floats, *, raw: bool = False) -> None:
        """A column of one value stands for that value in every row."""
        if not term:
            out[:] = 1.0
            return
        (j, level), *others = term
        if level is None:
            np.subtract(values[j], 0.0 if raw else self.centres[j], out=out)
        else:
            out[:] = values[j] == level
        for j, level in others:
            out *= values[j] - (0.0 if raw else self.centres[j]) if level is None else values[j] == level

    def expansion(self) -> Floats:
        """M, with raw terms = centred terms · M. It is triangular: (x̃ + a)(z̃ + b) = x̃z̃ + b·x̃ + a·z̃ + ab."""
        position = {tuple(sorted(term, key=lambda factor: factor[0])): i for i, term in enumerate(self.terms)}
        matrix = np.eye(len(self.terms))
        for i, term in enumerate(self.terms):
            factors = sorted(term, key=lambda factor: factor[0])
            for size in range(len(factors)):
                for staying in combinations(range(len(factors)), size):
                    weight = prod(self.centres[j] for n, (j, _) in enumerate(factors) if n not in staying)
                    if weight:
                        matrix[position[tuple(factors[n] for n in staying)], i] += weight
        return matrix

    def label(self, term: Term) -> str:
        names = [self._factor_label(*factor) for factor in term]
        if len(term) > 1 and term[0] == term[1]:
            return names[0] + POWER_SIGNS[len(term)]
        return " × ".join(names) or "Intercept"

    def source_label(self, source: Source) -> str:
        return self.label(tuple((j, None) for j in source))

    def partners(self, j: int) -> list[int]:
        """The predictors that interact with this one."""
        sharing = (term for term in self.terms if any(k == j for k, _ in term))
        return list(dict.fromkeys(k for term in sharing for k, _ in term if k != j))

    def _factor_label(self, j: int, level: int | None) -> str:
        variable = self.variables[j]
        if level is not None and variable.levels:
            return f"{variable.name}: {variable.levels[level]}"
        return f"ln({variable.name})" if j in self.logged else str(variable.name)


def learn_design(
    variables: Sequence[Variable],
    columns: Sequence[Floats],
    terms: Terms,
    n_rows: int,
    *,
    weights: Floats | None = None,
    every_level: bool = False,
) -> tuple[Design, list[Floats]]:
    """The design, and the values of these rows. Centres are learnt from the cells that are present."""
    logged = logged_positions(variables, terms)
    values = [logarithm(variables[j].name, x) if j in logged else x for j, x in enumerate(columns)]
    listed_terms = list_terms(variables, terms, n_rows, every_level=every_level)
    for term in listed_terms:
        if len(term) > 2:
            _check_power(variables[term[0][0]].name, values[term[0][0]], len(term))
    centres = [
        present_mean(x, weights) if terms.intercept and variable.levels is None else 0.0
        for variable, x in zip(variables, values, strict=True)
    ]
    return Design(tuple(variables), logged, listed_terms, np.array(centres)), values


def logarithm(name: str, x: Floats) -> Floats:
    if count := int((x <= 0).sum()):
        raise InputError(
            f"{quoted(name)} is zero or negative in {counted(count, 'row')}, and only positive values have a "
            "logarithm. Use the column as it is, or add log(x + 1) or sqrt(x) as a formula on the Data page."
        )
    return np.log(x)


def present_mean(x: Floats, weights: Floats | None = None) -> float:
    """The mean of the cells that are not gaps, or zero if all are."""
    mean = float(x.sum() / len(x) if weights is None else x @ weights / weights.sum())
    if not isnan(mean):
        return mean
    present = x[~np.isnan(x)]
    return float(present.mean()) if len(present) else 0.0


def _check_power(name: str, x: Floats, power: int) -> None:
    largest, limit = np.fmax.reduce(np.abs(x)), LARGEST_VALUE ** (2 / power)
    if largest > limit or 0 < largest < 1 / limit:
        raise InputError(f"The values of {quoted(name)} are too extreme for a power of {power}. Change its units.")
