import csv
import io

import numpy as np
import pandas as pd
from numpy.testing import assert_allclose

from core.tables import read_table
from core.tables.export import side_by_side, to_csv
from core.tables.summaries import correlations, round_step, summarise_columns, value_range


def test_summaries_match_pandas(survey):
    survey.loc[::4, "a"] = np.nan
    found, a = summarise_columns(survey), survey["a"]
    expected = [40, a.nunique(), a.mean(), a.std(), a.min(), a.median(), a.max()]
    assert_allclose(found.loc["a", "missing":"max"].astype(float), expected)
    assert found["distribution"]["a"] == np.histogram(a.dropna(), 16)[0].tolist()
    assert found["commonest"]["group"] == survey["group"].mode().item()
    assert value_range(a) == (a.min(), a.max())


def test_correlations_use_each_pairs_rows_and_survive_huge_means(survey):
    numbers = survey[["a", "b", "y"]].mask(np.random.default_rng(0).random((160, 3)) < 0.2).assign(flat=2.0)
    assert_allclose(correlations(numbers + 1e9), numbers.corr(), atol=1e-6)


def test_csv_opens_in_excel_and_formulas_stay_text():
    frame = pd.DataFrame({"=name": ["=1+1", "+A1", "-x", " @SUM(A1)", "-5", "Ώρα", None], "n": [-1.5, *[np.nan] * 6]})
    content = to_csv(frame)
    rows = list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))
    assert content.startswith(b"\xef\xbb\xbf")
    assert [row[0] for row in rows] == ["'=name", "'=1+1", "'+A1", "'-x", "' @SUM(A1)", "-5", "Ώρα", ""]
    assert [row[1] for row in rows[:3]] == ["n", "-1.5", ""]


def test_a_download_reads_back_exactly(survey):
    back = read_table(io.BytesIO(to_csv(survey))).frame
    pd.testing.assert_frame_equal(back, survey.astype({"group": "str", "grade": "str"}), check_exact=True)


def test_added_columns_never_overwrite_the_users():
    joined = side_by_side(pd.DataFrame({"fitted": [1, 2]}), pd.DataFrame({"fitted": [9]}, [1]))
    assert joined.fillna(0).to_dict("list") == {"fitted": [1, 2], "fitted (2)": [0, 9]}


def test_a_filter_steps_by_an_amount_that_suits_its_column():
    steps = [round_step(pd.Series(ends)) for ends in ([0.01, 0.09], [2001, 2004], [0, 250_000], [3.5, 3.5])]
    assert_allclose(steps, [0.01, 1, 10_000, 1])


def test_levels_that_tie_have_no_commonest():
    frame = pd.DataFrame({"tied": list("aabb"), "led": list("abbc")}, dtype="category")
    assert summarise_columns(frame)["commonest"].fillna("").tolist() == ["", "b"]
