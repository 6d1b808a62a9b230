import csv
import io
import math

import pandas as pd
import pytest

from pages.document.blocks import Table
from pages.document.formats import chart_text, number, p_value, scene_text, signed_sum
from pages.document.tables import table_csv, table_html, table_latex


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0.0, "0"),
        (-0.0, "0"),
        (20, "20"),
        (-0.123456, "−0.1235"),
        (9.99996, "10.00"),
        (1234567.8, "1,234,568"),
        (2e-7, "2.000e−07"),
        (math.nan, "–"),
    ],
)
def test_numbers(value, text):
    assert number(value) == text


def test_p_values_equations_and_trimming():
    assert [p_value(p) for p in (0.0004, 0.05, math.nan)] == ["< 0.001", "0.050", "–"]
    assert signed_sum([(-2, ""), (0.5, "a"), (-3, "b")]).replace("\u00a0", " ") == "−2 + 0.5000·a − 3·b"
    assert [number(v, 6, trimmed=True) for v in (2.5, 100.0, 1.5e-9)] == ["2.5", "100", "1.5e−09"]


def test_a_whole_number_among_fractions_keeps_its_zeros():
    table = Table("T", pd.DataFrame({"x": [1.25, 7, 0.5], "n": [3, 4, 4.5]}), statistics=False)
    assert r"1 & 7.000 & 4.000 \\" in table_latex(table)


def test_users_text_stays_text_in_every_form():
    table = Table("T", pd.DataFrame({"<b>50%_$": [1 / 3]}, ["=A1&\\x"]), statistics=False)
    assert "&lt;b&gt;50%_$" in table_html(table)
    assert r"\textless{}b\textgreater{}50\%\_\$" in table_latex(table)
    assert r"=A1\&\textbackslash{}x & 0.3333 \\" in table_latex(table)
    assert list(csv.reader(io.StringIO(table_csv(table).decode("utf-8-sig"))))[1] == ["'=A1&\\x", repr(1 / 3)]
    assert chart_text("<b>%{x}$") == "&lt;b&gt;&#37;{x}&#36;"
    assert scene_text("R&D <b> (5%, $)") == "R&D <\u200bb> (5%, $)"
