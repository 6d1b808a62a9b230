"""Numbers that are read together share a notation, and a printed page wastes no room."""

import io

import docx
import numpy as np
import pandas as pd
import pytest

from pages.document.blocks import Beside, Chart, Table, note
from pages.document.charts.style import figure
from pages.document.glossary import GLOSSARY
from pages.document.tables import shown_table, table_csv, table_html, table_latex
from pages.document.typesetting import matrix
from tests.pages.test_reports import as_word, report_of


@pytest.mark.parametrize(
    ("columns", "cells"),
    [
        ({"sum_sq": [3e12], "mean_sq": [2.5e10]}, [["3.000e+12", "2.500e+10"]]),
        ({"sum_sq": [24513.2, 3834.2], "mean_sq": [4085.1, 42.13]}, [["24,513", "4,085"], ["3,834", "42.13"]]),
        ({"sum_sq": [2e-3], "mean_sq": [4e-9]}, [["2.000e−03", "4.000e−09"]]),
        ({"std_error": [0.1827, 3.274e-5]}, [["0.1827"], ["0.00003274"]]),
        ({"estimate": [2.5, 1e-17]}, [["2.500"], ["1.000e−17"]]),  # rounding does not change the others
        ({"estimate": [0.0, np.nan]}, [["0"], ["–"]]),
    ],
)
def test_kindred_columns_share_a_notation(columns, cells):
    assert shown_table(Table("T", pd.DataFrame(columns))).cells == cells


@pytest.mark.parametrize(
    ("values", "written"),
    [
        ([4.6e10, 3.7e13], r"4.600{\times}10^{10} \\ 3.700{\times}10^{13}"),
        ([1.298, -2.666e-6], r"1.298 \\ -0.000002666"),
        ([20, 0], r"20 \\ 0"),
    ],
)
def test_a_matrix_has_one_notation(values, written):
    assert written in matrix(np.array(values, float))


def test_long_headings_are_told_apart_and_whole_in_the_csv():
    names = [f"How satisfied were you with this part of your stay: {part}" for part in ("the room", "the food")]
    table = Table("T", pd.DataFrame([[1, 2]], columns=names), statistics=False)
    columns = shown_table(table).columns
    assert [(column.heading[-4:], column.meaning) for column in columns] == [("room", names[0]), ("food", names[1])]
    assert max(len(column.heading) for column in columns) < 30
    assert names[1] in table_csv(table).decode()


def test_long_row_labels_lose_only_a_start_that_they_share():
    start = "How satisfied were you with this part of your most recent stay at the hotel: "
    alone = "In the last twelve months, on how many nights did you sleep away from your home?"
    shown = table_html(Table("T", pd.DataFrame({"rows": 1}, [f"{start}room", f"{start}food", alone])))
    assert f'title="{start}food">…food</th>' in shown
    assert f">{alone}</th>" in shown


def test_no_statistics_heading_has_a_sign_that_pdflatex_lacks():
    written = table_latex(Table("T", pd.DataFrame(columns=list(GLOSSARY))))
    assert max(map(ord, written)) < 256


def test_word_sets_small_charts_two_to_a_line_above_their_notes():
    panels = [[Chart(name, figure([], 270), name, small=True), note(f"On {name}.")] for name in "ABC"]
    document = docx.Document(io.BytesIO(as_word(report_of(Beside(panels), Chart("D", figure([], 400), "D")))))
    lines = [
        len(line._p.xpath(".//w:drawing")) or line.text.partition(". ")[2] or line.text for line in document.paragraphs
    ]
    assert lines[3:] == ["Left: A. Right: B", 2, "On A.", "On B.", "C", 1, "On C.", "D", 1]


def test_word_keeps_a_table_of_coefficients_in_one_piece():
    keys = ["estimate", "std_error", "t", "p_value", "ci_low", "ci_high", "percent_change", "standardised"]
    table = Table("Coefficients", pd.DataFrame([[-0.003208] * 8], ["Rank: Assistant × Sex: Male"], keys))
    assert len(docx.Document(io.BytesIO(as_word(report_of(table)))).tables) == 1
