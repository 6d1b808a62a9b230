"""The rules for untidy files must leave a clean table alone. Set FUZZ_EXAMPLES for a longer run."""

import os

import numpy as np
import pandas as pd
import pytest
from statsmodels import datasets

from core.tables import AmbiguityError
from tests.typed_files import read

TABLES = int(os.environ.get("FUZZ_EXAMPLES", "300"))
LEVELS = [["yes", "no"], ["AA", "Aa", "aa"], ["Poor", "Average", "Good"], ["c", "d", "t"], ["EU", "US", "UK"]]


def clean_table(seed):
    random = np.random.default_rng(seed)
    n = int(random.choice([3, 4, 5, 6, 8, 12, 20, 50, 200]))
    makers = [
        lambda: random.normal(random.choice([0, 50, -90]), random.choice([1, 15]), n).round(random.integers(3)),
        lambda: random.lognormal(3, random.choice([1, 2.5]), n).round(random.integers(3)),
        lambda: random.poisson(random.choice([0.5, 3, 40]), n),
        lambda: random.integers(random.choice([0, 1, -3]), random.choice([2, 6, 11, 101]), n),
        lambda: np.where(random.random(n) < 0.08, random.choice([-40, 10, 200]), 1) * random.integers(20, 80, n),
        lambda: np.sort(random.pareto(1, n) * 100).round()[:: random.choice([1, -1])],
        lambda: random.choice([0, 5, 10, 20, 50, 100], n),
        lambda: np.arange(n) + random.choice([1, 1990]),
        lambda: np.where(random.random(n) < 0.2, np.nan, random.normal(10, 3, n).round(1)),
    ]
    columns = {f"v{j}": makers[random.integers(len(makers))]().astype(float) for j in range(random.integers(1, 7))}
    if random.random() < 0.6:
        columns = {"name": [f"case {i}" for i in range(n)]} | columns
    if random.random() < 0.5:
        columns["group"] = random.choice(LEVELS[random.integers(len(LEVELS))], n)
    return pd.DataFrame(columns).dropna(how="all").reset_index(drop=True)


def test_no_row_value_or_level_changes_and_almost_nothing_is_asked():
    asked, noticed, changed = [], [], []
    for seed in range(TABLES):
        frame = clean_table(seed)
        try:
            table = read(frame.to_csv(index=False, float_format="%.12g"))
        except AmbiguityError:
            asked.append(seed)
            continue
        if not table.frame.equals(frame):
            changed.append(seed)
        if table.notices:
            noticed.append(seed)
    assert not changed
    assert len(asked) <= TABLES / 200, asked
    assert len(noticed) <= TABLES / 50, noticed


@pytest.mark.parametrize("name", ["anes96", "ccard", "grunfeld", "longley", "macrodata", "stackloss", "statecrime"])
def test_real_tables_are_read_as_they_are(name):
    frame = getattr(datasets, name).load_pandas().data.reset_index(drop=True)
    table = read(frame.to_csv(index=False))
    pd.testing.assert_frame_equal(table.frame, frame, check_dtype=False)
    assert table.notices == ()


@pytest.mark.parametrize("scale", [1e-300, 1e-200, 1e200, 1e307, np.inf])
def test_extreme_numbers_are_read_as_they_are(scale):
    frame = pd.DataFrame({"a": [1.0, 5, 2, 9, 4, 7, 8, 3], "b": [-3.0, 1, 4, 1, 5, 9, 2, 6]}) * scale
    pd.testing.assert_frame_equal(read(frame.to_csv(index=False)).frame, frame)
