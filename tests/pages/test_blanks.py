"""The search for failed figures finds them in what the pages really write."""

import math

import pandas as pd
import pytest

from pages.document.blocks import Table, Text
from pages.document.formats import number, p_phrase, percent
from pages.document.html import blocks_html
from tests.blanks import blank_columns, blanks


def table(estimate, std_error):
    return blocks_html([Table("Slopes", pd.DataFrame({"estimate": [estimate] * 2, "std_error": std_error}))])


def test_a_table_of_dashes():
    assert blanks(table(math.nan, math.nan)) == ["all of Slopes"]
    assert [title for title, _ in blank_columns(table(1.5, math.nan))] == ["Slopes"]
    assert not blanks(table(1.5, [math.nan, 2])) + blank_columns(table(1.5, [math.nan, 2]))


@pytest.mark.parametrize("shown", [number, percent, p_phrase, str])
def test_a_sentence_without_its_figure(shown):
    assert blanks(blocks_html([Text(f"The slope is clear ({shown(math.nan)}).")]))
    assert not blanks(blocks_html([Text(f"Durbin–Watson is clear ({shown(0.5)}).")]))
