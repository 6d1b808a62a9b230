"""How a table's rows are named and counted."""

import numpy as np
import pandas as pd

from core.tables.steps import KeepRange, RepeatRows
from pages.document.provenance import unseen_changes
from pages.workspace.dataset import open_dataset
from pages.workspace.state import File, TableWork


def opened(frame, *steps):
    work = TableWork("own", file=File("table.csv", "digest"), steps=steps)
    return open_dataset(work, {"digest": frame.to_csv(index=False).encode()})


def test_a_name_that_rows_share_has_the_rows_number():
    weights = np.random.default_rng(0).normal(size=240)
    visits = pd.DataFrame({"Patient ID": [f"P{n // 4:03}" for n in range(240)], "weight": weights})
    assert opened(visits).row_labels([4, 5]) == ["P001 (row 5)", "P001 (row 6)"]
    assert opened(visits[::4]).row_labels([1]) == ["P001"]


def test_a_filter_counts_the_files_rows_and_not_their_repeats():
    counts = pd.DataFrame({"dose": [1.5, 2.5, 3.5], "n": [10, 20, 30]})
    assert "keeping 2 of 3 rows" in unseen_changes(opened(counts, RepeatRows("n"), KeepRange("dose", 2, None)))[0]
