"""The columns of the design matrix.

The fit works with centred predictors and their products, as the square of a value near 1e9 has no digits
left for its variation. `Design.expansion` leads back to the raw terms that are reported.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, product
from math import prod

import numpy as np

from ..numerics.arrays import Floats
from ..problems import InputError, quoted
from ..progress import checkpoint
from ..tables.columns import Variable

MAX_TERMS = 1_000
MAX_CELLS = 200_000_000

Factor = tuple[int, int | None]  # a predictor's position, and a level's if it has levels
Term = tuple[Factor, ...]  # the product of its factors; with none, the intercept


@dataclass(frozen=True)
class Design:
    variables: tuple[Variable, ...]
    logged: frozenset[int]
    terms: tuple[Term, ...]
    centres: Floats  # of each predictor; zero where it has levels or there is no intercept

    @property
    def intercept(self) -> bool:
        return () in self.terms

    def block(self, values: Sequence[Floats], rows: slice, *, raw: bool = False, spare: int = 0) -> Floats:
        """A row for each term, from predictors whose logarithms are taken already, then `spare` empty rows."""
        checkpoint()
        centres = np.zeros_like(self.centres) if raw else self.centres
        block = np.empty((len(self.terms) + spare, len(values[0][rows])))
        for out, term in zip(block, self.terms, strict=False):
            if not term:
                out[:] = 1.0
                continue
            (j, level), *others = term
            if level is None:
                np.subtract(values[j][rows], centres[j], out=out)
            else:
                out[:] = values[j][rows] == level
            for j, level in others:
                out *= values[j][rows] - centres[j] if level is None else values[j][rows] == level
        return block

    def expansion(self) -> Floats:
        """M, with raw terms = centred terms · M. It is triangular: (x̃ + a)(z̃ + b) = x̃z̃ + b·x̃ + a·z̃ + ab."""
        position = {tuple(sorted(term, key=lambda factor: factor[0])): i for i, term in enumerate(self.terms)}
        matrix = np.zeros((len(self.terms), len(self.terms)))
        for i, term in enumerate(self.terms):
            factors = sorted(term, key=lambda factor: factor[0])
            for size in range(len(factors) + 1):
                for staying in combinations(range(len(factors)), size):
                    weight = prod(self.centres[j] for n, (j, _) in enumerate(factors) if n not in staying)
                    if weight:
                        matrix[position[tuple(factors[n] for n in staying)], i] += weight
        return matrix

    def label(self, term: Term) -> str:
        names = [self._factor_label(*factor) for factor in term]
        if len(term) == 2 and term[0] == term[1]:
            return f"{names[0]}²"
        return " × ".join(names) or "Intercept"

    def effects(self) -> dict[tuple[int, ...], list[int]]:
        """The positions of the terms that are tested together, by their predictors."""
        grouped: dict[tuple[int, ...], list[int]] = {}
        for i, term in enumerate(self.terms):
            if term:
                grouped.setdefault(tuple(j for j, _ in term), []).append(i)
        return grouped

    def effect_label(self, effect: tuple[int, ...]) -> str:
        return self.label(tuple((j, None) for j in effect))

    def _factor_label(self, j: int, level: int | None) -> str:
        variable = self.variables[j]
        if level is not None and variable.levels:
            return f"{variable.name}: {variable.levels[level]}"
        return f"ln({variable.name})" if j in self.logged else str(variable.name)


def list_terms(
    variables: Sequence[Variable], products: Sequence[tuple[int, int]], n_rows: int, *, intercept: bool
) -> tuple[Term, ...]:
    """Intercept, predictors, products. As in R, without an intercept the first factor shows every level."""
    factors: list[list[Factor]] = [
        [(j, None)] if v.levels is None else [(j, level) for level in range(min(1, len(v.levels) - 1), len(v.levels))]
        for j, v in enumerate(variables)
    ]
    count = intercept + sum(map(len, factors)) + sum(len(factors[a]) * len(factors[b]) for a, b in products)
    if count > MAX_TERMS or count * n_rows > MAX_CELLS:
        widest = max(variables, key=lambda variable: len(variable.levels or ()))
        cause = f" {quoted(widest.name)} alone has {len(widest.levels):,} levels." if widest.levels else ""
        raise InputError(
            f"This model has {count:,} terms on {n_rows:,} rows. The limits are {MAX_TERMS:,} terms and "
            f"{MAX_CELLS:,} rows × terms.{cause} Choose fewer predictors or interactions."
        )
    terms: list[Term] = [()] if intercept else []
    has_constant = intercept
    for j, variable in enumerate(variables):
        if not has_constant and variable.levels and len(variable.levels) > 1:
            terms.append(((j, 0),))
            has_constant = True
        terms += [(factor,) for factor in factors[j]]
    for a, b in products:
        terms += [(first, second) for second, first in product(factors[b], factors[a])]
    return tuple(terms)
