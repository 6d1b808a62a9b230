"""Which terms a model has, and in what order."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product

from ..problems import InputError, listed, quoted
from ..tables.columns import Variable

MAX_TERMS = 1_000
MAX_CELLS = 200_000_000
MAX_POWER = 5

Factor = tuple[int, int | None]  # a predictor's position, and a level's if it has levels
Term = tuple[Factor, ...]  # the product of its factors; with none, the intercept
Source = tuple[int, ...]  # the predictors of terms that are tested together: (2, 2) is the third's square


@dataclass(frozen=True)
class Terms:
    """What a model has beside its predictors. A logarithm replaces its predictor; the others add terms."""

    squares: Sequence[str] = ()
    powers: Mapping[str, int] = field(default_factory=dict)  # the highest power of each
    interactions: Sequence[tuple[str, str]] = ()
    logs: Sequence[str] = ()
    intercept: bool = True


def logged_positions(variables: Sequence[Variable], terms: Terms) -> frozenset[int]:
    return frozenset(_numeric_position(variables, name, "logarithm") for name in terms.logs)


def list_terms(
    variables: Sequence[Variable], terms: Terms, n_rows: int, *, every_level: bool = False
) -> tuple[Term, ...]:
    """Intercept, predictors, powers, interactions. As in R, without an intercept the first factor shows every level.

    With `every_level` no level is a reference. Nothing is solved with such terms, so their number has no limit.
    """
    if not variables and not terms.intercept:
        raise InputError("A model with no intercept needs at least one predictor.")
    factors = [_factors(j, variable, every_level) for j, variable in enumerate(variables)]
    products = _products(variables, terms)
    if not every_level:
        count = (
            terms.intercept + sum(map(len, factors)) + sum(len(factors[p[0]]) * len(factors[p[1]]) for p in products)
        )
        _check_size(variables, count, n_rows)
    found: list[Term] = [()] if terms.intercept else []
    has_constant = terms.intercept
    for j, variable in enumerate(variables):
        if not has_constant and variable.levels and len(variable.levels) > 1:
            found.append(((j, 0),))
            has_constant = True
        found += [(factor,) for factor in factors[j]]
    for source in products:
        # As in R, the first factor's levels run fastest.
        found += [term[::-1] for term in product(*(factors[j] for j in reversed(source)))]
    return tuple(found)


def _factors(j: int, variable: Variable, every_level: bool) -> list[Factor]:
    if variable.levels is None:
        return [(j, None)]
    first = 0 if every_level or len(variable.levels) == 1 else 1
    return [(j, level) for level in range(first, len(variable.levels))]


def _products(variables: Sequence[Variable], terms: Terms) -> list[Source]:
    sources: list[Source] = [(_numeric_position(variables, name, "square"),) * 2 for name in terms.squares]
    for name, degree in terms.powers.items():
        if degree not in range(1, MAX_POWER + 1):
            raise InputError(f"The power of {quoted(name)} must be a whole number from 1 to {MAX_POWER}, not {degree}.")
        j = _numeric_position(variables, name, "powers")
        sources += [(j,) * power for power in range(2, int(degree) + 1)]
    for pair in terms.interactions:
        if isinstance(pair, str) or len(pair) != 2:
            raise InputError(f"An interaction is a pair of column names, not {pair!r}.")
        if pair[0] == pair[1]:
            _numeric_position(variables, pair[0], "square")
        sources.append(tuple(_position(variables, name) for name in pair))
    distinct: dict[Source, Source] = {}
    for source in sources:
        distinct.setdefault(tuple(sorted(source)), source)
    return list(distinct.values())


def _position(variables: Sequence[Variable], name: str) -> int:
    names = [variable.name for variable in variables]
    if name not in names:
        raise InputError(f"{quoted(name)} is not in this model. Add it to the predictors, which are {listed(names)}.")
    return names.index(name)


def _numeric_position(variables: Sequence[Variable], name: str, use: str) -> int:
    j = _position(variables, name)
    if variables[j].levels is not None:
        raise InputError(f"{quoted(name)} is not numeric, so it has no {use}.")
    return j


def _check_size(variables: Sequence[Variable], count: int, n_rows: int) -> None:
    if count > MAX_TERMS or count * n_rows > MAX_CELLS:
        widest = max(variables, key=lambda variable: len(variable.levels or ()))
        cause = f" {quoted(widest.name)} alone has {len(widest.levels):,} levels." if widest.levels else ""
        raise InputError(
            f"This model has {count:,} terms on {n_rows:,} rows. The limits are {MAX_TERMS:,} terms and "
            f"{MAX_CELLS:,} rows × terms.{cause} Choose fewer predictors or interactions."
        )
