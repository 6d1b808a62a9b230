import csv
import io

import numpy as np
import pandas as pd
from numpy.testing import assert_allclose

from core.tables import read_table
from core.tables.export import side_by_side, to_csv
from core.tables.summaries import box_summaries, correlations, cross_counts, summarise_columns, value_range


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


def test_boxes_and_counts(survey):
    survey.loc[survey.index[survey["group"] == "east"][0], "y"] = 1e3
    east = survey["y"][survey["group"] == "east"]
    box = box_summaries(survey["y"], [survey["group"]]).loc[("east",)]
    assert_allclose(box[["q1", "median", "q3"]], east.quantile([0.25, 0.5, 0.75]))
    assert box["high"] == east.nlargest(2).iloc[1]
    assert_allclose(cross_counts(survey["group"], survey["grade"]), pd.crosstab(survey["grade"], survey["group"]))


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
