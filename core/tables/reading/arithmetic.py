"""How unlikely it is that a row is the sum, or the mean, of other rows by accident.

The chances are rough, and err on the large side. Arrays of values are columns × rows, with NaN for a gap.
"""

from math import comb

import numpy as np

from ...numerics.arrays import Floats, Mask

# Published totals miss the sum of their parts, which are rounded or suppressed, by up to this share.
TOTAL_TOLERANCE = 0.005
_STEPS = 10.0 ** np.arange(6, -11, -1)


def last_digit(values: Floats) -> Floats:
    """The step in which each value is written: 0.01 for 11.47, and 100 for 300."""
    multiples = np.abs(values[..., None]) / _STEPS
    exact = np.abs(multiples - np.round(multiples)) <= 1e-14 * multiples
    return np.asarray(np.where(exact.any(axis=-1), _STEPS[exact.argmax(axis=-1)], _STEPS[-1]))


def usual_steps(values: Floats) -> Floats:
    """Each column's step, as most of its values have it."""
    sample = values[:, :: values.shape[1] // 30 + 1]
    counts = (np.abs(sample) > 0).sum(axis=1)
    steps = np.sort(np.where(np.abs(sample) > 0, last_digit(sample), np.inf), axis=1)
    return np.where(counts, steps[np.arange(len(steps)), np.maximum(counts - 1, 0) // 2], 1.0)


def near_sum(row: Floats, sums: Floats, counts: Floats, steps: Floats) -> Mask:
    rounding = np.minimum(steps * (0.5 + 0.5 * np.sqrt(counts)), 0.02 * np.abs(row))
    return np.asarray((np.abs(row - sums) <= np.maximum(rounding, TOTAL_TOLERANCE * np.abs(row))) & (row != 0))


def near(row: Floats, statistic: Floats, steps: Floats) -> Mask:
    """Whether the row has the statistic, rounded or cut short."""
    return np.asarray(np.abs(row - statistic) <= 0.99 * np.minimum(steps, last_digit(row)) + 1e-12 * np.abs(row))


def chance_of_sum(row: Floats, parts: Floats, steps: Floats) -> tuple[float, float]:
    """The chance, and the share of the row's numbers that agree."""
    sums, counts = np.nansum(parts, axis=1), np.isfinite(parts).sum(axis=1)
    chances = {}
    for j in np.flatnonzero(near_sum(row, sums, counts, steps)):
        sizes = np.abs(parts[j][np.abs(parts[j]) > 0])
        # A value that repeats a far one is the sum of its column only because the rest are nothing beside it.
        if len(sizes) < 2 or sizes.max() == abs(row[j]):
            continue
        miss, scale = abs(row[j] - sums[j]), max(abs(row[j]), sizes.max())
        chance = max(steps[j], 2 * miss) / scale
        if len(sizes) > 3 and np.isclose(np.sort(sizes)[-3:] * 2, [*np.sort(sizes)[-2:], abs(row[j])], 0.02).all():
            chance = 1  # in a series that doubles, every value is the sum of those before it
        elif miss <= steps[j] * np.sqrt(len(sizes)):
            chance *= max((sizes.max() / scale) ** 2, 0.01)  # and a case is seldom so far above the rest
        chances[j] = min(chance, 1)
    return _together(chances, row)


def chance_of_mean(row: Floats, parts: Floats, steps: Floats) -> tuple[float, float]:
    """The chance, and the share of the row's numbers that agree."""
    means = np.nansum(parts, axis=1) / np.maximum(np.isfinite(parts).sum(axis=1), 1)
    chances, digits = {}, last_digit(row)
    for j in np.flatnonzero(near(row, means, steps)):
        x = parts[j][np.isfinite(parts[j])]
        width = max(min(steps[j], digits[j]), 2 * abs(row[j] - means[j]))
        if len(x) < 2 or _is_symmetric(x, means[j]):
            chances[j] = 1.0  # the centre of a design, or of an even series
        else:
            chances[j] = min(1, max(width / max(2 * x.std(), width), np.mean(np.abs(x - row[j]) <= width / 2)))
            if len(x) >= 10 and digits[j] < steps[j] and digits[j] < last_digit(x[:: len(x) // 200 + 1]).min():
                chances[j] /= 30  # it has more decimals than any case
    return _together(chances, row)


def is_other_statistic(row: Floats, parts: Floats, steps: Floats) -> bool:
    """Whether most of the row is the parts' median, extreme, spread or count, as stand beside a mean or a total."""
    agreeing = np.zeros(7)
    for j in np.flatnonzero(np.isfinite(row)):
        if len(x := parts[j][np.isfinite(parts[j])]) > 1:
            statistics = np.array([np.median(x), x.min(), x.max(), x.std(), x.std(ddof=1), x.var(ddof=1), len(x)])
            agreeing += near(row[j : j + 1], statistics, steps[j])
    return bool(agreeing.max() > 0.7 * np.isfinite(row).sum())


def _is_symmetric(x: Floats, mean: float) -> bool:
    low, high = x.min(), x.max()
    tolerance = 3e-9 * max(-low, high)
    if abs(low + high - 2 * mean) > tolerance:  # the extremes most often spare the sort
        return False
    x = np.sort(x)
    return bool(np.abs(x + x[::-1] - 2 * mean).max() <= tolerance)


def _together(chances: dict[np.intp, float], row: Floats) -> tuple[float, float]:
    n_numbers = int(np.isfinite(row).sum())
    if not chances:
        return 1.0, 0.0
    # Columns that are copies of one another agree together.
    distinct = {row[j]: chance for j, chance in chances.items()}
    return float(np.prod(list(distinct.values())) * comb(n_numbers, len(chances))), len(chances) / n_numbers
