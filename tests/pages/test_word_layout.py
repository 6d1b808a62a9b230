"""What would not fit a page of paper."""

import re

import pandas as pd

from pages.document.blocks import Table
from pages.document.tables import table_html
from pages.document.word.equations import equation_lines
from pages.document.word.tables import Grid, panels


def test_a_matrix_wider_than_the_page_continues_with_every_cell_in_order():
    cells = [[f"0.00{row}{column}4567891" for column in range(7)] for row in range(2)]
    body = r" \\ ".join(" & ".join(row) for row in cells)
    lines = equation_lines(rf"(X'X)^{{-1}} = \left[\begin{{array}}{{rrrrrrr}} {body} \end{{array}}\right]")
    assert len(lines) == 2
    assert not any("w:sz" in line for line in lines)
    rows = [[re.findall(r"0\.\d+", row) for row in line.split("<m:mr>")[1:]] for line in lines]
    assert [left + right for left, right in zip(*rows, strict=True)] == cells


def test_a_long_remark_wraps_and_does_not_split_its_table():
    headings = ["Case", "Prediction", "Std. error", "CI low", "CI high", "PI low", "PI high", "Extrapolated", "Note"]
    row = ["P005", "2898", "88.89", "2723", "3074", "1529", "4268", "no", "“Age of the mother” is missing"]
    assert len(panels(Grid(rows=[headings, row], numeric=[False, *[True] * 6, False, False]))) == 1


def test_the_name_of_the_row_labels_keeps_its_capitals():
    frame = pd.DataFrame({"a": [1.0]}, pd.Index(["P1"], name="Patient ID"))
    assert "Patient ID" in table_html(Table("Cases", frame, statistics=False))
