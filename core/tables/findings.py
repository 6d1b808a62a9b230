"""What in a table is worth a look. Screens run on a sample, so that width costs little; a finding is of all rows."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
import pandas as pd

from ..numerics.arrays import Floats, Integers, ratio, row_blocks, sample_rows
from .answers import ends_of_ratings
from .associations import correlate
from .columns import is_numeric
from .counts import column_of_counts
from .identifiers import MANY_VALUES
from .lineage import sources_of
from .profile import Profile
from .summaries import finite_values

STRONG_SKEW, NEAR_COPY, GAPS_TOGETHER = 2.0, 0.98, 0.8
MIN_ROWS, MIN_SKEW_ROWS, MIN_SHARED_GAPS = 10, 30, 5
MAX_OUTLIER_SHARE = 0.05
_MAX_OF_A_KIND, _MAX_EXAMINED = 3, 30
_SCREENED_CORRELATION = 0.6  # enough, in a few rows, for a pair to be looked at in all
_SCREENED_ROWS, _MAX_GAPPY_COLUMNS, _SUMMED_COLUMNS = 100, 300, 3


@dataclass(frozen=True, eq=False)
class Finding:
    """`size` is the farthest value, the skewness, the correlation, or the share of gaps that are shared."""

    code: Literal["outlier", "repeated_rows", "near_copy", "gaps_together", "skew"]
    columns: tuple[str, ...] = ()
    size: float = np.nan
    rows: Integers = field(default_factory=lambda: np.zeros(0, int))  # positions of the rows concerned
    others: tuple[float, float] = (np.nan, np.nan)  # the range of a column without its outliers
    log_helps: bool = False


def find_findings(frame: pd.DataFrame, profile: Profile, *, repeats_meant: bool = False) -> list[Finding]:
    """A few of each kind, those that most distort an analysis first."""
    if len(frame) < MIN_ROWS or column_of_counts(frame, profile):
        return []
    names = profile.sensible_numeric()
    sample = np.array([profile.sample[name] for name in names])
    with np.errstate(all="ignore"):
        outliers = list(_outliers(frame, names, sample)) if names else []
        repeats = [] if repeats_meant else list(_repeated_rows(frame, profile))
        copies = list(_near_copies(frame, names, sample)) if len(names) > 1 else []
        gaps = list(_gaps_together(frame))
        explained = {finding.columns[0] for finding in outliers}
        skews = list(_skewed(frame, profile, names, sample, explained)) if names else []
    kinds = [outliers, repeats, copies, gaps, skews]
    return [finding for kind in kinds for finding in kind[:_MAX_OF_A_KIND]]


def _highest(scores: Floats, least: float) -> list[int]:
    """Positions of the columns that a screen passes, best first."""
    return [int(j) for j in np.argsort(-scores, kind="stable")[:_MAX_EXAMINED] if scores[j] > least]


def _outliers(frame: pd.DataFrame, names: list[str], sample: Floats) -> Iterator[Finding]:
    rising, filled = np.sort(sample, axis=1), np.count_nonzero(~np.isnan(sample), axis=1)
    low, high = (rising[np.arange(len(names)), (filled * share).astype(int)] for share in (0.1, 0.9))
    least, most = frame[names].min().to_numpy(float), frame[names].max().to_numpy(float)
    # An outlier lies twice this span beyond it. A small table's deciles are rough, so they are given more room.
    reach = 1.8 if len(frame) > sample.shape[1] else 1
    beyond = ratio(np.maximum(most - high, low - least), high - low)
    # A code may lie nearer than that to a rating's few values.
    has_codes = [_may_have_codes(x[:count]) for x, count in zip(rising, filled, strict=True)]
    for j in _highest(np.where(has_codes, np.inf, beyond), reach):
        x = finite_values(frame[names[j]])
        values = np.sort(x[~np.isnan(x)])
        rest = values[_far_at_top(-values[::-1]) : len(values) - _far_at_top(values)]
        if len(rest) == len(values):
            rest = _without_codes(values)
        if len(rest) < len(values):
            rows = np.flatnonzero((x < rest[0]) | (x > rest[-1]))
            farthest = x[rows][np.argmax(np.abs(x[rows] - np.median(rest)))]
            yield Finding("outlier", (names[j],), float(farthest), rows, (float(rest[0]), float(rest[-1])))


def _may_have_codes(rising: Floats) -> bool:
    """The first tests are only there to be quick."""
    is_small = len(rising) > 0 and rising[len(rising) // 2] % 1 == 0 and abs(rising[len(rising) // 2]) <= MANY_VALUES
    return is_small and np.diff(rising).max(initial=0) > 1 and len(_without_codes(rising)) < len(rising)


def _without_codes(values: Floats) -> Floats:
    low, high = ends_of_ratings(values)
    return values[(values >= low) & (values <= high)]


def _far_at_top(rising: Floats) -> int:
    """How many of the highest values stand apart: by twice what the rest span, and not just as a long tail does."""
    if len(rising) < MIN_ROWS:
        return 0
    most = max(1, int(MAX_OUTLIER_SHARE * len(rising)))
    # Far values at the other end must not hide these.
    bottom, middle = rising[most], rising[len(rising) // 2]
    tail = rising[-most - 1 :]
    leaps = np.flatnonzero(np.diff(tail) > 2 * (tail[:-1] - bottom))
    is_skewed = tail[0] - middle > 1.5 * (middle - bottom)
    for count in most - leaps:
        below_leap, above_leap = rising[-count - 1], rising[-count]
        within_long_tail = is_skewed and above_leap - middle < 10 * (below_leap - middle)
        # A tail that is long because effects multiply has no such leap in its logarithms.
        leaps_in_ratio = middle > 0 and above_leap / below_leap > below_leap / middle
        if below_leap > bottom and (leaps_in_ratio or not within_long_tail):
            return int(count)
    return 0


def _skewness(rows: Floats) -> Floats:
    known = ~np.isnan(rows)
    count = known.sum(axis=1, keepdims=True)
    centred = np.where(known, rows - np.nansum(rows, axis=1, keepdims=True) / count, 0)
    squares = centred * centred
    return ratio((squares * centred).sum(axis=1) * np.sqrt(count[:, 0]), squares.sum(axis=1) ** 1.5)


def _skewed(
    frame: pd.DataFrame, profile: Profile, names: list[str], sample: Floats, explained: set[str]
) -> Iterator[Finding]:
    # A column that a step builds on, as its logarithm does, needs no more advice.
    skipped = explained.union(*sources_of(frame).values())
    wanted = [profile.distinct[name] > MANY_VALUES and name not in skipped for name in names]
    for j in _highest(np.where(wanted, np.abs(_skewness(sample)), 0), STRONG_SKEW)[:_MAX_OF_A_KIND]:
        x = finite_values(frame[names[j]])
        x = x[~np.isnan(x)]
        skew, after_log = _skewness(np.array([x, np.log(x)]))
        if len(x) >= MIN_SKEW_ROWS and abs(skew) > STRONG_SKEW:
            yield Finding("skew", (names[j],), float(skew), log_helps=bool(x.min() > 0 and abs(after_log) < skew / 2))


def _near_copies(frame: pd.DataFrame, names: list[str], sample: Floats) -> Iterator[Finding]:
    partner, strength = _closest_earlier(sample)
    sources, n_pairs, found = sources_of(frame), len(names) * (len(names) - 1) / 2, 0
    for j in _highest(strength, _SCREENED_CORRELATION):
        first, second = names[partner[j]], names[j]
        if found < _MAX_OF_A_KIND and first not in sources.get(second, ()):
            pair = correlate(frame[[first, second]]).pairs.iloc[0]
            # Among many columns and few rows, some agree by chance.
            beyond_chance = pair["n"] >= MIN_ROWS and pair["p_value"] * n_pairs < 0.001
            if abs(pair["r"]) > NEAR_COPY and beyond_chance:
                found += 1
                yield Finding("near_copy", (first, second), float(pair["r"]))


def _closest_earlier(sample: Floats) -> tuple[Integers, Floats]:
    """For each column, the earlier one that it is most correlated with by the ranks of a few rows, and how much."""
    ranks = pd.DataFrame(sample[:, sample_rows(sample.shape[1], _SCREENED_ROWS)].T).rank()
    centred = (ranks - ranks.mean()).fillna(0).to_numpy().T
    unit = np.nan_to_num(centred / np.linalg.norm(centred, axis=1, keepdims=True)).astype(np.float32)
    partner, strength = np.zeros(len(sample), int), np.zeros(len(sample))
    for block in row_blocks(len(sample), 500):
        r = np.abs(unit[block] @ unit[: block.stop].T)
        r[:, block] = np.tril(r[:, block], -1)
        partner[block], strength[block] = r.argmax(axis=1), r.max(axis=1)
    return partner, strength


def _repeated_rows(frame: pd.DataFrame, profile: Profile) -> Iterator[Finding]:
    """Only where chance would not repeat rows, as it does in a table of a few categories."""
    varied = sorted(profile.names, key=lambda name: -profile.distinct[name])[:_MAX_EXAMINED]
    # Rows that are the same have the same sum, weighted so that few others do, which is quicker to compare.
    numbers = [name for name in varied if is_numeric(frame[name])][:_SUMMED_COLUMNS]
    terms = (np.nan_to_num(finite_values(frame[name])) * np.pi**k for k, name in enumerate(numbers))
    rows = np.flatnonzero(pd.Series(sum(terms, np.zeros(len(frame)))).duplicated(keep=False))
    rows = rows[frame[varied[0]].iloc[rows].duplicated(keep=False)]
    if not len(rows):
        return
    rows = rows[frame[varied].iloc[rows].duplicated(keep=False)]
    rows = rows[frame.iloc[rows].duplicated()] if len(rows) else rows
    if len(rows):
        counts = [frame[name].value_counts(dropna=False).to_numpy(float) for name in varied]
        # That two given rows agree, were the columns unrelated. Such pairs must explain under 1% of the repeats.
        chance = np.prod([(count @ count) / len(frame) ** 2 for count in counts])
        if chance * len(frame) ** 2 / 2 < 0.01 * len(rows):
            yield Finding("repeated_rows", rows=rows)


def _gaps_together(frame: pd.DataFrame) -> Iterator[Finding]:
    missing = frame.iloc[sample_rows(len(frame), 5_000)].isna()
    counts, sources = missing.sum(), sources_of(frame)
    gappy = counts[(counts >= MIN_SHARED_GAPS) & (counts <= len(missing) / 2) & ~counts.index.isin(list(sources))]
    names = gappy.nlargest(_MAX_GAPPY_COLUMNS).index
    gaps = missing[names].to_numpy(np.float32).T
    shared = gaps @ gaps.T
    either = np.add.outer(shared.diagonal(), shared.diagonal()) - shared
    # With few rows and many gaps, overlaps come by chance: they must be four standard errors above it.
    beyond_chance = np.corrcoef(gaps) * np.sqrt(len(missing)) > 4 if len(names) > 1 else False
    together, free = (shared >= GAPS_TOGETHER * either) & beyond_chance, np.ones(len(names), bool)
    for j in range(len(names)):
        if free[j] and (group := together[j] & free).sum() > 1:
            free &= ~group
            columns = frame.columns[frame.columns.isin(names[group])]
            all_rows = frame[columns].isna()
            rows = np.flatnonzero(all_rows.all(axis=1))
            if len(rows) >= MIN_SHARED_GAPS:
                yield Finding("gaps_together", tuple(columns), len(rows) / all_rows.any(axis=1).sum(), rows)
