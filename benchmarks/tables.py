"""The overview of a table once it is read, and formulas against the same sums written in NumPy."""

import numpy as np
import pandas as pd

from core.tables import evaluate, prepare_table
from core.tables.distributions import histogram, level_counts
from core.tables.findings import find_findings
from core.tables.profile import profile_table

from .measuring import duration, heading, median_seconds, row, simulated

_COLUMNS_SHOWN = 24


def overview(raw: pd.DataFrame) -> None:
    frame = prepare_table(raw)
    profile = profile_table(frame)
    find_findings(frame, profile)
    for name in profile.usable[:_COLUMNS_SHOWN]:
        (histogram if name in profile.numeric else level_counts)(frame[name])


def main() -> None:
    heading("Overview", "Kinds, findings and charts")
    for n_rows, n_columns in [(100_000, 20), (1_000_000, 20), (200, 5_000), (5_000, 2_000)]:
        raw = simulated(n_rows, n_columns - 2, messy=n_columns < 100)
        row(f"{n_rows:,} × {n_columns:,}", duration(median_seconds([lambda raw=raw: overview(raw)])[0]))
    print()
    a, b, c = np.random.default_rng(0).lognormal(size=(3, 1_000_000))
    frame = pd.DataFrame({"a": a, "b": b, "c": c})
    in_numpy = {
        "a / b": lambda: a / b,
        "a * 2": lambda: a * 2,
        "log(a) + 2 * b^2 - sqrt(c)": lambda: np.log(a) + 2 * b**2 - np.sqrt(c),
        "ifelse(a > 1 and b < 2, a * c, 0)": lambda: np.where((a > 1) & (b < 2), a * c, 0),
        "mean(a, b, c)": lambda: (a + b + c) / 3,
        "z(a)": lambda: (a - a.mean()) / a.std(ddof=1),
    }
    heading("Formula on a million rows", "Chalkstat", "NumPy", "Ratio")
    for formula, twin in in_numpy.items():
        ours, theirs = median_seconds([lambda formula=formula: evaluate(frame, formula), twin])
        row(f"`{formula}`", duration(ours), duration(theirs), f"{ours / theirs:.2f}")
