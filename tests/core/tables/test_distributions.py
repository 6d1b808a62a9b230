import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from core.problems import InputError
from core.tables.distributions import box_summaries, histogram, level_counts, rows_to_draw, summarise_groups


def test_a_histogram_has_round_edges_and_every_value(survey):
    found = histogram(survey["a"])
    assert_allclose(found.edges, np.arange(-0.5, 10, 0.5))
    assert found.counts.tolist() == np.histogram(survey["a"], found.edges)[0].tolist()
    assert found.counts.sum() == len(survey)


@pytest.mark.parametrize(
    ("values", "edges", "counts"),
    [
        ([1, 2, 2, 4, np.inf], [0.5, 1.5, 2.5, 3.5, 4.5], [1, 2, 0, 1]),
        ([0.3, 1.1], np.arange(3, 13) / 10, [1, 0, 0, 0, 0, 0, 0, 0, 1]),
        ([7, 7], [6.5, 7.5], [2]),
        ([np.nan], [0], []),
    ],
)
def test_histograms_of_few_values(values, edges, counts):
    found = histogram(pd.Series(values, dtype=float))
    assert_allclose(found.edges, edges)
    assert found.counts.tolist() == counts


def test_boxes_name_their_outliers(survey):
    row = np.flatnonzero(survey["group"] == "east")[0]
    survey.loc[row, "y"] = 1e3
    east, boxes = survey["y"][survey["group"] == "east"], box_summaries(survey["y"], [survey["group"]])
    box = boxes.summaries.loc[("east",)]
    assert_allclose(box[["q1", "median", "q3"]], east.quantile([0.25, 0.5, 0.75]))
    assert box["high"] == east.nlargest(2).iloc[1]
    assert boxes.outliers[2][0] == row
    assert sorted(boxes.outliers[2]) == east.index[~east.between(box["low"], box["high"])].tolist()


def test_summaries_by_group_match_pandas(survey):
    survey.loc[::7, "y"] = np.nan
    found = summarise_groups(survey["y"], [survey["group"], survey["grade"]])
    want = survey.groupby(["group", "grade"])["y"]
    assert found.index.tolist() == want.size().index.tolist()
    assert_allclose(found[["n", "mean", "sd", "min", "q1", "median", "q3", "max"]], want.describe())
    assert_allclose(found["missing"], want.size() - want.count())
    assert_allclose(found["ci_low"], stats.t.interval(0.95, want.count() - 1, want.mean(), want.sem())[0])
    assert level_counts(survey["grade"]).to_dict() == survey["grade"].value_counts().to_dict()


def test_groups_of_one_or_none():
    found = summarise_groups(pd.Series([1, np.nan]), [pd.Series(["a", "b"])])
    assert found[["n", "mean", "sd"]].fillna(-1).to_numpy().tolist() == [[1, 1, -1], [0, -1, -1]]
    with pytest.raises(InputError, match="No row"):
        box_summaries(pd.Series([np.nan]), [pd.Series(["a"])])
    with pytest.raises(InputError, match="1,001 groups"):
        summarise_groups(pd.Series(np.zeros(1_001)), [pd.Series(range(1_001))])


def test_a_sample_to_draw_has_the_extremes_and_no_gap():
    x, y = np.random.default_rng(0).normal(size=(2, 5_000))
    x[:50] = np.nan
    rows = rows_to_draw(x, y, 100)
    assert 90 < len(rows) <= 100
    assert (x[rows].min(), y[rows].max()) == (x[50:].min(), y[50:].max())
    assert rows_to_draw(x[:60], y[:60], 100).tolist() == list(range(50, 60))
