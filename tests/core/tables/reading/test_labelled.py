"""SPSS and Stata files."""

import sys
from datetime import date
from pathlib import Path

import numpy as np
import pandas as pd
import pyreadstat
import pytest

from core.problems import InputError
from core.tables.reading import labelled, labelled_worker
from tests.typed_files import cells, notice, read

INPUTS = Path(__file__).parents[3] / "inputs"
SAV, DTA = ((INPUTS / f"labelled.{suffix}").read_bytes() for suffix in ("sav", "dta"))


@pytest.mark.parametrize("content", [SAV, DTA], ids=["sav", "dta"])
def test_labels_are_levels_in_coded_order_and_descriptions(content):
    table = read(content)
    assert list(table.frame["answer"].cat.categories) == ["poor", "fair", "good"]
    assert table.descriptions["answer"] == "How was it?"


def test_scales_codes_dates_and_text(tmp_path):
    frame = pd.DataFrame(
        {
            "calm": [1.0, 2, 3, 4, 5, 3],
            "grade": [3.0, 1, 2, 8, 9, 1],
            "zip": ["007", "120", "", "5", "5", "6"],
            "seen": [date(2024, 3, 1)] * 5 + [None],
            "age": [30, 41, 999, 999, 25, 52.0],
            "room": [1.0, 2, 2, np.nan, 1, 1],
        }
    )
    labels = {"calm": {1: "not at all", 5: "very"}, "grade": {1: "low", 2: "NA", 3: "high", 8: "other", 9: "other"}}
    pyreadstat.write_sav(
        frame, tmp_path / "a.zsav", compress=True, variable_value_labels=labels, variable_measure={"grade": "ordinal"}
    )
    table = read(
        (tmp_path / "a.zsav").read_bytes(), column_codes={"grade": [9]}, dropped_rows=[2], text_columns=["room"]
    )
    assert table.frame.astype(object).fillna("").to_dict("list") == {
        "calm": [1, 3, 4, 5, 3],
        "grade": ["high", "NA", "other (8)", "", "low"],
        "zip": ["007", "", "5", "5", "6"],
        "seen": ["2024-03-01"] * 4 + [""],
        "age": [30, 999, 999, 25, 52],
        "room": ["1", "2", "", "1", "1"],
    }
    assert table.frame["grade"].min() == "low"
    assert table.descriptions == {"calm": "(1 = not at all, 5 = very)"}
    assert "“9” in 1 cell" in notice(table, "missing_codes").text
    assert [row.row for row in table.set_aside] == [2]


def test_an_older_stata_file(tmp_path):
    frame = pd.DataFrame({"n": np.int8([1, 2]), "arm": pd.Categorical(["b", "a"], ["b", "a"])})
    frame.to_stata(tmp_path / "a.dta", version=114, write_index=False)
    assert cells((tmp_path / "a.dta").read_bytes()) == {"n": [1, 2], "arm": ["b", "a"]}


@pytest.mark.parametrize("content", [SAV[:300], SAV[:-30], DTA[:-30], b"$FL2" + bytes(400)], ids=range(4))
def test_a_damaged_file_gets_a_message(content):
    with pytest.raises(InputError, match="damaged"):
        read(content)


def test_the_stated_size_is_checked_before_reading():
    # An SPSS file's header has its count of cases at byte 80.
    with pytest.raises(InputError, match="50 million cells"):
        read(SAV[:80] + (20_000_000).to_bytes(4, "little") + SAV[84:])


@pytest.mark.parametrize("program", ["import os; os._exit(139)", "import time; time.sleep(60)"])
def test_a_reader_that_dies_or_hangs_is_only_a_message(monkeypatch, program):
    monkeypatch.setattr(labelled, "WORKER", [sys.executable, "-c", program])
    monkeypatch.setattr(labelled, "MAX_SECONDS", 0.3)
    with pytest.raises(InputError, match="damaged"):
        read(SAV)


def test_the_worker_reads_no_cells_of_a_table_over_the_limits():
    assert labelled_worker.convert(SAV, "SPSS", 4, 48, None).shape == (12, 4)
    assert labelled_worker.convert(SAV, "SPSS", 4, 47, None).shape == (0, 0)
    assert labelled_worker.convert(DTA, "Stata", 3, 48, None).shape == (0, 0)
