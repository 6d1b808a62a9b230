"""What is known of a prepared table's columns: which can be analysed, and why the others cannot."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..numerics.arrays import Floats, sample_rows
from .column_names import identifier_hint, names_a_count, names_bookkeeping
from .identifiers import MIN_GROUPS, texts_identify
from .kinds import MAX_GUESSED_LEVELS, are_dates, are_packed_dates, kind_of
from .opening_selection import Reason
from .reading.numbers import looks_numeric

_SAMPLE_ROWS = 5_000
_SAMPLE_CELLS = 10_000_000
_CELLS_READ = 200
# Below this share of repeated rows, an identifier names rows and has a few slips.
_MIN_REPEATED = 0.05
_SPLITS = {"train", "training", "test", "testing", "valid", "validation", "val", "dev", "holdout"}
_SURVEY_RECORDS = {"Status", "Progress", "Finished", "DistributionChannel", "UserLanguage"}
_SURVEY_RECORDS |= {"LocationLatitude", "LocationLongitude"}


@dataclass(frozen=True, eq=False, repr=False)
class Profile:
    """What the pages need to know of a prepared table's columns. Lists are in table order."""

    n_rows: int
    names: list[str]
    numeric: list[str]
    categorical: list[str]
    ordered: dict[str, tuple[str, ...]]  # the categorical columns that have an order, with their levels
    usable: list[str]  # numeric or categorical
    sensible: list[str]  # usable, and fit to open with
    set_aside: dict[str, Reason]  # every column that is not sensible
    row_names: str | None  # the label column that names rows best
    groups: str | None  # the identifier that repeats
    n_groups: int | None
    group_candidates: list[str]
    lineage: pd.DataFrame  # the table without its cells, which still knows what steps made from what
    distinct: dict[str, int]  # for numbers and labels, in a sample of rows
    sample: dict[str, Floats]  # those rows of the usable columns: numbers or positions among levels, NaN for a gap

    def sensible_numeric(self) -> list[str]:
        numeric = set(self.numeric)
        return [name for name in self.sensible if name in numeric]


def profile_table(frame: pd.DataFrame) -> Profile:
    frame = frame.rename(columns=str) if frame.columns.dtype != "str" else frame
    names = frame.columns.tolist()
    rows = sample_rows(len(frame), min(_SAMPLE_ROWS, max(500, _SAMPLE_CELLS // max(1, len(names)))))
    few_rows = frame.iloc[rows] if len(rows) < len(frame) else frame
    is_number = np.array([dtype.kind in "iuf" for dtype in frame.dtypes], bool)
    numeric = frame.columns[is_number].tolist()
    sample, distinct, filled = _read_numbers(few_rows.loc[:, is_number])

    labels, ordered = {}, {}
    for name in frame.columns[~is_number]:
        kind = kind_of(few_rows[name])
        if kind == "label":
            labels[name] = few_rows[name].dropna().astype("str")
            distinct[name], filled[name] = labels[name].nunique(), len(labels[name])
            continue
        codes, levels = frame[name].cat.codes.to_numpy(), frame[name].cat.categories
        sample[name] = np.where(codes[rows] < 0, np.nan, codes[rows])
        distinct[name], filled[name] = int(np.count_nonzero(np.bincount(codes + 1)[1:])), (codes[rows] >= 0).sum()
        if kind == "ordered":
            ordered[name] = tuple(map(str, levels))

    set_aside: dict[str, Reason] = {}
    from_survey_tool, is_numeric = "ResponseId" in distinct, set(numeric)
    for name in names:
        is_flag_or_number = name in is_numeric or distinct[name] <= 2
        if name in labels:
            set_aside[name] = _why_a_label(name, labels[name]) if filled[name] else "empty"
        elif 2 * filled[name] < len(rows):
            set_aside[name] = "empty"
        elif (is_flag_or_number and names_bookkeeping(name)) or (from_survey_tool and name in _SURVEY_RECORDS):
            set_aside[name] = "bookkeeping"
        elif distinct[name] < 2:
            if len(rows) < len(frame):  # a rare value may have escaped the sample
                distinct[name] = frame[name].nunique()
            if distinct[name] < 2:
                set_aside[name] = "constant"
    categorical = [name for name in frame.columns[~is_number] if name not in labels]
    for name in categorical:
        if name not in set_aside and (reason := _why_not_a_category(name, frame[name], distinct[name])):
            set_aside[name] = reason

    mostly_filled = [name for name in names if 2 * filled[name] >= len(rows)]
    groups, n_groups = _find_groups(frame, [name for name in mostly_filled if set_aside.get(name) == "identifier"])
    if groups:
        set_aside[groups] = "groups"
    # Rows are best named by short labels that hardly repeat.
    naming_power = {
        name: (name != groups, -labels[name].str.len().mean())
        for name in mostly_filled
        if name in labels and (distinct[name] > 0.9 * len(rows) or name == groups)
    }
    # In a sample, an identifier with two rows a person hardly ever repeats.
    may_repeat = {name for name in names if 1 < distinct[name] < filled[name] or name == groups}
    may_repeat.update(labels if len(rows) < len(frame) else ())
    may_group = {name for name in may_repeat if name in labels or not (sample[name] % 1 > 0).any()}
    return Profile(
        n_rows=len(frame),
        names=names,
        numeric=numeric,
        categorical=categorical,
        ordered=ordered,
        usable=[name for name in names if name not in labels],
        sensible=[name for name in names if name not in set_aside],
        set_aside=set_aside,
        row_names=max(naming_power, key=naming_power.__getitem__, default=None),
        groups=groups,
        n_groups=n_groups,
        group_candidates=[name for name in names if name in may_group],
        lineage=frame.iloc[:0, :0].copy(),
        distinct=distinct,
        sample=sample,
    )


def _read_numbers(frame: pd.DataFrame) -> tuple[dict[str, Floats], dict[str, int], dict[str, int]]:
    """Each column's values, how many differ and how many there are. One block is far quicker than many Series."""
    block = np.array(frame.to_numpy(float, na_value=np.nan).T, order="C")
    block[np.isinf(block)] = np.nan
    rising = np.sort(block, axis=1)
    filled = np.count_nonzero(~np.isnan(block), axis=1)
    distinct = np.count_nonzero(rising[:, 1:] > rising[:, :-1], axis=1) + (filled > 0)
    names = frame.columns.tolist()
    return (
        dict(zip(names, block, strict=True)),
        dict(zip(names, distinct.tolist(), strict=True)),
        dict(zip(names, filled.tolist(), strict=True)),
    )


def _why_a_label(name: str, present: pd.Series) -> Reason:
    different = present.unique()
    cells = different[:_CELLS_READ].tolist()
    hint = identifier_hint(name)
    whole = all(cell.isdecimal() for cell in cells)
    if are_dates(cells) or (whole and not hint and are_packed_dates(np.array(cells, float))):
        return "date"
    if whole and names_a_count(name) and len(different) < len(present):  # a step has repeated the rows by it
        return "bookkeeping"
    if texts_identify(name, cells, len(different)) or (len(different) == len(present) and (whole or hint)):
        return "identifier"
    if not whole and sum(map(looks_numeric, cells)) > 0.7 * len(cells) and not all(map(looks_numeric, cells)):
        return "mixed"
    return "many_levels" if MAX_GUESSED_LEVELS < len(different) <= 0.6 * len(present) else "label"


def _why_not_a_category(name: str, column: pd.Series, count: int) -> Reason | None:
    levels = [str(level) for level in column.cat.categories[:_CELLS_READ]]
    if {level.lower() for level in levels} <= _SPLITS:
        return "bookkeeping"
    if texts_identify(name, levels, count):
        return "identifier"
    return "many_levels" if count > MAX_GUESSED_LEVELS else None


def _find_groups(frame: pd.DataFrame, identifiers: list[str]) -> tuple[str | None, int | None]:
    """The first identifier that repeats, people before anything else, and its number of values."""
    preference = {"person": 0, "subject": 1}
    for name in sorted(identifiers, key=lambda name: preference.get(str(identifier_hint(name)), 2)):
        count = frame[name].nunique()
        if MIN_GROUPS <= count <= (1 - _MIN_REPEATED) * frame[name].count():
            return name, count
    return None, None
