import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from core.problems import InputError
from core.tables.associations import correlate, cross_tabulate

GAP = np.nan
# The first 25 days of R's airquality (Chambers and others 1983). Expected values are from R.
AIR = pd.DataFrame(
    {
        "ozone": [41, 36, 12, 18, GAP, 28, 23, 19, 8, GAP, 7, 16, 11, 14, 18, 14, 34, 6, 30, 11, 1, 11, 4, 32, GAP],
        "sun": [
            190,
            118,
            149,
            313,
            GAP,
            GAP,
            299,
            99,
            19,
            194,
            GAP,
            256,
            290,
            274,
            65,
            334,
            307,
            78,
            322,
            44,
            8,
            320,
            25,
            92,
            66,
        ],
    }
)


def crossed(counts):
    rows, columns = np.divmod(np.repeat(np.arange(np.size(counts)), np.ravel(counts)), len(counts[0]))
    return cross_tabulate(pd.Series(rows, name="a"), pd.Series(columns, name="b"))


def test_correlations_agree_with_r():
    pair = correlate(AIR).pairs.iloc[0]
    want = [0.319367251814, 20, -0.1434230255, 0.6675459971, 0.169891468331]
    assert_allclose(pair[["r", "n", "ci_low", "ci_high", "p_value"]].astype(float), want)
    ranked = correlate(AIR, "spearman")
    assert_allclose(ranked.pairs[["r", "p_value"]], [[0.4272806699, 0.060234166276]])
    assert ranked.clear.empty


def test_spearman_ranks_each_pair_on_its_own_rows_and_takes_grades(survey):
    frame = survey[["a", "b", "y", "grade"]].round({"a": 0, "b": 0})
    frame.loc[::5, "a"] = GAP
    found = correlate(frame.assign(flat=1.0), "spearman")
    assert_allclose(found.matrix.iloc[:4, :4], frame.assign(grade=frame["grade"].cat.codes).corr("spearman"))
    assert found.pairs["r"].abs()[:6].is_monotonic_decreasing
    assert found.pairs["p_value"][6:].isna().all()


def test_noise_rarely_has_a_clear_pair_and_spearmans_interval_covers():
    random, clear, covered = np.random.default_rng(0), 0, 0
    for _ in range(200):
        clear += not correlate(pd.DataFrame(random.normal(size=(30, 8)))).clear.empty
        pair = correlate(pd.DataFrame(random.normal(size=(30, 2)) + random.normal(size=(30, 1))), "spearman").pairs
        covered += pair["ci_low"][0] < 6 / np.pi * np.arcsin(0.25) < pair["ci_high"][0]
    assert clear < 18
    assert 183 < covered < 198


def test_a_table_of_counts_agrees_with_r():
    """Hair and eye colour (Snee 1974)."""
    table = crossed([[68, 20, 15, 5], [119, 84, 54, 29], [26, 17, 14, 14], [7, 94, 10, 16]])
    assert_allclose([table.test.statistic, table.test.df, table.test.p_value], [138.289841626, 9, 2.3252867871e-25])
    assert (table.method, table.most_in_excess) == ("chi_square", ("3", "1"))
    assert_allclose(table.cramers_v, np.sqrt(138.289841626 / 592 / 3))
    assert_allclose([table.shares(of).iloc[0, 0] for of in ("rows", "columns", "all")], [68 / 108, 68 / 220, 68 / 592])


def test_small_counts_get_an_exact_or_simulated_p_value():
    square, larger = crossed([[7, 1], [2, 6]]), crossed([[4, 1, 0], [1, 3, 3], [2, 2, 4]])
    assert (square.method, square.test.p_value) == ("fisher", pytest.approx(0.0405594405594))
    assert (larger.method, larger.test.p_value) == ("simulated", pytest.approx(0.1626, abs=0.025))
    assert crossed([[5, 5], [5, 5]]).method == "chi_square"


def test_what_cannot_be_related_is_refused(survey):
    for attempt, words in [
        (lambda: correlate(survey[["a", "grade"]]), "Spearman's"),
        (lambda: correlate(survey[["a"]]), "two columns"),
        (lambda: correlate(survey[["a", "b"]], "kendall"), "method"),
        (lambda: cross_tabulate(survey["a"], survey["group"]), "over 60 levels"),
        (lambda: crossed([[3, 4]]), "two levels"),
    ]:
        with pytest.raises(InputError, match=words):
            attempt()
