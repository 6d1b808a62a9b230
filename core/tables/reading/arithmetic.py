"""How unlikely it is that a row is the sum, or the mean, of other rows by accident.

The chances are rough, and err on the large side. Arrays of values are columns × rows, with NaN for a gap.
"""

from math import comb
from typing import NamedTuple

import numpy as np

from ...numerics.arrays import Floats, Mask

# Published totals miss the sum of their parts, which are rounded or suppressed, by up to this share.
TOTAL_TOLERANCE = 0.005
_MAX_ROUNDING = 0.02  # the share of a total that the rounding of its parts may explain
_STEPS = 10.0 ** np.arange(6, -11, -1)
_VALUES_FOR_STEP, _VALUES_FOR_DECIMALS = 30, 200
_ODDS_AGAINST_MORE_DECIMALS = 30
_MOST_OF_A_ROW = 0.7


class Agreement(NamedTuple):
    chance: float  # that accident would give it
    share: float  # of the row's numbers that agree


def last_digit(values: Floats) -> Floats:
    """The step in which each value is written: 0.01 for 11.47, and 100 for 300."""
    multiples = np.abs(values[..., None]) / _STEPS
    exact = np.abs(multiples - np.round(multiples)) <= 1e-14 * multiples
    return np.asarray(np.where(exact.any(axis=-1), _STEPS[exact.argmax(axis=-1)], _STEPS[-1]))


def usual_steps(values: Floats) -> Floats:
    """Each column's step, as most of its values have it."""
    sample = values[:, :: values.shape[1] // _VALUES_FOR_STEP + 1]
    telling = np.abs(sample) > 0  # neither a gap nor a zero has a last digit
    counts = telling.sum(axis=1)
    steps = np.sort(np.where(telling, last_digit(sample), np.inf), axis=1)
    medians = steps[np.arange(len(steps)), np.maximum(counts - 1, 0) // 2]
    return np.where(counts, medians, 1.0)


def near_sum(row: Floats, sums: Floats, counts: Floats, steps: Floats) -> Mask:
    """The total is rounded by half a step, and the errors of its `counts` parts add up as their root."""
    rounding = np.minimum(steps * (0.5 + 0.5 * np.sqrt(counts)), _MAX_ROUNDING * np.abs(row))
    allowed = np.maximum(rounding, TOTAL_TOLERANCE * np.abs(row))
    return np.asarray((np.abs(row - sums) <= allowed) & (row != 0))


def near(row: Floats, statistic: Floats, steps: Floats) -> Mask:
    """Whether the row has the statistic, rounded or cut short."""
    return np.asarray(np.abs(row - statistic) <= 0.99 * np.minimum(steps, last_digit(row)) + 1e-12 * np.abs(row))


def agreement_with_sum(row: Floats, parts: Floats, steps: Floats) -> Agreement:
    sums, counts = np.nansum(parts, axis=1), np.isfinite(parts).sum(axis=1)
    chances = {}
    for j in np.flatnonzero(near_sum(row, sums, counts, steps)):
        sizes = np.abs(parts[j][np.abs(parts[j]) > 0])
        # A value that repeats a far one is the sum of its column only because the rest are nothing beside it.
        if len(sizes) >= 2 and sizes.max() != abs(row[j]):
            chances[j] = _chance_of_sum(abs(row[j]), sizes, miss=abs(row[j] - sums[j]), step=steps[j])
    return _together(chances, row)


def _chance_of_sum(total: float, sizes: Floats, *, miss: float, step: float) -> float:
    # In a series that doubles, every value is the sum of those before it.
    if len(sizes) > 3:
        largest = np.sort(sizes)[-3:]
        if np.isclose(2 * largest, [*largest[1:], total], rtol=0.02).all():
            return 1.0
    scale = max(total, sizes.max())
    chance = max(step, 2 * miss) / scale
    if miss <= step * np.sqrt(len(sizes)):
        chance *= max((sizes.max() / scale) ** 2, 0.01)  # a case is seldom so far above the rest
    return float(min(chance, 1))


def agreement_with_mean(row: Floats, parts: Floats, steps: Floats) -> Agreement:
    means = np.nansum(parts, axis=1) / np.maximum(np.isfinite(parts).sum(axis=1), 1)
    own_steps, chances = last_digit(row), {}
    for j in np.flatnonzero(near(row, means, steps)):
        x = parts[j][np.isfinite(parts[j])]
        chances[j] = _chance_of_mean(row[j], x, mean=means[j], own_step=own_steps[j], usual_step=steps[j])
    return _together(chances, row)


def _chance_of_mean(value: float, x: Floats, *, mean: float, own_step: float, usual_step: float) -> float:
    if len(x) < 2 or _is_symmetric(x, mean):
        return 1.0  # the centre of a design, or of an even series
    # How often a case falls in so narrow a window: as the spread suggests, or as the cases really do.
    window = max(min(usual_step, own_step), 2 * abs(value - mean))
    by_spread = window / max(2 * float(x.std()), window)
    chance = max(by_spread, float(np.mean(np.abs(x - value) <= window / 2)))
    if len(x) < 10 or own_step >= usual_step:
        return chance
    has_most_decimals = own_step < last_digit(x[:: len(x) // _VALUES_FOR_DECIMALS + 1]).min()
    return chance / _ODDS_AGAINST_MORE_DECIMALS if has_most_decimals else chance


def is_other_statistic(row: Floats, parts: Floats, steps: Floats) -> bool:
    """Whether most of the row is the parts' median, extreme, spread or count, as stand beside a mean or a total."""
    agreeing = []  # columns × statistics
    for j in np.flatnonzero(np.isfinite(row)):
        if len(x := parts[j][np.isfinite(parts[j])]) > 1:
            statistics = np.array([np.median(x), x.min(), x.max(), x.std(), x.std(ddof=1), x.var(ddof=1), len(x)])
            agreeing.append(near(row[j : j + 1], statistics, steps[j]))
    return bool(np.sum(agreeing, axis=0).max() > _MOST_OF_A_ROW * np.isfinite(row).sum())


def _is_symmetric(x: Floats, mean: float) -> bool:
    low, high = x.min(), x.max()
    tolerance = 3e-9 * max(-low, high)
    if abs(low + high - 2 * mean) > tolerance:  # the extremes most often spare the sort
        return False
    x = np.sort(x)
    return bool(np.abs(x + x[::-1] - 2 * mean).max() <= tolerance)


def _together(chances: dict[np.intp, float], row: Floats) -> Agreement:
    """From the chance in each column that agrees. Any other choice of as many columns would have done as well."""
    if not chances:
        return Agreement(chance=1.0, share=0.0)
    n_numbers = int(np.isfinite(row).sum())
    # Columns that are copies of one another agree together.
    distinct = {row[j]: chance for j, chance in chances.items()}
    chance = np.prod(list(distinct.values())) * comb(n_numbers, len(chances))
    return Agreement(chance=float(chance), share=len(chances) / n_numbers)
