"""Scales from a questionnaire: which items go together, and how consistent their mean is."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd

from ..numerics.arrays import Floats, ratio
from ..numerics.factoring import cross_products
from ..problems import InputError, Notice, listed
from ..tables.answers import MIN_ITEMS, ends_of_ratings
from ..tables.columns import drop_incomplete
from ..tables.formulas.values import level_numbers
from .inputs import Numbers, read_numbers
from .result import PcaFit, centred_block
from .rotation import SALIENT, Solution, majority_signs

Consistency = Literal["good", "acceptable", "doubtful", "poor"]

MAX_ITEMS = 500
WEAK_ITEM = 0.3  # a correlation with the rest
_CONSISTENCY: dict[Consistency, float] = {"good": 0.8, "acceptable": 0.7, "doubtful": 0.6}
# Items whose standard deviations differ by more than this factor are not answers on one scale.
_SAME_SPREAD = 3
# A column is like the others if its spread is within this factor of the usual one, and its mean this many spreads.
_ALIKE_SPREAD, _ALIKE_MEAN = 2, 3
_MIN_SHARE_ALIKE = 0.6
_ROUNDING = 1e-12


@dataclass(frozen=True)
class Scale:
    component: str
    items: tuple[str, ...]  # strongest first
    reverse: tuple[str, ...]
    shared: tuple[str, ...]  # the items that load on another component too
    turned: bool = False  # whether it points away from its component

    def pointing_as(self, items: Collection[str], reverse: Collection[str]) -> "Scale":
        """Turned round, if it would reverse most of these items the other way."""
        agreeing = [(item in self.reverse) == (item in reverse) for item in self.items if item in items]
        if 2 * sum(agreeing) >= len(agreeing):
            return self
        others = tuple(item for item in self.items if item not in self.reverse)
        return replace(self, reverse=others, turned=not self.turned)


@dataclass(frozen=True, eq=False)
class Reliability:
    alpha: float
    items: pd.DataFrame  # item_rest, alpha_without
    n_rows: int
    ends: tuple[float, float]  # the lowest and highest answers: a reversed item is their sum minus itself
    strays: dict[str, list[float]]  # by item: values beyond those ends, such as a 9 for no answer
    same_units: bool  # otherwise the items' mean has no meaning
    notices: tuple[Notice, ...]

    @property
    def consistency(self) -> Consistency:
        return next((grade for grade, least in _CONSISTENCY.items() if self.alpha >= least), "poor")

    @property
    def weak_items(self) -> list[str]:
        return list(self.items.index[~(self.items["item_rest"] >= WEAK_ITEM)])


def has_items(fit: PcaFit) -> bool:
    """Whether most of the columns are alike in level and spread, as the items of a questionnaire or a test are."""
    if fit.mode == "uncentred" or len(fit.centres) > MAX_ITEMS:
        return False
    spreads = fit.spreads * fit.scales
    usual = np.median(spreads)
    alike_in_spread = (spreads > usual / _ALIKE_SPREAD) & (spreads < usual * _ALIKE_SPREAD)
    alike_in_level = abs(fit.centres - np.median(fit.centres)) < _ALIKE_MEAN * usual
    n_items = max((alike_in_spread & alike_in_level).sum(), len(fit.answers))
    return bool(n_items >= max(MIN_ITEMS, _MIN_SHARE_ALIKE * len(spreads)))


def propose_scales(solution: Solution) -> list[Scale]:
    """For each component, the variables that load most on it, if they load enough. There may be none."""
    loadings = solution.standard_loadings.iloc[solution.sorted_variables] * majority_signs(solution)
    size = np.abs(loadings.to_numpy())
    salient, home = size >= SALIENT, size.argmax(axis=1)
    scales = []
    for k, component in enumerate(solution.names):
        own = (home == k) & salient[:, k]
        scales.append(
            Scale(
                component=component,
                items=tuple(loadings.index[own]),
                reverse=tuple(loadings.index[own & (loadings[component].to_numpy() < 0)]),
                shared=tuple(loadings.index[own & (salient.sum(axis=1) > 1)]),
            )
        )
    return scales


def points_away(loadings: pd.Series, items: Sequence[str], reverse: Collection[str]) -> bool:
    """Whether a component with these loadings falls as a scale of these items rises."""
    return sum(-loadings[item] if item in reverse else loadings[item] for item in items if item in loadings) < 0


def cronbach(frame: pd.DataFrame, items: Sequence[str], *, reverse: Sequence[str] = ()) -> Reliability:
    """Cronbach's α on the rows that answer every item, after turning round those in `reverse`."""
    if not 2 <= len(items) <= MAX_ITEMS:
        raise InputError(f"A scale needs from 2 to {MAX_ITEMS} items.")
    if strays := [name for name in reverse if name not in items]:
        raise InputError(f"{listed(strays)} is not among the items, so it cannot be reversed.")
    numbers = read_numbers(frame, items)
    data, _, dropped = drop_incomplete(numbers.data, numbers.gaps)
    n_rows, count = len(data.index), len(items)
    if constant := [name for name, x in zip(items, data.values, strict=True) if (x == x[0]).all()]:
        raise InputError(f"{listed(constant)} never changes in the complete rows. Leave it out of the scale.")

    means, signs = np.array([x.mean() for x in data.values]), np.where(np.isin(items, list(reverse)), -1, 1)
    products = cross_products(lambda rows: centred_block(data.values, means, rows), n_rows, count)
    products *= np.outer(signs, signs)
    # Sums of squares and products: each item's own, each item's with the sum of all, and that sum's.
    own, with_total, total = np.diag(products), products.sum(axis=0), products.sum()
    rest = total - 2 * with_total + own
    # Items that cancel leave only rounding in their sum.
    rest[rest < _ROUNDING * (own.sum() - own)] = 0
    table = {
        "item_rest": ratio(with_total - own, np.sqrt(own) * np.sqrt(rest)).clip(-1, 1),
        "alpha_without": _alpha(count - 1, own.sum() - own, rest),
    }
    ends, same_units = _range_of_answers(numbers, own)
    return Reliability(
        alpha=float(_alpha(count, own.sum(), total if total > _ROUNDING * own.sum() else 0.0)),
        items=pd.DataFrame(table, pd.Index(items, name="item")),
        n_rows=n_rows,
        ends=ends,
        strays=_strays(numbers, ends),
        same_units=same_units,
        notices=(*numbers.notices, *dropped),
    )


def _range_of_answers(numbers: Numbers, sums_of_squares: Floats) -> tuple[tuple[float, float], bool]:
    """The lowest and highest answers, and whether all the items are on that one scale."""
    sizes = {len(levels) for levels in numbers.answers.values()}
    if len(numbers.answers) == len(numbers.data.names):
        # Answers that are named after numbers, such as 0 to 4, are averaged as those.
        named = level_numbers([level for levels in numbers.answers.values() for level in levels])
        ends = (1.0, float(max(sizes))) if np.isnan(named).any() else (float(named.min()), float(named.max()))
        return ends, len(sizes) == 1
    lows, highs = np.array([(np.nanmin(x), np.nanmax(x)) for x in numbers.data.values]).T
    overlap = lows.max() < highs.min()
    alike_in_spread = sums_of_squares.max() <= _SAME_SPREAD**2 * sums_of_squares.min()
    low, high = ends_of_ratings(np.concatenate(numbers.data.values))
    return (low, float(max([high, *sizes]))), bool(overlap and alike_in_spread)


def _strays(numbers: Numbers, ends: tuple[float, float]) -> dict[str, list[float]]:
    items = zip(numbers.data.names, numbers.data.values, strict=True)
    beyond = {name: x[(x < ends[0]) | (x > ends[1])] for name, x in items if name not in numbers.answers}
    return {name: np.unique(x).tolist() for name, x in beyond.items() if len(x)}


def _alpha(count: int, item_variances: Floats | float, sum_variance: Floats | float) -> Floats:
    return ratio(count, count - 1) * (1 - ratio(item_variances, sum_variance))
